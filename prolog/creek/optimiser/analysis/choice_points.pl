:- module(creek_choice_points,
          [ lasting_target/3,           % +Module, ?Body, -Target
            watched_target/4            % +Module, ?Body, -Watcher, -Target
          ]).
:- set_module(base(system)).
:- use_module('../ir/bodies', [body_goal/3]).
:- use_module('../ir/goals', [conjuncts/2, goal_form/3, occurs_in/2]).
:- use_module(call_graph, [goal_use/3]).

/** <module> Which calls can show whether they leave a choice point

    setup_call_cleanup(open(File, read, In), ( tokens(In, Tokens), !, tree(Tokens) ), close(In))

The file is closed sooner if tree/1 leaves none. Those of tokens/2 are cut, so nothing sees them.
A Target is as of goal_use/3.
*/

%!  lasting_target(+Module, ?Body, -Target) is nondet.
%
%   A choice point that Target leaves may still be there when Body succeeds.

lasting_target(Module, Body, Target) :-
    goal_form(Module, Body, Form),
    (   Form = in(Other, Inner)
    ->  lasting_target(Other, Inner, Target)
    ;   Form = and(_, _)
    ->  conjuncts(Body, Goals),
        append(_, [Goal|Later], Goals),
        \+ occurs_in(Later, !),
        lasting_target(Module, Goal, Target)
    ;   Form = nested(Parts, _),
        \+ ( member(part(Role, _, _), Parts), compound(Role) )
    ->  Body \= forall(_, _),
        member(part(Role, Inner, _), Parts),
        \+ memberchk(Role, [data, template, committed, negated, listed, counted]),
        lasting_target(Module, Inner, Target)
    ;   goal_use(Module, Body, use(Target, _, _))
    ).

%!  watched_target(+Module, ?Body, -Watcher, -Target) is nondet.
%
%   Body calls Target under a `cleanup`, which sees only whether a choice point is left, or
%   under a meta-predicate that may see `anything`, however deep.

watched_target(Module, Body, Watcher, Target) :-
    body_goal(Module, Body, Own:Goal),
    goal_form(Own, Goal, Form),
    (   Form = nested(Parts, _),
        \+ memberchk(part(closure(_), _, _), Parts)
    ->  member(part(exact, Inner, _), Parts),
        Watcher = cleanup,
        lasting_target(Own, Inner, Target)
    ;   Watcher = anything,
        goal_use(Own, Goal, use(Target, exact, _))
    ).
