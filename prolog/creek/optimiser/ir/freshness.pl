:- module(creek_freshness,
          [ map_with_fresh//5           % :Step, +Module, ?Seen, ?Body, -New
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [include/3]).
:- use_module(library(occurs), [occurrences_of_var/3]).
:- use_module(goals, [conjuncts/2, goal_form/3, occurs_in/2, variables_outside/3]).

/** <module> Replacing goals, knowing which of their variables nothing else can reach

    ( X > 0 -> Out = [X|Rest] ; Out = Rest ), positives(Xs, Rest)

A variable is _fresh_ at a goal if it is unbound, has no constraint, and is in no term that
anything will look at before the goal ends. So the goal may bind it as late as it likes.
If `Out` is fresh above, then so is `Rest` in the call.
*/

:- meta_predicate map_with_fresh(5, +, ?, ?, -, ?, ?).

%!  map_with_fresh(:Step, +Module, ?Seen, ?Body, -New)// is det.
%
%   New is Body with each plain goal replaced where call(Step, Place, Goal, Replacement)//
%   succeeds. Seen has the variables that are not fresh on entry. Place is
%   place(Module, Fresh, Next, Compiled): Fresh has the goal's fresh variables, Next is `!` if
%   only its first answer is used, and Compiled is `false` within the argument of a meta-call.

map_with_fresh(Step, Module, Seen, Body, New) -->
    walk(Body, New, walk(Step, Module, true), true-[], Seen, _).

% Later is Next-Others: the goal that follows, and whatever else may run after it.
walk(Goal, New, Walk, Later, Seen0, Seen) -->
    { Walk = walk(Step, Module, Compiled),
      goal_form(Module, Goal, Form)
    },
    (   { Form = and(A, B) }
    ->  { conjuncts(B, [Next|_]), New = (NewA, NewB) },
        walk(A, NewA, Walk, Next-(B-Later), Seen0, Seen1),
        walk(B, NewB, Walk, Later, Seen1, Seen)
    ;   { Form = in(Other, Inner), Goal = _:_ }
    ->  { New = Other:Mapped },
        walk(Inner, Mapped, walk(Step, Other, Compiled), Later, Seen0, Seen)
    ;   { subsumes_term((var(X) -> \+ attvar(X) ; _), Goal),
          Goal = (var(Tested) -> _ ; _),
          var(Tested),
          variables_outside(Tested, Seen0, [_])
        }
    ->  { New-Seen = true-Seen0 }       % The guard of another pass.
    ;   { Form = nested(Parts, New) }
    ->  nested(Parts, Goal, Walk, Later, Seen0, Seen)
    ;   { variables_outside(Goal, Seen0, Fresh), Later = Next-_ },
        (   { Form \== variable },
            call(Step, place(Module, Fresh, Next, Compiled), Goal, Replacement)
        ->  { New = Replacement }
        ;   { New = Goal }
        ),
        { seen_after(Form, Goal, Fresh, Later, Reached), Seen = Reached-Seen0 }
    ).

seen_after(Form, Goal, Fresh, Later, Reached) :-
    (   Form == library(system),
        compound(Goal),
        compound_name_arity(Goal, Name, 1),
        memberchk(Name, [var, nonvar, attvar, atomic])
    ->  Reached = []
    ;   hidden_binding(Goal, Fresh, Later, Bound)
    ->  Reached = Bound
    ;   Reached = Goal
    ).

hidden_binding(Goal, Fresh, Later, Bound) :-
    subsumes_term(_ = _, Goal),
    arg(_, Goal, Bound),
    occurs_in(Fresh, Bound),
    occurrences_of_var(Bound, Goal-Later, 1),
    !.

nested([part(branch, A, NewA), part(branch, B, NewB)], _, Walk, Later, Seen0, SeenA-SeenB) -->
    !,
    walk(A, NewA, Walk, Later, Seen0, SeenA),
    walk(B, NewB, Walk, Later, Seen0, SeenB).
nested([part(Role, If, NewIf), part(branch, Then, NewThen)|Rest], _, Walk, Later, Seen0,
       SeenThen-SeenElse) -->
    !,
    { Role == committed -> Next = ! ; Next = true },
    walk(If, NewIf, Walk, Next-(Then-Later), Seen0, Seen1),
    walk(Then, NewThen, Walk, Later, Seen1, SeenThen),
    (   { Rest = [part(_, Else, NewElse)] }
    ->  walk(Else, NewElse, Walk, Later, Seen0, SeenElse)
    ;   { SeenElse = [] }
    ).
nested([part(_, Inner, New)], \+ _, Walk, _, Seen, Seen) -->
    !,
    walk(Inner, New, Walk, !-[], Seen, _).
nested(Parts, Goal, walk(Step, Module, _), Later, Seen0, Goal-Seen0) -->
    { include(has_role(data), Parts, Data) },
    arguments(Parts, walk(Step, Module, false), Goal-Later, Data-Seen0).

has_role(Role, part(Role, _, _)).

% A cleanup may look at the terms of its goal at any time.
arguments([], _, _, _) -->
    [].
arguments([part(Role, Argument, New)|Parts], Walk, Later, Seen) -->
    (   { atom(Role), \+ memberchk(Role, [data, template, exact]) }
    ->  walk(Argument, New, Walk, true-Later, Seen, _)
    ;   { New = Argument }
    ),
    (   { Role == template }
    ->  arguments(Parts, Walk, Later, Seen)
    ;   arguments(Parts, Walk, Later, Argument-Seen)
    ).
