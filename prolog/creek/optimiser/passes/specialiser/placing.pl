:- module(creek_placing,
          [ placed/4,                   % +From, +To, ?Body, -Placed
            runs_in_place/1,            % +Role
            direct_goal/3               % +Module, +Call, -Goal
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3]).
:- use_module('../../ir/bodies', [control_parts/4, plain_body/2]).
:- use_module('../../ir/goals',
              [closure_goal/3, conjunction/2, cuts/1, goal_form/3, variables_outside/3]).
:- use_module('../../ir/predicates', [definition/3]).

/** <module> Moving goals into another clause, where they must mean the same

    ?- placed(apply, user, ( G, lists:append(A, B, C), helper(C) ), Body).
    Body = (call(apply:G), append(A, B, C), apply:helper(C)).
*/

%!  runs_in_place(+Role) is semidet.
%
%   An argument with Role (see goal_form/3) is a goal of which only the answers show. What
%   runs under catch/3 stays there, since a new predicate would not know that.

runs_in_place(Role) :-
    \+ memberchk(Role, [data, template, closure(_), grouped(_), caught, exact]).

%!  placed(+From, +To, ?Body, -Placed) is det.
%
%   Placed does in the module To what Body does in From. It has no variable for a goal,
%   so no binding can give it a cut or an else.

placed(From, To, Body, Placed) :-
    (   ( \+ callable(Body) ; Body = Module:_, \+ atom(Module) )
    ->  ( From == To -> Placed = call(Body) ; Placed = call(From:Body) )
    ;   Body = Module:Inner
    ->  placed(Module, To, Inner, Placed)
    ;   control_parts(Body, Parts, Placed, NewParts)
    ->  maplist(placed(From, To), Parts, NewParts)
    ;   ( From == To ; Body == ! ; means_the_same(From, To, Body) )
    ->  Placed = Body
    ;   Placed = From:Body
    ).

% A name that is still to be autoloaded in To would stop the program from defining it there.
means_the_same(From, To, Goal) :-
    definition(From, Goal, Definition),
    Definition \== undefined,
    definition(To, Goal, Definition),
    (   Definition = library(Library)
    ->  \+ predicate_property(Library:Goal, transparent),
        ( module_property(Library, class(system)) -> true ; current_predicate(_, To:Goal) )
    ;   Definition \= open(_)
    ).

%!  direct_goal(+Module, +Call, -Goal) is semidet.
%
%   Goal does the work of the meta-call Call, whose goal or closure is in plain sight.

direct_goal(Module, Call, Goal) :-
    goal_form(Module, Call, Form),
    Form = nested(_, _),
    opened(Module, Call, Body),
    placed(Module, Module, Body, Placed),
    % As the left side of `;`, a bare if-then would get an else.
    ( ( Placed = (_ -> _) ; Placed = (_ *-> _) ) -> Goal = (Placed ; fail) ; Goal = Placed ).

opened(Module, Call, Goal) :-
    compound_name_arguments(Call, call, [Closure|Arguments]),
    !,
    (   Arguments == []
    ->  Goal = Closure
    ;   extended(Closure, Arguments, Goal)
    ),
    plain_body(Module, Goal),
    \+ cuts(Goal).
opened(Module, once(Goal), (Goal -> true)) :-
    plain_body(Module, Goal).
opened(Module, ignore(Goal), (Goal -> true ; true)) :-
    plain_body(Module, Goal).
opened(Module, not(Goal), \+ Goal) :-
    plain_body(Module, Goal).
opened(Module, forall(Condition, Action), \+ (Condition, \+ Action)) :-
    plain_body(Module, (Condition, Action)).
opened(Module, phrase(Rule, List), Goal) :-
    opened(Module, phrase(Rule, List, []), Goal).
opened(Module, phrase(Rule, List, Rest), Body) :-
    extended(Rule, [List, Rest], Goal),
    plain_body(Module, Goal),
    exclude(starts_as_list, [List, Rest], Unsure),
    maplist(list_check, Unsure, Checks),
    append(Checks, [Goal], Goals),
    conjunction(Goals, Body).

extended(Closure, Arguments, Goal) :-
    length(Arguments, Count),
    closure_goal(Closure, Count, Goal),
    variables_outside(Goal, Closure, Arguments).

starts_as_list(Term) :-
    ( Term == [] ; subsumes_term([_|_], Term) ),
    !.

list_check(Term, ( ( var(Term) ; Term = [_|_] ; Term == [] ) -> true ; throw(Error) )) :-
    Error = error(type_error(list, Term), _).
