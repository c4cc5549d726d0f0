:- module(creek_rows,
          [ extend_rows/6,              % +Row, +Code, +Rows, +Most, -Extended, -Share
            thinned/3,                  % +Most, +List, -Fewer
            instance_rows/3,            % +Problem, +Instances, -Rows
            cpu_seconds/2               % :Goal, -Seconds
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module('../analysis/moves', [problem_data/3]).
:- use_module('../ir/sites', [site_data/3]).
:- use_module('../limits', [threshold/2]).
:- use_module('../runtime/order', [count/3]).
:- use_module('../source/settings', [cpu_time/1]).
:- set_prolog_flag(optimise, true).

/** <module> Trying goals on samples */

:- meta_predicate cpu_seconds(0, -).

%!  instance_rows(+Problem, +Instances:list, -Rows:list) is det.
%
%   An instance gives the values of a site's inputs. A row gives those of all
%   its variables.

instance_rows(Problem, Instances, Rows) :-
    problem_data(site, Problem, Site),
    site_data(inputs, Site, Inputs),
    problem_data(variables, Problem, Row),
    findall(Row, member(Inputs, Instances), Rows).

%!  extend_rows(+Row, +Code, +Rows:list, +Most, -Extended:list, -Share) is det.
%
%   Extended has the answers of Code for each of Rows, but no more than Most, or than fit.
%   Share is the part of Rows that those answers came from.

extend_rows(Row, Code, Rows, Most, Extended, Share) :-
    threshold(sampled_cells, Room),
    Counts = counts(0, 0, Room),
    findall(Row, answer(Row, Code, Rows, Most, Counts), Extended),
    (   Counts = counts(Started, Found, Left),
        ( Found =:= Most ; Left < 0 )
    ->  length(Rows, All),
        Share is Started / float(All)
    ;   Share = 1
    ).

answer(Row, Code, Rows, Most, Counts) :-
    member(Row, Rows),
    count(1, Counts, _),
    call(Code),
    count(2, Counts, Found),
    '$term_size'(Row, _, Cells),
    arg(3, Counts, Room),
    Left is Room - Cells,
    nb_setarg(3, Counts, Left),
    (   ( Found =:= Most ; Left < 0 )
    ->  !
    ;   true
    ).

%!  thinned(+Most, +List, -Fewer) is det.
%
%   Fewer has at most Most members: the first, and others from all over List.
%   Stepping by the golden
%   ratio avoids the periods that nested enumerations have, and leaves any
%   prefix of Fewer a fair sample too.

thinned(Most, List, Fewer) :-
    length(List, Length),
    (   Length =< Most
    ->  Fewer = List
    ;   Members =.. [members|List],
        findall(Member,
                ( between(1, Most, Count),
                  Step is Count - 1,
                  Place is 1 + truncate(Length * float_fractional_part(Step * 0.6180339887498949)),
                  arg(Place, Members, Member)
                ),
                Fewer)
    ).

%!  cpu_seconds(:Goal, -Seconds) is semidet.

cpu_seconds(Goal, Seconds) :-
    cpu_time(Start),
    once(Goal),
    cpu_time(End),
    Seconds is End - Start.
