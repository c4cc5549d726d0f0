:- module(creek_trials,
          [ trial/2,                    % +Inferences, :Goal
            ends_within/2,              % +Inferences, :Goal
            outside_trials/2,           % ?Result, :Goal
            extend_rows/6,              % +Row, +Code, +Rows, +Most, -Extended, -Share
            count/3,                    % +Field, +Counts, ?Reached
            thinned/3,                  % +Most, +List, -Fewer
            instance_rows/3,            % +Problem, +Instances, -Rows
            within_seconds/2,           % +Seconds, :Goal
            cpu_seconds/2               % :Goal, -Seconds
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- set_prolog_flag(optimise, true).
:- use_module('../analysis/moves').
:- use_module('../analysis/sites').

/** <module> Running goals that may be slow, may raise, or may never end */

:- meta_predicate
    trial(+, 0),
    ends_within(+, 0),
    outside_trials(?, 0),
    within_seconds(+, 0),
    cpu_seconds(0, -).

%!  trial(+Inferences, :Goal) is semidet.
%
%   As once/1, but fails if Goal raises an error or takes more than Inferences.
%   A count, unlike a clock, gives the same result in every run.

trial(Inferences, Goal) :-
    catch(ends_within(Inferences, Goal), Error, trial_error(Error)).

%!  ends_within(+Inferences, :Goal) is semidet.
%
%   A trial that lets errors through.

ends_within(Inferences, Goal) :-
    ( nb_current(creek_in_trial, Outer) -> true ; Outer = false ),
    b_setval(creek_in_trial, true),
    limited(Inferences, Goal, Result),
    !,
    Result \== inference_limit_exceeded,
    b_setval(creek_in_trial, Outer).

% A signal that throws just as the goal starts or ends leaves its limit in force, to strike
% the caller later. The outer limit, too high to reach, takes it away again.
limited(Inferences, Goal, Result) :-
    call_with_inference_limit(call_with_inference_limit(Goal, Inferences, Result),
                              1_000_000_000_000_000, Outer),
    Outer \== inference_limit_exceeded.

% The program's own exceptions end the trial. Ours, and an abort, end more.
trial_error(Error) :-
    (   Error = creek(_)
    ;   Error = unwind(_)
    ;   Error = time_limit_exceeded
    ;   Error = time_limit_exceeded(_)
    ),
    !,
    throw(Error).

%!  outside_trials(?Result, :Goal) is semidet.
%
%   As once/1, binding only Result. A trial that is running neither counts the
%   inferences of Goal nor cuts it short.

outside_trials(Result, Goal) :-
    (   nb_current(creek_in_trial, true)
    ->  setup_call_cleanup(engine_create(Result, Goal, Engine),
                           engine_next(Engine, Result),
                           engine_destroy(Engine))
    ;   findall(Result, once(Goal), [Result])
    ).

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
%   Extended has the answers of Code for each of Rows, but no more than Most.
%   Share is the part of Rows that those answers came from.

extend_rows(Row, Code, Rows, Most, Extended, Share) :-
    Counts = counts(0, 0),
    findall(Row, answer(Row, Code, Rows, Most, Counts), Extended),
    (   Counts = counts(Started, Most)
    ->  length(Rows, All),
        Share is Started / float(All)
    ;   Share = 1
    ).

answer(Row, Code, Rows, Most, Counts) :-
    member(Row, Rows),
    count(1, Counts, _),
    call(Code),
    count(2, Counts, Found),
    (   Found =:= Most
    ->  !
    ;   true
    ).

%!  count(+Field, +Counts, ?Reached) is semidet.
%
%   Adds one to argument Field of Counts, for good, which makes it Reached.

count(Field, Counts, Reached) :-
    arg(Field, Counts, Old),
    New is Old + 1,
    nb_setarg(Field, Counts, New),
    Reached = New.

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

%!  within_seconds(+Seconds, :Goal) is semidet.
%
%   As once/1, but raises creek(out_of_time) after Seconds, again and again in
%   case Goal catches it. library(time) is avoided: it can deadlock at halt.

within_seconds(Seconds, Goal) :-
    thread_self(Me),
    nb_setval(creek_clock, running),
    setup_call_cleanup(thread_create(ring(Me, Seconds), Alarm, []),
                       ( Goal -> Outcome = true ; Outcome = fail ),
                       ( nb_getval(creek_clock, Clock),
                         nb_setval(creek_clock, stopped),
                         thread_send_message(Alarm, stop),
                         thread_join(Alarm, _)
                       )),
    (   Clock == rung
    ->  throw(creek(out_of_time))
    ;   Outcome == true
    ).

ring(Thread, Seconds) :-
    thread_self(Me),
    (   thread_get_message(Me, stop, [timeout(Seconds)])
    ->  true
    ;   thread_signal(Thread, out_of_time),
        ring(Thread, 0.05)
    ).

out_of_time :-
    (   nb_getval(creek_clock, stopped)
    ->  true
    ;   nb_setval(creek_clock, rung),
        throw(creek(out_of_time))
    ).

%!  cpu_seconds(:Goal, -Seconds) is semidet.

cpu_seconds(Goal, Seconds) :-
    statistics(cputime, Start),
    once(Goal),
    statistics(cputime, End),
    Seconds is End - Start.
