:- module(creek_recursions,
          [ recursion_reordered/3       % +Predicate, +Calls, -Rewrite
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [member/2, nth1/3, nth1/4, reverse/2]).
:- use_module('../../analysis/call_graph', [callee/2, mutates_terms/0]).
:- use_module('../../analysis/effects', [recursion/2]).
:- use_module('../../analysis/exposure', [editable/1, public_context/2]).
:- use_module('../../backend/code', [code_name/2]).
:- use_module('../../graphs', [reachable/3]).
:- use_module('../../ir/bodies', [map_clause/3, renamed_clause/3]).
:- use_module('../../ir/goals', [conjunction/2, conjuncts/2, goal_form/3, renamed/3]).
:- use_module('../../ir/predicates',
              [ definition/3, new_predicate/4, predicate_clauses/2, predicate_head/2,
                program_predicate/1, tabled/1
              ]).
:- use_module('../../ir/sites', [leads_back/3]).
:- use_module('../../ordering/costs', [run_cost/6]).
:- use_module('../../ordering/permutations', [best_permutation/5]).
:- use_module('../../runtime/races', []).

/** <module> Ordering the recursive calls of a clause by what each leaves for the others

    proof(s(D), mp(Minor, Major), F) :- proof(D, Minor, P), proof(D, Major, if(P, F)).

No analysis could promise that the second call is as cheap when it runs first. But definite
clauses have the same answers in any order that ends. So the new order runs within a budget,
in turns with the written one, for callers that take all the answers in any order.
*/

%!  recursion_reordered(+Predicate, +Calls:list, -Rewrite) is semidet.
%
%   Calls are samples, on which whole recursions are run in each order.

recursion_reordered(Predicate, Calls, Rewrite) :-
    recursion(Predicate, [Predicate]),
    editable(Predicate),
    public_context(Predicate, bag),
    \+ ( program_predicate(Caller), Caller \== Predicate, callee(Caller, Predicate) ),
    \+ mutates_terms,
    reachable([Predicate], callee, Reached),
    maplist(definite, Reached),
    predicate_clauses(Predicate, Written),
    findall(Number, ( nth1(Number, Written, Clause), recurs_twice(Clause) ), Numbers),
    Numbers \== [],
    foldl(best_clause(Calls), Numbers, Written-unknown, Reordered-Cost),
    Reordered \=@= Written,
    Enough is 2 * Cost,
    recursion_cost(Calls, Written, Enough, Before),
    \+ ( number(Before), Before < Enough ),
    racing(Predicate, Written, Reordered, Cost, Definitions),
    Rewrite = rewrite('recursive calls reordered', Predicate, Definitions, [reached(Predicate)]).

definite(Predicate) :-
    predicate_head(Predicate, Module:Head),
    definition(Module, Head, Definition),
    (   Definition = facts(_)
    ->  true
    ;   Definition = rules(_),
        \+ tabled(Predicate),
        predicate_clauses(Predicate, Clauses),
        forall(( member(clause(_, Neck, Body, _), Clauses), conjuncts(Body, Goals),
                 member(Goal, Goals) ),
               ( Neck == (:-), definite_goal(Module, Goal) ))
    ).

definite_goal(Module, Goal) :-
    goal_form(Module, Goal, Form),
    ( memberchk(Form, [rules(_), facts(_)]) ; Goal == true ; subsumes_term(_ = _, Goal) ),
    !.

recurs_twice(clause(_, _, Body, Origin)) :-
    arg(1, Origin, Module:_),
    conjuncts(Body, Goals),
    include(leads_back(Origin, Module), Goals, [_, _|_]).

best_clause(Calls, Number, Clauses0-_, Clauses-Cost) :-
    nth1(Number, Clauses0, clause(_, _, Body, _)),
    conjuncts(Body, Goals),
    findall(Place, nth1(Place, Goals, _), Written),
    reverse(Written, Backwards),
    best_permutation(=, order_cost(Calls, Clauses0, Number), [Backwards, Written], 120,
                     found(Order, Cost, _)),
    number(Cost),
    with_order(Clauses0, Number, Order, Clauses).

order_cost(Calls, Clauses, Number, Order, Bound, Cost) :-
    with_order(Clauses, Number, Order, Reordered),
    recursion_cost(Calls, Reordered, Bound, Cost).

with_order(Clauses0, Number, Order, Clauses) :-
    nth1(Number, Clauses0, clause(Head, Neck, Body, Origin), Others),
    conjuncts(Body, Goals),
    maplist(goal_at(Goals), Order, Ordered),
    conjunction(Ordered, New),
    nth1(Number, Clauses, clause(Head, Neck, New, Origin), Others).

goal_at(Goals, Place, Goal) :-
    nth1(Place, Goals, Goal).

recursion_cost(Calls, Clauses, Bound, Cost) :-
    Clauses = [clause(_, _, _, origin(Module:_/Arity, _, _, _))|_],
    code_name(recursion, Name),
    forall(( member(Clause, Clauses), own_recursion(Name, Clause, clause(Head, _, Body, _)) ),
           assertz(Module:(Head :- Body))),
    findall(Call, ( member(Sample, Calls), renamed(Sample, Name, Call) ), Rows),
    run_cost(time, bag, Module:Row, Row-Rows, Bound, Cost),
    abolish(Module:Name/Arity).

own_recursion(Name, Clause, Renamed) :-
    arg(4, Clause, origin(Predicate, _, _, _)),
    map_clause(own_call(Predicate, Name), Clause, Mapped),
    renamed_clause(Name, Mapped, Renamed).

own_call(Predicate, Name, Module, Goal, Call) :-
    goal_form(Module, Goal, rules(Predicate)),
    renamed(Goal, Name, Call).

racing(Predicate, Written, Reordered, Budget, [define(Predicate, [Race]), Fast, Slow]) :-
    predicate_head(Predicate, Module:Head),
    order_copy(Predicate, reordered, Reordered, Head, New, Fast),
    order_copy(Predicate, written, Written, Head, Old, Slow),
    Race = clause(Head, (:-), creek_runtime_races:either_order(Module:New, Module:Old, Budget),
                  origin(Predicate, 1, 0, [])).

order_copy(Predicate, Suffix, Clauses, Head, Call, define(Copy, Own)) :-
    Predicate = _:_/Arity,
    new_predicate(Predicate, Suffix, Arity, Copy),
    Copy = _:Name/_,
    maplist(own_recursion(Name), Clauses, Own),
    renamed(Head, Name, Call).
