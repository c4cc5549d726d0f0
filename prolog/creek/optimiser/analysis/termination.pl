:- module(creek_termination,
          [ measures/2,                 % +Predicate, -Measures
            cannot_raise/1,             % +Predicate
            flat/1                      % +Predicate
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../cache', [memo/3, memo_true/2]).
:- use_module('../graphs', [reachable/3]).
:- use_module('../ir/goals', [disjunction/2, goal_form/3, marked_conjuncts/3, occurs_in/2]).
:- use_module('../ir/predicates', [definition/3, predicate_clauses/2, predicate_head/2, tabled/1]).
:- use_module(arithmetic, [comparison/1, term_comparison/1]).
:- use_module(call_graph, [callee/2, goal_callee/3, predicate_use/2]).
:- use_module(effects, [predicate_effect/2, recursion/2]).

/** <module> Why a recursion ends in time proportional to its data

A countdown ends too, but it is as long as a number that no sample need have shown.
*/

%!  measures(+Predicate, -Measures:list) is det.
%
%   Predicate calls itself directly, and every such call changes one argument
%   in the way that each measure(Position, How) says:
%
%     - smaller(Type): to less of what it was, given that it has Type
%     - steps(From, To, Goal): to To, where it was From and Goal holds

measures(Predicate, Measures) :-
    memo(measures(Predicate), Measures,
         findall(Measure, measure(Predicate, Measure), Measures)).

measure(Predicate, measure(Position, How)) :-
    recursion(Predicate, [Predicate]),
    findall(Call, recursive_call(Predicate, Call), Calls),
    \+ memberchk(unclear, Calls),
    Predicate = Module:_/Arity,
    between(1, Arity, Position),
    (   member(Type, [list(any), ground]),
        forall(member(Call, Calls), smaller(Type, Position, Call)),
        How = smaller(Type)
    ;   findall(Edge, ( member(Call, Calls), once(edge(Predicate, Position, Call, Edge)) ), Edges),
        length(Calls, Count),
        length(Edges, Count),
        edge_goals(Edges, From, To, Goals),
        disjunction(Goals, Goal),
        How = steps(From, To, Module:Goal)
    ).

edge_goals([], _, _, []).
edge_goals([edge(From, To, Goal)|Edges], From, To, [Goal|Goals]) :-
    edge_goals(Edges, From, To, Goals).

%   A call is call(Head, GoalsBeforeIt, Goal), or `unclear` inside a meta-call.

recursive_call(Predicate, Call) :-
    predicate_clauses(Predicate, Clauses),
    member(clause(Head, Neck, Body, _), Clauses),
    (   Neck = ssu(Guard)
    ->  call_in((Guard, Body), Predicate, Head, [], Call)
    ;   call_in(Body, Predicate, Head, [], Call)
    ).

call_in(Body, Predicate, Head, Before0, Call) :-
    Predicate = Module:_,
    marked_conjuncts(Module, Body, Goals),
    append(Earlier, [Goal|_], Goals),
    once(goal_callee(Module, Goal, Predicate)),
    append(Before0, Earlier, Before),
    goal_form(Module, Goal, Form),
    (   Form = rules(_)
    ->  Call = call(Head, Before, Goal)
    ;   Form = nested(Parts, _),
        forall(member(part(Role, _, _), Parts), memberchk(Role, [branch, committed, negated]))
    ->  (   Parts = [part(committed, If, _), part(branch, Then, _)|Else]
        ->  ( Inner = (If, Then) ; Else = [part(_, Inner, _)] )
        ;   member(part(_, Inner, _), Parts)
        ),
        call_in(Inner, Predicate, Head, Before, Call)
    ;   Call = unclear
    ).

smaller(Type, Position, call(Head, Before, Goal)) :-
    arg(Position, Head, Given),
    arg(Position, Goal, New),
    (   Old = Given
    ;   member(Equation, Before),
        nonvar(Equation),
        Equation = (Same = Old),
        Same == Given
    ),
    less(Type, Old, New),
    !.

less(list(any), Old, New) :-
    nonvar(Old),
    Old = [_|Tail],
    (   Tail == New
    ->  true
    ;   less(list(any), Tail, New)
    ).
less(ground, Old, New) :-
    compound(Old),
    arg(_, Old, Argument),
    sub_term(Part, Argument),
    Part == New.

edge(Predicate, Position, call(Head, Before, Goal), edge(From, To, Step)) :-
    Predicate = Module:_,
    arg(Position, Head, From),
    arg(Position, Goal, To),
    var(From),
    var(To),
    From \== To,
    member(Step, Before),
    goal_form(Module, Step, Form),
    ( Form = facts(_) ; Form = rules(Other), Other \== Predicate ),
    Step =.. [_|Arguments],
    occurs_in(Arguments, From),
    occurs_in(Arguments, To).

%!  flat(+Predicate) is semidet.
%
%   Predicate is Datalog, and every predicate in its recursion is tabled. It
%   makes no new values, so it ends in any calling pattern and any order.

flat(Predicate) :-
    memo_true(flat(Predicate),
              ( recursion(Predicate, Members),
                maplist(tabled, Members),
                predicate_effect(Predicate, none),
                reachable([Predicate], callee, Reached),
                forall(member(Other, Reached), flat_clauses(Other, Members))
              )).

%!  cannot_raise(+Predicate) is semidet.
%
%   Predicate and all that it calls are flat and use only harmless built-ins, so it ends
%   without an error on any data. Only then is it unseen which answer ends a ground
%   tabled call.

cannot_raise(Predicate) :-
    memo_true(cannot_raise(Predicate),
              ( flat(Predicate),
                reachable([Predicate], callee, Reached),
                \+ ( member(Other, Reached),
                     (   recursion(Other, Members),
                         \+ maplist(tabled, Members)
                     ;   predicate_use(Other, use(library(_, _:Goal), _, _)),
                         \+ never_raises(Goal)
                     )
                   )
              )).

flat_clauses(Predicate, Recursion) :-
    predicate_head(Predicate, Module:General),
    (   definition(Module, General, facts(_))
    ->  \+ ( Module:General, \+ ground(General) )
    ;   predicate_clauses(Predicate, Clauses),
        forall(member(clause(Head, Neck, Body, _), Clauses),
               ( Neck == (:-), flat_arguments(Head), flat_goal(Body, Module, Recursion) ))
    ).

flat_goal(Goal, Module, Recursion) :-
    goal_form(Module, Goal, Form),
    (   memberchk(Form, [and(A, B), marked(A, B), nested([part(branch, A, _), part(_, B, _)], _)])
    ->  flat_goal(A, Module, Recursion),
        flat_goal(B, Module, Recursion)
    ;   Form = nested([part(negated, Inner, _)], _),
        Goal \= assertion(_)
    ->  \+ ( goal_callee(Module, Inner, Callee), memberchk(Callee, Recursion) )
    ;   ( Form = facts(_) ; Form = rules(_) )
    ->  flat_arguments(Goal)
    ;   Form = library(system),
        (   comparison(Goal)
        ->  true
        ;   never_raises(Goal),
            flat_arguments(Goal)
        )
    ).

never_raises(Goal) :-
    ( Goal == true ; subsumes_term(_ = _, Goal) ; term_comparison(Goal) ),
    !.

flat_arguments(Goal) :-
    \+ ( compound(Goal), arg(_, Goal, Argument), compound(Argument), \+ ground(Argument) ).
