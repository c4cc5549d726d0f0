:- module(peer_planner,
          [ plan_goal/4,                % +Method, +Answers, +Goal, -Planned
            planned_clauses/2           % +Method, -Clauses
          ]).
:- use_module(popper).
:- use_module(relations).
:- use_module(steps).
:- use_module(warren).
:- autoload(library(apply), [foldl/4, include/3, maplist/3]).
:- autoload(library(occurs), [occurrences_of_var/3]).
:- set_prolog_flag(optimise, true).

/** <module> Apply a peer method to a goal and to every rule that it reaches

The program is in `user` and is assumed pure. Each derived predicate gets a
copy for each calling pattern. A pattern gives every argument a mode: `b` for
bound, `f` for free, or `a` for free where any one value will do.

A method orders steps (see steps.pl) given the set of bound variables and what
is wanted: `all` solutions, each as often as written, or distinct(Set), each
binding of Set at least once. Its plan is a list of steps and of

  - once(Plan): prove Plan once
  - collect(Plan, Row, Rows): list the solutions of Plan, and fail if it has none
  - recall(Row, Rows): go through them
*/

:- dynamic copy_of/2, planned_clause/2.

%!  plan_goal(+Method, +Answers, +Goal, -Planned) is det.
%
%   Method is `warren` or `popper`. Answers is `all` or `first`. Planned shares
%   the variables of Goal and may call the planned_clauses/2. For `first`, its
%   first answer is an answer of Goal.

plan_goal(Method, Answers, Goal, Planned) :-
    wanted(Answers, Wanted),
    number_variables(Goal),
    (   predicate_kind(Goal, rules)
    ->  call_copy(Goal, Method, 0, Wanted, Planned)
    ;   plan_body(Goal, Method-query, 0, Wanted, Planned)
    ),
    forget_numbers(Goal).

wanted(all, all).
wanted(first, distinct(0)).

%!  planned_clauses(+Method, -Clauses:list) is det.
%
%   The clauses and directives that Method has made so far, ready to print.

planned_clauses(Method, Clauses) :-
    findall(Clause,
            ( copy_of(Name, Method),
              planned_clause(Name, Clause)
            ),
            Clauses).

plan_body(Body, Method-Head, Bound, Wanted, Planned) :-
    body_steps(Body, Head, Bound, Steps),
    method_plan(Method, Steps, Bound, Wanted, Plan),
    conjunction(Plan, Method-Head, Bound, Wanted, Planned).

method_plan(warren, Steps, Bound, Wanted, Plan) :-
    warren_plan(Steps, Bound, Wanted, Plan).
method_plan(popper, Steps, Bound, Wanted, Plan) :-
    popper_plan(Steps, Bound, Wanted, Plan).

conjunction([], _, _, _, true).
conjunction([Item|Plan], Context, Bound, Wanted, Body) :-
    item_goal(Item, Plan, Context, Bound, Bound1, Wanted, Goal),
    (   Plan == []
    ->  Body = Goal
    ;   Body = (Goal, Rest),
        conjunction(Plan, Context, Bound1, Wanted, Rest)
    ).

item_goal(once(Plan), _, Context, Bound, Bound, _, (Body -> true)) :-
    conjunction(Plan, Context, Bound, distinct(0), Body).
item_goal(collect(Plan, Row, Rows), _, Context, Bound, Bound, Wanted, Goal) :-
    term_variables(Plan, Variables),
    foldl(add_used, Plan, 0, Used),
    Free is Used /\ \ Bound,
    include(in_set(Free), Variables, Values),
    Row =.. [row|Values],
    conjunction(Plan, Context, Bound, Wanted, Body),
    Goal = (findall(Row, Body, Rows), Rows \== []).
item_goal(recall(Row, Rows), _, _, Bound, Bound, _, member(Row, Rows)).
item_goal(step(Kind, Variables, _, Goal), Later, Context, Bound, Bound1, Wanted, Final) :-
    Bound1 is Bound \/ Variables,
    (   Bound1 =:= Bound,
        Wanted \== all,
        Kind = relation(_, _, Source),
        Source \== open_table
    ->  Final = (Planned -> true)
    ;   Final = Planned
    ),
    (   ( Kind = relation(_, _, facts) ; Kind = test(builtin) )
    ->  Planned = Goal
    ;   also_wanted(Wanted, Later, Wanted1),
        inner_goal(Goal, Context, Bound, Wanted1, Planned)
    ).

also_wanted(all, _, all).
also_wanted(distinct(Set0), Plan, distinct(Set)) :-
    foldl(add_used, Plan, Set0, Set).

add_used(step(_, Variables, _, _), Set0, Set) :-
    Set is Set0 \/ Variables.
add_used(once(Plan), Set0, Set) :-
    foldl(add_used, Plan, Set0, Set).
add_used(collect(Plan, _, _), Set0, Set) :-
    foldl(add_used, Plan, Set0, Set).
add_used(recall(_, _), Set, Set).

inner_goal(\+ Goal, Context, Bound, _, \+ Planned) :-
    !,
    plan_body(Goal, Context, Bound, distinct(0), Inner),
    (   Inner = (Once -> True),
        True == true
    ->  Planned = Once
    ;   Planned = Inner
    ).
inner_goal(once(Goal), Context, Bound, Wanted, (Planned -> true)) :-
    unseen(Goal, Bound, Wanted),
    !,
    plan_body(Goal, Context, Bound, distinct(0), Planned).
inner_goal(forall(Each, Test), Context, Bound, _, \+ Planned) :-
    !,
    plan_body((Each, \+ Test), Context, Bound, distinct(0), Planned).
inner_goal(aggregate_all(Spec, Goal, Result), Context, Bound, _, Planned) :-
    aggregated(Spec, Wanted),
    !,
    Planned = aggregate_all(Spec, Inner, Result),
    plan_body(Goal, Context, Bound, Wanted, Inner).
inner_goal((Left ; Right), Context, Bound, Wanted, (NewLeft ; NewRight)) :-
    !,
    (   Left = (If -> Then)
    ->  variable_set(If, Set),
        Bound1 is Bound \/ Set,
        plan_body(Then, Context, Bound1, Wanted, NewThen),
        NewLeft = (If -> NewThen)
    ;   plan_body(Left, Context, Bound, Wanted, Planned),
        NewLeft = (Planned, true)       % A bare (Goal -> true) would cut off Right.
    ),
    plan_body(Right, Context, Bound, Wanted, NewRight).
inner_goal(Goal, Method-_, Bound, Wanted, Planned) :-
    predicate_kind(Goal, rules),
    !,
    call_copy(Goal, Method, Bound, Wanted, Planned).
inner_goal(Goal, _, _, _, Goal).

% Nothing outside Goal can tell which of its solutions came first.
unseen(Goal, Bound, Wanted) :-
    variable_set(Goal, Variables),
    (   Wanted = distinct(Set)
    ->  Variables /\ Set /\ \ Bound =:= 0
    ;   Variables /\ \ Bound =:= 0
    ).

aggregated(count, all).
aggregated(sum(_), all).
aggregated(max(Term), distinct(Set)) :-
    variable_set(Term, Set).
aggregated(min(Term), distinct(Set)) :-
    variable_set(Term, Set).
aggregated(set(Term), distinct(Set)) :-
    variable_set(Term, Set).

call_copy(Goal, Method, Bound, Wanted, Call) :-
    Goal =.. [Name|Arguments],
    functor(Goal, Name, Arity),
    repeats(Goal, Wanted, Repeats, Set),
    maplist(argument_mode(Goal, Bound, Set), Arguments, Modes),
    atomic_list_concat([Method, ' ', Name, ' ', Repeats, ' '|Modes], Copy),
    (   copy_of(Copy, Method)
    ->  true
    ;   assertz(copy_of(Copy, Method)),
        make_copy(Name/Arity, Copy, Method, Repeats, Modes)
    ),
    Call =.. [Copy|Arguments].

% A table drops repeats itself. Callers share it, so it keeps every argument.
repeats(Goal, _, distinct, -1) :-
    predicate_property(user:Goal, tabled),
    !.
repeats(_, all, all, -1) :-
    !.
repeats(_, distinct(Set), distinct, Set).

argument_mode(Goal, Bound, Wanted, Argument, Mode) :-
    variable_set(Argument, Set),
    (   Set /\ \ Bound =:= 0
    ->  Mode = b
    ;   var(Argument),
        Set /\ Wanted =:= 0,
        occurrences_of_var(Argument, Goal, 1)
    ->  Mode = a
    ;   Mode = f
    ).

make_copy(Name/Arity, Copy, Method, Repeats, Modes) :-
    functor(Head, Name, Arity),
    (   predicate_property(user:Head, tabled)
    ->  assertz(planned_clause(Copy, (:- table(Copy/Arity))))
    ;   true
    ),
    forall(clause(user:Head, Body),
           copy_clause((Head :- Body), Copy, Method, Repeats, Modes)).

copy_clause((Head :- Body), Copy, Method, Repeats, Modes) :-
    number_variables(Head-Body),
    Head =.. [_|Arguments],
    mode_set(Modes, Arguments, b, Bound),
    (   Repeats == all
    ->  Wanted = all
    ;   mode_set(Modes, Arguments, f, Free),
        Wanted = distinct(Free)
    ),
    plan_body(Body, Method-Head, Bound, Wanted, Planned),
    forget_numbers(Head-Body),
    NewHead =.. [Copy|Arguments],
    assertz(planned_clause(Copy, (NewHead :- Planned))).

mode_set([], [], _, 0).
mode_set([Mode|Modes], [Argument|Arguments], Wanted, Set) :-
    mode_set(Modes, Arguments, Wanted, Rest),
    (   Mode == Wanted
    ->  variable_set(Argument, Own),
        Set is Rest \/ Own
    ;   Set = Rest
    ).
