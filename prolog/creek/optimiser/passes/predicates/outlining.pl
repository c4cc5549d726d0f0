:- module(creek_outlining,
          [ bodies_as_clauses/2         % +Predicate, -Rewrite
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [occurrences_of_var/3]).
:- use_module('../../analysis/effects', [meets_redefinition/1]).
:- use_module('../../ir/bodies', [clause_goal/2, map_clause/3]).
:- use_module('../../ir/collectors', [collected_body/5]).
:- use_module('../../ir/goals', [goal_form/3]).
:- use_module('../../ir/predicates', [new_predicate/4, predicate_clauses/2, tabled/1]).
:- use_module('../../profile/profile', [is_busy/1]).
:- use_module('../specialiser/specialisations', [note/2, noted/2]).

/** <module> Giving the body of findall/3 and its like a clause of its own

    findall(Y, ( member(X, Xs), Y is 2 * X ), Ys)    becomes    findall(Y, doubled(Xs, Y), Ys)

Prolog compiles a body that is an argument each time that it is called, and leaves its
arithmetic uncompiled. In a clause it is compiled once, and the later passes can reach it.
*/

%!  bodies_as_clauses(+Predicate, -Rewrite) is semidet.

bodies_as_clauses(Predicate, rewrite(_, Predicate, [define(Predicate, New)|Added], [])) :-
    is_busy(Predicate),
    \+ tabled(Predicate),
    predicate_clauses(Predicate, Clauses),
    maplist(outlined_clause(Table), Clauses, New),
    findall(Definition, noted(Table, Definition), Added),
    Added \== [].

% A new predicate would not know that it runs under catch/3, or after a change of code.
outlined_clause(Table, Clause, New) :-
    (   (   meets_redefinition(Clause)
        ;   clause_goal(Clause, Module:Goal),
            goal_form(Module, Goal, nested(Parts, _)),
            member(part(Role, _, _), Parts),
            memberchk(Role, [caught, exact])
        )
    ->  New = Clause
    ;   map_clause(outlined(Table, Clause), Clause, New)
    ).

outlined(Table, clause(Head, Neck, Whole, origin(Owner, _, Line, Names)), Module, Goal, New) :-
    Owner = Module:_,
    collected_body(Module, Goal, Body, New, Call),
    term_variables(Body, Variables),
    include(is_shared(Head-Neck-Whole, Body, Goal), Variables, Arguments),
    length(Arguments, Arity),
    new_predicate(Owner, answers, Arity, Predicate),
    Predicate = _:Name/_,
    Call =.. [Name|Arguments],
    copy_term(clause(Call, (:-), Body, origin(Predicate, 1, Line, Names)), Clause),
    note(Table, define(Predicate, [Clause])).

% The variables that group the answers must stay in sight.
is_shared(Clause, Body, Goal, Variable) :-
    (   ( Goal = setof(_, _, _) ; Goal = bagof(_, _, _) )
    ->  true
    ;   occurrences_of_var(Variable, Body, Count),
        \+ occurrences_of_var(Variable, Clause, Count)
    ).
