:- module(peer_relations,
          [ predicate_kind/2,           % +Goal, -Kind
            recursive_call/2,           % +Goal, +Head
            expected_solutions/3,       % +Relation, +Pattern, -Solutions
            maximum_recall/3,           % +Relation, +Pattern, -Recall
            gather_statistics/1         % +Goals
          ]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(lists), [clumped/2, member/2]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(solution_sequences), [limit/2]).

/** <module> What the peer methods know of the program in `user`

A relation is written Name/Arity. A pattern is an integer whose bit N-1 is set
when argument N is bound. A derived predicate is sized by running it. Every
figure is worked out once.
*/

:- dynamic known_kind/3, known_solutions/4, known_recall/4, known_domain/3.

most_rows(1_000_000).
most_inferences(20_000_000).

%!  predicate_kind(+Goal, -Kind) is det.
%
%   Kind is `facts`, `rules` (cut-free, so they may be planned), or `fixed`
%   for anything else, such as a built-in.

predicate_kind(Goal, Kind) :-
    functor(Goal, Name, Arity),
    (   known_kind(Name, Arity, Known)
    ->  true
    ;   functor(Head, Name, Arity),
        find_kind(Head, Known),
        assertz(known_kind(Name, Arity, Known))
    ),
    Kind = Known.

find_kind(Head, Kind) :-
    (   \+ defined_here(Head)
    ->  Kind = fixed
    ;   predicate_property(user:Head, number_of_rules(0))
    ->  Kind = facts
    ;   body_term(Head, !)
    ->  Kind = fixed
    ;   Kind = rules
    ).

defined_here(Head) :-
    current_predicate(_, user:Head),
    predicate_property(user:Head, implementation_module(user)).

body_term(Head, Term) :-
    clause(user:Head, Body),
    sub_term(Found, Body),
    callable(Found),
    Term = Found.

%!  recursive_call(+Goal, +Head) is semidet.
%
%   Running Goal can call the predicate of Head.

recursive_call(Goal, Head) :-
    functor(Goal, Name, Arity),
    functor(Head, HeadName, HeadArity),
    leads_to(Name/Arity, HeadName/HeadArity).

:- table leads_to/2.

leads_to(Relation, Relation).
leads_to(Name/Arity, Target) :-
    functor(Head, Name, Arity),
    predicate_kind(Head, rules),
    body_term(Head, Goal),
    defined_here(Goal),
    functor(Goal, Called, CalledArity),
    leads_to(Called/CalledArity, Target).

%!  expected_solutions(+Relation, +Pattern, -Solutions:float) is semidet.
%
%   The size of Relation divided by the domain size of each bound argument.
%   Fails if Relation cannot be listed with no argument bound.

expected_solutions(Name/Arity, Pattern, Solutions) :-
    known_solutions(Name, Arity, Pattern, Known),
    !,
    Solutions = Known.
expected_solutions(Name/Arity, Pattern, Solutions) :-
    rows(Name/Arity, Rows),
    length(Rows, Size),
    bound_columns(Arity, Pattern, Columns),
    foldl(per_value(Name/Arity, Rows), Columns, Size, Share),
    Solutions is float(Share),
    assertz(known_solutions(Name, Arity, Pattern, Solutions)).

per_value(Relation, Rows, Column, Size, Share) :-
    (   known_domain(Relation, Column, Domain)
    ->  true
    ;   sort(Column, @<, Rows, Distinct),
        length(Distinct, Domain),
        assertz(known_domain(Relation, Column, Domain))
    ),
    Share is Size / Domain.

%!  maximum_recall(+Relation, +Pattern, -Recall:integer) is semidet.
%
%   The most solutions that any call with this pattern has. Fails like
%   expected_solutions/3.

maximum_recall(Name/Arity, Pattern, Recall) :-
    known_recall(Name, Arity, Pattern, Known),
    !,
    Recall = Known.
maximum_recall(Name/Arity, Pattern, Recall) :-
    rows(Name/Arity, Rows),
    bound_columns(Arity, Pattern, Columns),
    maplist(projection(Columns), Rows, Keys),
    msort(Keys, Sorted),
    clumped(Sorted, Groups),
    aggregate_all(max(Count), member(_-Count, Groups), Recall),
    assertz(known_recall(Name, Arity, Pattern, Recall)).

projection(Columns, Row, Key) :-
    maplist(value(Row), Columns, Key).

value(Row, Column, Value) :-
    arg(Column, Row, Value).

bound_columns(Arity, Pattern, Columns) :-
    findall(Column,
            ( between(1, Arity, Column),
              getbit(Pattern, Column - 1) =:= 1
            ),
            Columns).

%!  gather_statistics(+Goals:list) is det.
%
%   Work out both figures for every pattern of the facts that Goals name, so
%   that no later plan pays for them.

gather_statistics(Goals) :-
    findall(Name/Arity,
            ( sub_term(Goal, Goals),
              compound(Goal),
              predicate_kind(Goal, facts),
              functor(Goal, Name, Arity)
            ),
            Named),
    sort(Named, Relations),
    forall(( member(Name/Arity, Relations),
             Last is 2^Arity - 1,
             between(0, Last, Pattern)
           ),
           ( expected_solutions(Name/Arity, Pattern, _),
             maximum_recall(Name/Arity, Pattern, _)
           )).

rows(Name/Arity, Rows) :-
    format(atom(Key), 'rows of ~w/~w', [Name, Arity]),
    (   nb_current(Key, Rows)
    ->  true
    ;   functor(Goal, Name, Arity),
        listed(Goal, Rows),
        nb_setval(Key, Rows)
    ),
    Rows \== [].

% An error or a variable in a row shows that the predicate needs an input.
listed(Goal, Rows) :-
    most_rows(Most),
    most_inferences(Limit),
    catch(call_with_inference_limit(findall(Goal, limit(Most, user:Goal), Found), Limit, Result),
          error(_, _),
          fail),
    Result \== inference_limit_exceeded,
    ground(Found),
    !,
    Rows = Found.
listed(_, []).
