:- module(creek_closures,
          [ turned_closure/5            % +Predicate, -Head, -Written, -Turned, -Ends
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2, nth1/4, select/3]).
:- use_module('../program/goals').
:- use_module('../program/memo').
:- use_module('../program/predicates').
:- use_module(call_graph).

/** <module> Predicates whose answers are the paths of a graph

    above(A, B) :- step(A, B).                  or the fact  above(A, A).
    above(A, B) :- step(A, C), above(C, B).

A path can as well be split at its last step: `step(C, B), above(A, C)`.
*/

%!  turned_closure(+Predicate, -Head, -Written:list, -Turned, -Ends) is semidet.
%
%   Head and the goals Written are the recursive clause of such a Predicate. Turned is
%   Step-Call, a list of goals and a call that have the same answers as often. In
%   Ends = Moving-Fixed, Moving is the argument that the written recursion changes.

turned_closure(Predicate, Head, Written, Turned, Ends) :-
    memo(closure(Predicate), Found,
         ( closure(Predicate, Closure) -> Found = Closure ; Found = none )),
    Found = closure(Head, Written, Turned, Ends).

closure(Predicate, closure(Head, Written, Last-Call, Moving-Fixed)) :-
    recursion(Predicate, [Predicate]),
    Predicate = Module:_,
    predicate_clauses(Predicate, Clauses),
    select(clause(Head, (:-), Body, _), Clauses, [clause(BaseHead, (:-), BaseBody, _)]),
    \+ cuts(Body),
    conjuncts(Body, Written),
    ( append(Step, [Recursive], Written) ; Written = [Recursive|Step] ),
    goal_form(Module, Recursive, rules(Predicate)),
    \+ ( member(Goal, [BaseBody|Step]), goal_callee(Module, Goal, Predicate) ),
    Head =.. [Name|Arguments],
    term_variables(Arguments, Distinct),
    Distinct == Arguments,
    Recursive =.. [Name|Passed],
    nth1(Place, Arguments, Moving, Others),
    nth1(Place, Passed, Middle, Same),
    Same == Others,
    var(Middle),
    \+ occurs_in(Arguments, Middle),
    nth1(End, Arguments, Fixed, Kept),
    End =\= Place,
    variables_within(Fixed, Step, []),
    conjuncts(BaseBody, Base),
    \+ \+ (   Middle = Fixed, Head-Step =@= BaseHead-Base
          ;   Moving = Fixed, Head-[true] =@= BaseHead-Base
          ),
    % The other arguments, such as a kind of step, are the same all along the path.
    nth1(_, Others, Own, Constant),
    Own == Fixed,
    copy_term(Constant-Moving-Middle-Step, Constant-Before-Fixed-Last),
    nth1(End, Earlier, Before, Kept),
    Call =.. [Name|Earlier].
