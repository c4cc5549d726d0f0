:- module(creek_sites,
          [ site_data/3,                % ?Field, +Site, -Value
            site_id/2,                  % +Site, -Id
            site_variables/2,           % +Site, -Variables
            site_with_goals/3,          % +Site, +Goals, -NewSite
            recursive_goal/2,           % +Site, +Goal
            leads_back/3                % +Origin, +Module, +Goal
          ]).
:- set_module(base(system)).
:- use_module(call_graph).

/** <module> Where goals may move, and who can see it

A _site_ is a run of goals in a body without a cut or a side effect. Its
_context_ says what its callers can see of its answers:

    bag       all are wanted, in any order
    set       the same, and repeats are dropped
    some      any one will do
    ordered   their order, or only the first few
    caught    errors too
    exact     even a choice point that is left
    test      `some` if nothing that it binds is seen, else `ordered`
    collected(Type, Free)
              Free, which is `bag` or `set`, if all that it binds has Type, else `ordered`
    tabled    `set`, but `some` if it may raise an error in a ground call, which
              ends at its first answer
*/

%!  site_data(?Field, +Site, -Value) is semidet.
%
%   `inputs` are the variables that may be bound on entry, and `outputs` those
%   that the rest of the clause has. `marked` says that `&` joins the goals.

site_data(module,  site(Module, _, _, _, _, _, _), Module).
site_data(goals,   site(_, Goals, _, _, _, _, _), Goals).
site_data(inputs,  site(_, _, Inputs, _, _, _, _), Inputs).
site_data(outputs, site(_, _, _, Outputs, _, _, _), Outputs).
site_data(context, site(_, _, _, _, Context, _, _), Context).
site_data(marked,  site(_, _, _, _, _, Marked, _), Marked).
site_data(origin,  site(_, _, _, _, _, _, Origin), Origin).

%!  site_id(+Site, -Id:atom) is det.

site_id(Site, Id) :-
    variant_sha1(Site, Id).

%!  site_variables(+Site, -Variables:list) is det.
%
%   The variables that Site shares with the rest of its clause.

site_variables(site(_, _, Inputs, Outputs, _, _, _), Variables) :-
    term_variables(Inputs-Outputs, Variables).

%!  site_with_goals(+Site, +Goals:list, -NewSite) is det.

site_with_goals(site(M, _, I, O, C, K, Origin), Goals, site(M, Goals, I, O, C, K, Origin)).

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
