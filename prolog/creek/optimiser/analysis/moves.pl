:- module(creek_moves,
          [ site_problem/3,             % +Site, +Pattern, -Problem
            problem_data/3,             % ?Field, +Problem, -Value
            problem_goal/3,             % +Problem, ?Number, -Goal
            start/2,                    % +Problem, -Point
            next_move/5,                % +Problem, +Point, ?Number, -Step, -Next
            point_done/2,               % +Point, -Mask
            ordered_steps/3,            % +Problem, +Order, -Steps
            written_order/2,            % +Problem, -Order
            any_order/1,                % +Problem
            immovable/3                 % +Problem, ?Number, -Why
          ]).
:- set_module(base(system)).
:- use_module(library(record)).
:- use_module(library(apply),
              [foldl/4, foldl/5, foldl/6, include/3, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3, numlist/3]).
:- use_module('../ir/goals', [occurs_in/2, variables_outside/3]).
:- use_module('../ir/sites', [recursive_goal/2, site_data/3, site_variables/2]).
:- use_module(behaviour, [goal_behaviour/5]).
:- use_module(call_graph, [mutates_terms/0]).
:- use_module(effects, [reaches_tabling/2]).
:- use_module(flags, [at_most_once/2, total/1]).
:- use_module(sharing, [builds_term/6, escaping_places/5]).
:- use_module(termination, [flat/1]).
:- use_module(types, [ground_type/1, meet/3, subtype/2]).

/** <module> Which goal of a site may run next

This is the one place that decides what may move. The teacher, the OMI and the
emitter only choose among the moves that next_move/5 offers, and the earliest
goal still to run is always among them.

A goal is _early_ if it runs before one that was written ahead of it. An early
goal must be a relation that ends without an error in its new calling pattern,
and must leave the goals that it passes as they need to be. If it may have
several answers it changes the order of the site's answers, which the context
must allow.
*/

%!  problem_data(?Field, +Problem, -Value) is nondet.
%
%   `context` is that of the site, with `test`, `collected` and `tabled` resolved.
%   `variables` is a term of all its variables, the inputs first, and `types` has their
%   types on entry. `places` has those of each goal's variables.

:- record problem(site, context, variables, types, goals, masks, module, length, places).

%   Goals are numbered from 1, and goal N is bit N of a mask. Each is goal(Goal,
%   Places, Types, Flags, Needs, Why): its variables' places in Variables, their
%   types and its flags where it is written, the mask of goals that it can never
%   pass, and why it is a fence itself, or `no`.

%!  site_problem(+Site, +Pattern:list, -Problem) is det.
%
%   Pattern has a type for each input of Site.

site_problem(Site, Pattern, Problem) :-
    Problem = problem(Site, Context, Variables, Types, Goals, Masks, Module, Length, PlaceLists),
    site_data(goals, Site, Written),
    site_data(inputs, Site, Inputs),
    term_variables(Inputs-Written, List),
    Variables =.. [v|List],
    variables_outside(List, Inputs, Locals),
    findall(free, member(_, Locals), Free),
    append(Pattern, Free, TypeList),
    Types =.. [types|TypeList],
    findall(Places, goal_places(List, Written, Places), [PlaceLists]),
    site_data(module, Site, Module),
    foldl(written_goal(Module), Written, PlaceLists, Judged, state(Types, []), state(Final, _)),
    resolved_context(Site, Pattern, Judged, List, Final, Context),
    fenced(Judged, Site, Context, 1, fences(0, none, no), GoalList),
    Goals =.. [goals|GoalList],
    length(GoalList, Length),
    mask(GoalList, has_flag([partial]), Partial),
    mask(GoalList, has_flag([needs_free(_), strict, unordered]), Delicate),
    mask(GoalList, stays_behind(Site), Behind),
    mask(GoalList, has_flag([many, key(_, _)]), Branching),
    escaping_places(Site, Variables, Types, Final, Escaping),
    Masks = masks(Partial, Delicate, Behind, Branching-Escaping).

goal_places(Variables, Goals, PlaceLists) :-
    maplist(term_variables, Goals, PlaceLists),
    length(Variables, Count),
    findall(Place, between(1, Count, Place), Variables).

written_goal(Module, Goal, Places, judged(Goal, Places, Before, Flags, State), State0, State) :-
    run(Module, Goal, Places, State0, Before, _, Flags, State).

run(Module, Goal, Places, state(Types0, Equations0), Before, After, Flags,
    state(Types, Equations)) :-
    types_at(Places, Types0, Before),
    goal_behaviour(Module, Goal, Before, After, Flags),
    (   Before == After
    ->  Types = Types0
    ;   duplicate_term(Types0, Types),
        set_types(Places, After, Types),
        maplist(equated(Types), Equations0)
    ),
    (   Goal = (_ = _),
        \+ maplist(ground_type, After)
    ->  Equations = [Goal-Places|Equations0]
    ;   Equations = Equations0
    ).

equated(Types, Equation-Places) :-
    types_at(Places, Types, Before),
    goal_behaviour(system, Equation, Before, After, _),
    set_types(Places, After, Types).

types_at([], _, []).
types_at([Place|Places], Types, [Type|Rest]) :-
    arg(Place, Types, Type),
    types_at(Places, Types, Rest).

set_types([], [], _).
set_types([Place|Places], [Type|Rest], Types) :-
    setarg(Place, Types, Type),
    set_types(Places, Rest, Types).

resolved_context(Site, Pattern, Judged, Variables, Final, Context) :-
    site_data(context, Site, Given),
    site_data(inputs, Site, Inputs),
    site_variables(Site, Visible),
    (   Given == test
    ->  ( Visible == Inputs, maplist(ground_type, Pattern) -> Context = some ; Context = ordered )
    ;   Given = collected(Wanted, Free)
    ->  (   forall(( nth1(Place, Variables, Variable), occurs_in(Visible, Variable) ),
                   (   nth1(Place, Pattern, Entry), ground_type(Entry)
                   ;   arg(Place, Final, Type), subtype(Type, Wanted)
                   ))
        ->  Context = Free
        ;   Context = ordered
        )
    ;   Given == (tabled)
    ->  (   (   memberchk(free, Pattern)
            ;   forall(member(judged(_, _, _, Flags, _), Judged), total(Flags))
            )
        ->  Context = set
        ;   Context = some
        )
    ;   memberchk(Given, [listed, sealed])
    ->  Context = ordered
    ;   Given = caught(_)
    ->  Context = caught
    ;   Context = Given
    ).

% Constraints move only among themselves, and only if labelling settles them
% all: otherwise their order could show in what is left of them.
fenced([], _, _, _, _, []).
fenced([Judged|Later], Site, Context, Number, fences(Needs0, Kind0, Held0), [Goal|Goals]) :-
    Judged = judged(Written, Places, Types, Flags, _),
    Earlier is (1 << Number) - 2,
    ( memberchk(constraint, Flags) -> Kind = constraint ; Kind = plain ),
    (   (   Held0 == yes
        ;   memberchk(holds, Flags)
        ;   Kind == constraint, Kind0 \== Kind, \+ settled([Judged|Later], [])
        )
    ->  Held = yes,
        Why = waiting_goals
    ;   Held = no,
        ( fence(Judged, Site, Context, Found) -> Why = Found ; Why = no )
    ),
    ( ( Why \== no ; Kind \== Kind0 ) -> Needs = Earlier ; Needs = Needs0 ),
    ( Why == no -> Passed = Needs ; Passed is Earlier \/ (1 << Number) ),
    Goal = goal(Written, Places, Types, Flags, Needs, Why),
    Next is Number + 1,
    fenced(Later, Site, Context, Next, fences(Passed, Kind, Held), Goals).

settled([judged(_, Places, _, _, state(Types, _))|Later], Earlier) :-
    append(Places, Earlier, All),
    (   Later = [judged(_, _, _, Flags, _)|_],
        memberchk(constraint, Flags)
    ->  settled(Later, All)
    ;   types_at(All, Types, Final),
        maplist(ground_type, Final)
    ).

fence(judged(_, _, _, Flags, _), _, _, unknown) :-
    memberchk(fixed, Flags).
fence(judged(_, _, _, Flags, _), _, _, instantiation) :-
    memberchk(sensitive, Flags).
fence(judged(_, Places, _, _, state(Types, _)), _, _, assignment) :-
    mutates_terms,
    types_at(Places, Types, After),
    \+ forall(member(Type, After), subtype(Type, atomic)).
fence(judged(_, _, _, Flags, _), _, caught, caught_error) :-
    memberchk(partial, Flags).
fence(judged(Goal, _, _, _, _), Site, _, tabling) :-
    site_data(module, Site, Module),
    recursive_goal(Site, Goal),
    reaches_tabling(Module, Goal),
    \+ flat_site(Site).

% A recursive call that ends as written might not end through the new plans.
stays_behind(Site, goal(Goal, _, _, _, _, _)) :-
    recursive_goal(Site, Goal),
    \+ flat_site(Site).

flat_site(Site) :-
    site_data(origin, Site, origin(Predicate, _, _, _)),
    flat(Predicate).

has_flag(Wanted, goal(_, _, _, Flags, _, _)) :-
    member(Flag, Wanted),
    \+ \+ memberchk(Flag, Flags),
    !.

mask(Goals, Test, Mask) :-
    foldl(mask_bit(Test), Goals, 2-0, _-Mask).

mask_bit(Test, Goal, Bit-Mask0, Next-Mask) :-
    Next is Bit << 1,
    ( call(Test, Goal) -> Mask is Mask0 \/ Bit ; Mask = Mask0 ).

%!  problem_goal(+Problem, ?Number, -Goal) is nondet.

problem_goal(Problem, Number, Goal) :-
    problem_goals(Problem, Goals),
    arg(Number, Goals, goal(Goal, _, _, _, _, _)).

%!  immovable(+Problem, ?Number, -Why) is nondet.
%
%   Goal Number passes no other, and no other passes it.

immovable(Problem, Number, Why) :-
    problem_goals(Problem, Goals),
    arg(Number, Goals, goal(_, _, _, _, _, Why)),
    Why \== no.

%!  any_order(+Problem) is semidet.
%
%   Nothing can see the order of the answers, and no order can make a loop.

any_order(Problem) :-
    may_change_order(Problem, 0).

may_change_order(Problem, Done) :-
    problem_site(Problem, Site),
    problem_context(Problem, Context),
    problem_masks(Problem, masks(Partial, _, _, _)),
    (   ( Context == bag ; Context == set )
    ->  true
    ;   ( Context == some ; site_data(marked, Site, true) )
    ->  Partial /\ \Done =:= 0
    ).

%!  start(+Problem, -Point) is det.

start(Problem, point(0, state(Types, []))) :-
    problem_types(Problem, Types).

%!  point_done(+Point, -Mask:integer) is det.

point_done(point(Done, _), Done).

%!  next_move(+Problem, +Point, ?Number, -Step, -Next) is nondet.
%
%   Goal Number may run at Point. Step is step(Goal, Before, After, Flags),
%   with the types of its variables and its flags there. Those include all
%   that the move assumes, and `fixed` if the goal is a fence.

next_move(Problem, point(Done0, State0), Number, step(Goal, Before, After, Flags),
          point(Done, State)) :-
    problem_goals(Problem, Goals),
    problem_masks(Problem, masks(_, Delicate, Behind, Branching-Escaping)),
    arg(Number, Goals, goal(Goal, Places, _, Written, Needs, Why)),
    Bit is 1 << Number,
    Done0 /\ Bit =:= 0,
    Needs /\ \Done0 =:= 0,
    Done is Done0 \/ Bit,
    Passed is (Bit - 2) /\ \Done0,
    ( Passed =:= 0 -> true ; Behind /\ Bit =:= 0 ),
    problem_module(Problem, Module),
    run(Module, Goal, Places, State0, Before, After, Own, State),
    (   Passed =:= 0
    ->  ( Why == no -> Extra = [] ; Extra = [fixed] )
    ;   relation(Own, Written, Before),
        \+ ( Passed /\ Branching =\= 0,
             builds_term(Module, Goal, Places, Before, After, Escaping) ),
        (   may_change_order(Problem, Done0)
        ->  Keys = [], Order = free
        ;   at_most_once(Own, Keys), Order = kept
        ),
        Waiting is Passed /\ Delicate,
        undisturbed(Waiting, Goals, Module, Order, State, Relied),
        append(Keys, Relied, Extra)
    ),
    include(assumption, Written, Assumed),
    append([Extra, Assumed, Own], Flags).

assumption(assumes(_)).

relation(Flags, Written, Types) :-
    total(Flags),
    forall(member(needs_free(Place), Flags), memberchk(needs_free(Place), Written)),
    still_free(Written, Types).

still_free(Written, Types) :-
    forall(member(needs_free(Place), Written), nth1(Place, Types, free)).

undisturbed(0, _, _, _, _, []) :-
    !.
undisturbed(Waiting, Goals, Module, Order, State, Relied) :-
    Number is lsb(Waiting),
    arg(Number, Goals, goal(Goal, Places, WrittenTypes, Written, _, _)),
    State = state(Types, _),
    types_at(Places, Types, Now),
    still_free(Written, Now),
    (   maplist(untouched, WrittenTypes, Now)
    ->  Own = []
    ;   \+ ( Order == kept, memberchk(unordered, Written) ),
        (   memberchk(strict, Written)
        ->  maplist(when_reached, WrittenTypes, Now, Then),
            goal_behaviour(Module, Goal, Then, _, Flags),
            total(Flags),
            include(assumption, Flags, Own)
        ;   Own = []
        )
    ),
    Rest is Waiting /\ (Waiting - 1),
    undisturbed(Rest, Goals, Module, Order, State, Others),
    append(Own, Others, Relied).

untouched(Written, Now) :-
    (   Written == free
    ->  Now == free
    ;   ground_type(Written)
    ).

when_reached(Written, Now, Then) :-
    (   Written == free
    ->  Then = Now
    ;   Now == free
    ->  Then = Written
    ;   meet(Written, Now, Then)
    ).

%!  ordered_steps(+Problem, +Order:list, -Steps:list) is semidet.
%
%   Fails if Order is not allowed.

ordered_steps(Problem, Order, Steps) :-
    start(Problem, Point),
    foldl(move(Problem), Order, Steps, Point, _).

move(Problem, Number, Step, Point, Next) :-
    once(next_move(Problem, Point, Number, Step, Next)).

%!  written_order(+Problem, -Order:list) is det.

written_order(Problem, Order) :-
    problem_data(length, Problem, Length),
    numlist(1, Length, Order).
