:- module(peer_warren,
          [ warren_plan/4               % +Steps, +Bound, +Wanted, -Plan
          ]).
:- use_module(relations).
:- use_module(steps).
:- autoload(library(lists), [append/3]).
:- set_prolog_flag(optimise, true).

/** <module> Our implementation of Warren's method

The planner of CHAT-80, written from a description of it. Tests run as soon as
their inputs are bound. Otherwise the next goal is the one with the fewest
expected solutions. After each goal, what remains is split into parts that
share no unbound variable. A part that binds nothing wanted is proved once. Where
its solutions are wanted, they are listed once and then read from the list.
*/

%!  warren_plan(+Steps, +Bound, +Wanted, -Plan) is det.
%
%   See planner.pl for Wanted and Plan.

warren_plan(Steps, Bound, Wanted, Plan) :-
    plan(Steps, Bound, Wanted, Plan, []).

plan([], _, _, Plan, Plan) :-
    !.
plan(Steps, Bound, Wanted, Plan, Tail) :-
    best_step(rank, Steps, Bound, Best, Others),
    Best = step(_, Variables, _, _),
    Bound1 is Bound \/ Variables,
    (   Wanted \== all,
        Bound1 =\= Bound,
        part(Best, Others, Bound, Part, Apart, Free),
        unwanted([Best|Part], Free, Wanted)
    ->  Plan = [once([Best|Inner])|Next],
        plan(Part, Bound1, Wanted, Inner, []),
        plan(Apart, Bound, Wanted, Next, Tail)
    ;   Bound1 =\= Bound,
        rank(Best, Bound, Solutions),
        Solutions > 1
    ->  part(Best, Others, Bound, Part, Apart, _),
        ahead(Apart, Bound, Wanted, Plan, [Best|Next], Recalled, Tail, Left),
        append(Part, Left, Rest),
        plan(Rest, Bound1, Wanted, Next, Recalled)
    ;   Plan = [Best|Next],
        plan(Others, Bound1, Wanted, Next, Tail)
    ).

unwanted(Part, Free, distinct(Set)) :-
    Free /\ Set =:= 0,
    may_commit(Part).

% Other parts are solved ahead of a goal with several solutions, not again for each of them.
ahead([], _, _, Plan, Plan, Recalled, Recalled, []).
ahead([First|Steps], Bound, Wanted, Plan, Tail, Recalled, RecalledTail, Left) :-
    part(First, Steps, Bound, Linked, Apart, Free),
    Part = [First|Linked],
    (   unwanted(Part, Free, Wanted)
    ->  plan(Part, Bound, Wanted, Plan, Next),
        Recalled = MoreRecalled,
        Left = MoreLeft
    ;   Linked \== [],
        may_commit(Part)
    ->  plan(Part, Bound, Wanted, Inner, []),
        Plan = [collect(Inner, Row, Rows)|Next],
        Recalled = [recall(Row, Rows)|MoreRecalled],
        Left = MoreLeft
    ;   Plan = Next,
        Recalled = MoreRecalled,
        append(Part, MoreLeft, Left)
    ),
    ahead(Apart, Bound, Wanted, Next, Tail, MoreRecalled, RecalledTail, MoreLeft).

% Part holds the Steps that a chain of unbound variables, Free, links to the first argument.
part(step(_, Variables, _, _), Steps, Bound, Part, Apart, Free) :-
    Free0 is Variables /\ \ Bound,
    closure(Steps, Free0, Bound, Free),
    split(Steps, Free, Part, Apart).

closure(Steps, Free0, Bound, Free) :-
    spread(Steps, Free0, Bound, Free1),
    (   Free1 =:= Free0
    ->  Free = Free0
    ;   closure(Steps, Free1, Bound, Free)
    ).

spread([], Free, _, Free).
spread([step(_, Variables, _, _)|Steps], Free0, Bound, Free) :-
    (   Variables /\ Free0 =:= 0
    ->  Free1 = Free0
    ;   Free1 is Free0 \/ (Variables /\ \ Bound)
    ),
    spread(Steps, Free1, Bound, Free).

split([], _, [], []).
split([Step|Steps], Free, Part, Apart) :-
    Step = step(_, Variables, _, _),
    (   Variables /\ Free =:= 0
    ->  Apart = [Step|Rest],
        split(Steps, Free, Part, Rest)
    ;   Part = [Step|Rest],
        split(Steps, Free, Rest, Apart)
    ).

rank(step(Kind, Variables, _, _), Bound, Key) :-
    rank(Kind, Variables, Bound, Key).

rank(test(Price), _, _, Key) :-
    test_rank(Price, Key).
rank(computed(Solutions), Variables, Bound, Key) :-
    (   Variables /\ \ Bound =:= 0
    ->  Key = -1.0
    ;   Key is float(Solutions)
    ).
rank(relation(Relation, Sets, _), _, Bound, Solutions) :-
    bound_pattern(Sets, Bound, Pattern),
    expected_solutions(Relation, Pattern, Solutions).
