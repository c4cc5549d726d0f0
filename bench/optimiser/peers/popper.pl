:- module(peer_popper,
          [ popper_plan/4               % +Steps, +Bound, +Wanted, -Plan
          ]).
:- use_module(relations).
:- use_module(steps).
:- set_prolog_flag(optimise, true).

/** <module> Our implementation of Popper's method

The order in which the Popper rule learner tests a rule, written from a
description of it. Ground goals run first. Otherwise the next goal is the one
with the smallest maximum recall. Where repeats cannot be seen, each run of
goals that binds nothing used later is proved once.
*/

%!  popper_plan(+Steps, +Bound, +Wanted, -Plan) is det.
%
%   See planner.pl for Wanted and Plan.

popper_plan(Steps, Bound, Wanted, Plan) :-
    order(Steps, Bound, Ordered),
    (   Wanted = distinct(Set)
    ->  prune(Ordered, Bound, Set, Plan)
    ;   Plan = Ordered
    ).

order([], _, []) :-
    !.
order(Steps, Bound, [Best|Ordered]) :-
    best_step(rank, Steps, Bound, Best, Others),
    Best = step(_, Variables, _, _),
    Bound1 is Bound \/ Variables,
    order(Others, Bound1, Ordered).

% Ground goals have keys below any recall, the cheapest kinds lowest.
rank(step(Kind, Variables, _, _), Bound, Key) :-
    (   Variables /\ \ Bound =:= 0
    ->  ground_rank(Kind, Key)
    ;   recall(Kind, Bound, Key)
    ).

ground_rank(test(Price), Key) :-
    test_rank(Price, Key).
ground_rank(computed(_), -3).
ground_rank(relation(_, _, Source), Key) :-
    (   Source == facts
    ->  Key = -3
    ;   Key = -2
    ).

recall(computed(Solutions), _, Solutions).
recall(relation(Relation, Sets, _), Bound, Recall) :-
    bound_pattern(Sets, Bound, Pattern),
    maximum_recall(Relation, Pattern, Recall).

prune([], _, _, []).
prune([Step|Steps], Bound, Wanted, [Item|Plan]) :-
    Step = step(_, Variables, _, _),
    New is Variables /\ \ Bound,
    Bound1 is Bound \/ Variables,
    (   New =\= 0,
        closed_run(Steps, New, Bound, Wanted, Run, Later),
        may_commit([Step|Run])
    ->  Item = once([Step|Inner]),
        prune(Run, Bound1, Wanted, Inner),
        prune(Later, Bound, Wanted, Plan)
    ;   Item = Step,
        prune(Steps, Bound1, Wanted, Plan)
    ).

% Run is the shortest prefix of Steps after which nothing bound since New is used.
closed_run(Steps, New, Bound, Wanted, Run, Later) :-
    New /\ Wanted =:= 0,
    (   uses(Steps, New)
    ->  Steps = [Step|Rest],
        Step = step(_, Variables, _, _),
        Run = [Step|More],
        New1 is New \/ (Variables /\ \ Bound),
        closed_run(Rest, New1, Bound, Wanted, More, Later)
    ;   Run = [],
        Later = Steps
    ).

uses([step(_, Variables, _, _)|Steps], Set) :-
    (   Variables /\ Set =\= 0
    ->  true
    ;   uses(Steps, Set)
    ).
