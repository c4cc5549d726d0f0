:- module(creek_turn,
          [ turned/4                    % +Site, +Pattern, -NewSite, -Assumptions
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../analysis/behaviour').
:- use_module('../analysis/closures').
:- use_module('../analysis/moves').
:- use_module('../analysis/sites').
:- use_module('../analysis/types').
:- use_module('../program/predicates').
:- use_module(actions).

/** <module> Walking a path from the end that is given

Without a table, the walk then starts from one node, not from all. With one, the
given end stays the same in the recursive call, so one table does for one each.
*/

%!  turned(+Site, +Pattern:list, -NewSite, -Assumptions:list) is semidet.

turned(Site, Pattern, NewSite, Assumptions) :-
    site_data(origin, Site, origin(Predicate, _, _, _)),
    Predicate \== query,
    turned_closure(Predicate, Head, Written, Step-Call, Moving-Fixed),
    site_data(goals, Site, Goals),
    Written =@= Goals,
    Written = Goals,
    site_data(inputs, Site, Inputs),
    pairs_keys_values(Given, Inputs, Pattern),
    (   tabled(Predicate)
    ->  Known-Sought = Moving-Fixed,
        New = [Call|Step]
    ;   Known-Sought = Fixed-Moving,
        append(Step, [Call], New)
    ),
    pair_type(Given, Sought, free),
    pair_type(Given, Known, Type),
    ground_type(Type),
    site_problem(Site, Pattern, Problem),
    any_order(Problem),
    % Every step of every path must be a plain relation, whichever end is given.
    term_variables(Head, Arguments),
    maplist(pair_type([Moving-free|Given]), Arguments, Types),
    site_data(module, Site, Module),
    goal_behaviour(Module, Head, Types, _, Flags),
    total(Flags),
    \+ memberchk(picky, Flags),
    \+ memberchk(fragile(_), Flags),
    ( tabled(Predicate) -> true ; memberchk(assumes(acyclic(Predicate, _)), Flags) ),
    findall(Assumption, member(assumes(Assumption), Flags), Assumptions),
    site_with_goals(Site, New, NewSite).
