:- module(creek_backchain_checker,
          [ check_axiom_proof/3         % +Axioms, +Goal, +Steps
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2, nth1/3]).

/** <module> Checking a proof by truth tables

The checker knows none of the rules, so a mistake in one cannot pass: the goal
of each step must be true wherever its axiom and the goal it leaves are.
*/

%!  check_axiom_proof(+Axioms:list, +Goal, +Steps:list) is det.
%
%   @error creek(wrong_step(Position, Why)) for the first step that is wrong.

check_axiom_proof(Axioms, Goal, Steps) :-
    check_steps(Steps, [Goal], Axioms, 1).

check_steps([], Open, _, Position) :-
    require(Open == [], Position, 'is missing').
check_steps([step(Goal, _, Number, Axiom, Leaves)|Steps], Open, Axioms, Position) :-
    require(Open == [Goal], Position, 'is not about the goal left to prove'),
    require(nth1(Number, Axioms, Axiom), Position, 'misquotes its axiom'),
    require(entails([Axiom|Leaves], Goal), Position, 'does not follow'),
    Next is Position + 1,
    check_steps(Steps, Leaves, Axioms, Next).

require(Condition, Position, Why) :-
    (   call(Condition)
    ->  true
    ;   throw(creek(wrong_step(Position, Why)))
    ).

entails(Premises, Conclusion) :-
    \+ ( maplist(value(Valuation, true), Premises),
         value(Valuation, false, Conclusion)
       ).

%   value(?Valuation, ?Value, +Formula): Valuation is an open list of pairs.

value(Valuation, Value, Atom) :-
    atom(Atom),
    memberchk(Atom-Assigned, Valuation),
    member(Assigned, [true, false]),
    Value = Assigned.
value(Valuation, Value, ~(Formula)) :-
    negation(Inner, Value),
    value(Valuation, Inner, Formula).
value(Valuation, Value, (If -> Then)) :-
    implication(IfValue, ThenValue, Value),
    value(Valuation, IfValue, If),
    value(Valuation, ThenValue, Then).

negation(true, false).
negation(false, true).

implication(true, true, true).
implication(true, false, false).
implication(false, _, true).

:- multifile prolog:message//1.

prolog:message(creek(wrong_step(Position, Why))) -->
    [ 'the proof failed its check: step ~d ~w'-[Position, Why] ].
