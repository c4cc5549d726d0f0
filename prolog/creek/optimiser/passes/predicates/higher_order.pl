:- module(creek_higher_order,
          [ first_order/2               % +Predicate, -Rewrite
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, foldl/5, include/3, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../../analysis/exposure', [errors_seen/1]).
:- use_module('../../ir/bodies', [clause_goal/2, plain_body/2]).
:- use_module('../../ir/goals',
              [conjunction/2, conjuncts/2, goal_form/3, quantified/3, variables_outside/3]).
:- use_module('../../ir/predicates', [predicate_clauses/2]).
:- use_module('../../ir/program', [added_predicate/2]).
:- use_module('../../profile/profile', [has_share/1, is_busy/1]).
:- use_module('../specialiser/callees', [readable_callee/3]).
:- use_module('../specialiser/closures',
              [bindable/3, called_lambda/4, closure_pattern/3, qualified_goal/4]).
:- use_module('../specialiser/lambdas', [ground_case/6, lambda_call/6, lambda_passed/6]).
:- use_module('../specialiser/placing', [direct_goal/3, placed/4, runs_in_place/1]).
:- use_module('../specialiser/specialisations', [specialised_call/7, table_rewrite/5]).

/** <module> Turning higher-order code into plain recursions

    total(Items, Sum) :- foldl([_-Price, S0, S]>>(S is S0 + Price), Items, 0, Sum).

becomes a call of

    total_2__foldl([], V, V).
    total_2__foldl([H|T], V0, V) :- total_2__lambda(H, V0, V1), total_2__foldl(T, V1, V).

Whatever is passed a closure in plain sight gets a copy for it, be it a library's loop or the
program's own predicate. There the closure is called directly, or passed on to another copy.
*/

%!  first_order(+Predicate, -Rewrite) is semidet.

first_order(Predicate, Rewrite) :-
    takes_time(Predicate),
    predicate_clauses(Predicate, Clauses),
    maplist(written_clause(Table, Predicate), Clauses, New),
    New \=@= Clauses,
    table_rewrite(copied_clauses, Predicate, New, Table, Rewrite).

takes_time(Predicate) :-
    ( is_busy(Predicate) -> true ; has_share(Predicate) ).

written_clause(Table, Predicate, Clause, New) :-
    first_order_clause(Table, Predicate, Clause-none, New).

copied_clauses(Table, Predicate, Instances, Clauses) :-
    maplist(first_order_clause(Table, Predicate), Instances, Clauses),
    % The error for a goal that turns out to be none names the predicate that calls it.
    \+ ( errors_seen(Predicate), member(Clause, Clauses), calls_unknown_goal(Clause) ).

calls_unknown_goal(Clause) :-
    clause_goal(Clause, Module:Goal),
    goal_form(Module, Goal, nested([part(Role, _, _)|_], _)),
    memberchk(Role, [called, closure(_)]),
    functor(Goal, call, _).

first_order_clause(Table, Predicate, Clause-Pattern, clause(Head, Neck, New, Origin)) :-
    Clause = clause(Head, Neck, Body, origin(_, Number, Line, Names)),
    Origin = origin(Predicate, Number, Line, Names),
    Predicate = Module:_,
    first_order(place(Table, Origin, Pattern), Module, Head-Neck, Body, New).

%   first_order(+Place, +Module, ?Before, ?Goal, -New): Before has the variables that
%   may be bound when Goal starts. Place is place(Table, Origin, Pattern), with the call that
%   the clause is a copy for.

first_order(Place, Module, Before, Goal, New) :-
    goal_form(Module, Goal, Form),
    (   Form = in(Other, Inner)
    ->  first_order(Place, Other, Before, Inner, Changed),
        (   Changed == Inner
        ->  New = Goal
        ;   plain_body(Other, Changed)
        ->  placed(Other, Module, Changed, New)
        ;   New = Other:Changed
        )
    ;   Form = and(_, _)
    ->  conjuncts(Goal, Goals),
        foldl(conjunct(Place, Module), Goals, News, Before, _),
        ( News == Goals -> New = Goal ; conjunction(News, New) )
    ;   Form \== variable,
        compound(Goal),
        replacement(Place, Module, Before, Goal, Replacement)
    ->  New = Replacement
    ;   Form = nested(Parts, Rebuilt),
        % By the time of a cleanup, later goals may have bound more.
        \+ memberchk(part(exact, _, _), Parts)
    ->  include(holds_data, Parts, Data),
        foldl(part(Place, Module), Parts, Data-Before, _),
        New = Rebuilt
    ;   New = Goal
    ).

conjunct(Place, Module, Goal, New, Before, Bound-Before) :-
    first_order(Place, Module, Before, Goal, New),
    bindable(Module, Goal, Bound).

holds_data(part(Role, _, _)) :-
    memberchk(Role, [data, closure(_)]).

part(Place, Module, part(Role, Goal, New), Before, After) :-
    (   runs_in_place(Role)
    ->  conjunct(Place, Module, Goal, New, Before, After)
    ;   After = Goal-Before,
        (   Role = grouped(_),
            grouped(Place, Module, Before, Goal, Changed)
        ->  New = Changed
        ;   New = Goal
        )
    ).

% Answers are grouped by the variables that `^` leaves, in the order in which they occur.
grouped(Place, Module, Before, Goal, New) :-
    quantified(Goal, Bound, Inner),
    first_order(Place, Module, Before, Inner, Changed),
    variables_outside(Inner, Bound, Free),
    variables_outside(Changed, Bound, Same),
    Same == Free,
    foldl(quantifier, Bound, New, Changed).

quantifier(Variables, Variables^Goal, Goal).

replacement(Place, Module, Before, Goal, New) :-
    Place = place(Table, Origin, Settled),
    Origin = origin(Owner, _, _, _),
    bindable(Module, Goal, Own),
    Seen = Own-Before,
    (   readable_callee(Module, Goal, Callee)
    ->  (   ground_case(Module, Goal, Seen, Settled, Test, GroundGoal),
            specialised(Place, Module, Seen, Callee, GroundGoal, Quick),
            specialised(Place, Module, Seen, Callee, Goal, Copying)
        ->  New = (Test -> Quick ; Copying)
        ;   specialised(Place, Module, Seen, Callee, Goal, New)
        )
    ;   ( added_predicate(Owner, _) ; is_busy(Owner) )
    ->  (   lambda_call(Table, Origin, Module, Goal, Seen, New)
        ->  true
        ;   lambda_passed(Table, Origin, Module, Goal, Seen, New)
        ->  true
        ;   direct_goal(Module, Goal, Direct),
            first_order(Place, Module, Before, Direct, New)
        )
    ).

specialised(Place, Module, Seen, Callee, Goal, New) :-
    qualified_goal(Module, Callee, Goal, Qualified),
    closure_pattern(Callee, Qualified, Pattern),
    once(( arg(_, Pattern, Known), nonvar(Known) )),
    Place = place(Table, Origin, _),
    Origin = origin(Owner, _, _, _),
    % A lambda may hide the call of another predicate that has use for its closures.
    once(( member(Either, [Callee, Owner]), is_busy(Either)
         ; takes_time(Callee)
         ; called_lambda(Module, Goal, _, _)
         )),
    variables_outside(Goal, Seen, Locals),
    specialised_call(Table, Origin, Callee, Pattern, Locals, Qualified, Home:Call),
    ( Home == Module -> New = Call ; New = Home:Call ).
