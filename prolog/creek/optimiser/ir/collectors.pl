:- module(creek_collectors,
          [ collected_body/5            % +Module, ?Goal, -Body, -NewGoal, -Call
          ]).
:- set_module(base(system)).
:- use_module(bodies, [control_parts/4, plain_body/2]).
:- use_module(goals, [goal_form/3, quantified/3]).

/** <module> The bodies in findall/3 and its like that can be a clause of their own */

%!  collected_body(+Module, ?Goal, -Body, -NewGoal, -Call) is semidet.
%
%   NewGoal is Goal with Call in the place of Body.

collected_body(Module, Goal, Body, NewGoal, Call) :-
    goal_form(Module, Goal, nested(_, _)),
    collects(Goal, Body, NewGoal, Call),
    control_parts(Body, _, _, _),
    plain_body(Module, Body),
    !.

collects(findall(Answer, Goal, List), Goal, findall(Answer, Call, List), Call).
collects(findall(Answer, Goal, List, Tail), Goal, findall(Answer, Call, List, Tail), Call).
collects(aggregate_all(Kind, Goal, Result), Goal, aggregate_all(Kind, Call, Result), Call).
collects(setof(Answer, Grouped, Set), Goal, setof(Answer, New, Set), Call) :-
    regrouped(Grouped, Goal, New, Call).
collects(bagof(Answer, Grouped, Bag), Goal, bagof(Answer, New, Bag), Call) :-
    regrouped(Grouped, Goal, New, Call).

regrouped(Grouped, Goal, New, Call) :-
    quantified(Grouped, Bound, Goal),
    ( Bound == [] -> New = Call ; New = Bound^Call ).
