:- module(creek_sites,
          [ site_data/3,                % ?Field, +Site, -Value
            site_id/2,                  % +Site, -Id
            site_variables/2,           % +Site, -Variables
            site_with_goals/3,          % +Site, +Goals, -NewSite
            recursive_goal/2,           % +Site, +Goal
            leads_back/3                % +Origin, +Module, +Goal
          ]).
:- set_module(base(system)).
:- use_module(library(record)).
:- use_module('../analysis/call_graph', [goal_callee/3]).
:- use_module('../analysis/effects', [recursion/2]).

/** <module> Where goals may move, and who can see it

A _site_ is a run of goals in a body without a cut or a side effect. Its
_context_ says what its callers can see of its answers:

    bag       all are wanted, in any order
    set       the same, and repeats are dropped
    some      any one will do
    listed    all are wanted, in order
    sealed    their order, or only the first few
    ordered   the same, and a dynamic predicate may change between two of them
    caught    errors too; caught(listed) and caught(sealed) see errors and only as much else
    exact     even a choice point that is left
    test      `some` if nothing that it binds is seen, else `ordered`
    collected(Type, Free)
              Free, which is `bag` or `set`, if all that it binds has Type, else `ordered`
    tabled    `set`, but `some` if it may raise an error in a ground call, which
              ends at its first answer
*/

%!  site_data(?Field, +Site, -Value) is nondet.
%
%   `inputs` are the variables that may be bound on entry, and `outputs` those
%   that the rest of the clause has. `marked` says that `&` joins the goals.

:- record site(module, goals, inputs, outputs, context, marked, origin).

%!  site_id(+Site, -Id:atom) is det.

site_id(Site, Id) :-
    variant_sha1(Site, Id).

%!  site_variables(+Site, -Variables:list) is det.
%
%   The variables that Site shares with the rest of its clause.

site_variables(site(_, _, Inputs, Outputs, _, _, _), Variables) :-
    term_variables(Inputs-Outputs, Variables).

%!  site_with_goals(+Site, +Goals:list, -NewSite) is det.

site_with_goals(Site, Goals, NewSite) :-
    set_goals_of_site(Goals, Site, NewSite).

%!  recursive_goal(+Site, +Goal) is semidet.
%
%   Goal may lead back to the clause of Site.

recursive_goal(site(Module, _, _, _, _, _, Origin), Goal) :-
    leads_back(Origin, Module, Goal).

%!  leads_back(+Origin, +Module, +Goal) is semidet.

leads_back(origin(Predicate, _, _, _), Module, Goal) :-
    Predicate \== query,
    recursion(Predicate, Members),
    Members \== [],
    goal_callee(Module, Goal, Callee),
    memberchk(Callee, Members),
    !.
