:- module(creek_plans,
          [ order_plan/3,               % +Problem, +Order, -Plan
            plan_code/3,                % +Plan, -Code, -Slots
            plan_assumptions/2,         % +Plan, -Assumptions
            order_code/4,               % +Interpreter, +Problem, +Order, -Code
            trial_code/4,               % +Interpreter, +Problem, +Goal, -Code
            clause_order_plan/5,        % +Site, +Pattern, +Order, +Assumptions, -Plan
            clause_order_code/4         % +Interpreter, +Site, +Order, -Code
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/5, include/3, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2, reverse/2, selectchk/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../analysis/flags', [total/1]).
:- use_module('../analysis/moves', [ordered_steps/3, problem_data/3, site_problem/3]).
:- use_module('../backend/interpreter', [compile_slots/2]).
:- use_module(contexts, [in_order/2]).
:- use_module(goals, [conjunction/2, variables_outside/3, variables_within/3]).
:- use_module(sites, [site_data/3]).
:- use_module(skeletons, [goal_skeletons//4]).
:- use_module(versions, [clause_order_call//3]).

/** <module> From an order to code

A plan is plan(Problem, Actions, Slots, Assumptions). An action is
action(Goal, Code, Before, After, Flags): Before and After have Variable-Type
for its variables, and Code is a skeleton whose holes are among Slots. The
passes in ../rewrite turn plans into plans. An action that one of them has
built, other than a view, has the Goal `built`. Slots may hold wrapper(Inner, Code, Own):
the plan's code is then Code, with the actions as Inner and the further slots Own.
*/

%!  order_plan(+Problem, +Order:list, -Plan) is semidet.

order_plan(Problem, Order, plan(Problem, Actions, Slots, Assumptions)) :-
    ordered_steps(Problem, Order, Steps),
    problem_data(context, Problem, Resolved),
    problem_data(site, Problem, Site),
    site_data(context, Site, Given),
    ( memberchk(Resolved, [ordered, caught]) -> in_order(Given, Context) ; Context = Resolved ),
    reverse(Steps, Backwards),
    foldl(callee_context(Context), Backwards, Reversed, total, _),
    reverse(Reversed, Contexts),
    maplist(arg(1), Steps, Goals),
    phrase(goal_skeletons(Site, Goals, Contexts, Codes), Slots),
    maplist(action, Steps, Codes, Actions),
    findall(Assumption,
            ( member(step(_, _, _, Flags), Steps), member(assumes(Assumption), Flags) ),
            Assumptions).

% Any answer of a goal will do only if all that follows it ends.
callee_context(Context, step(_, _, _, Flags), Called, After, Before) :-
    ( total(Flags) -> Before = After ; Before = partial ),
    (   Context == set
    ->  Called = bag
    ;   Context-After == some-partial
    ->  in_order(some, Called)
    ;   Called = Context
    ).

action(step(Goal, TypesBefore, TypesAfter, Flags), Code,
       action(Goal, Code, Before, After, Flags)) :-
    term_variables(Goal, Variables),
    pairs_keys_values(Before, Variables, TypesBefore),
    pairs_keys_values(After, Variables, TypesAfter).

%!  plan_code(+Plan, -Code, -Slots:list) is det.
%
%   Slots are those whose holes are still in Code.

plan_code(plan(Problem, Actions, Wrapped, Assumed), Code, Slots) :-
    selectchk(wrapper(Hole, Outer, Own), Wrapped, Others),
    !,
    plan_code(plan(Problem, Actions, Others, Assumed), Inner, InnerSlots),
    term_variables(Outer-Own, All),
    variables_outside(All, Hole, Shared),
    copy_term(Shared-Hole-Outer-Own, Shared-Inner-Code-OwnSlots),
    append(InnerSlots, OwnSlots, Slots).
plan_code(plan(_, Actions, All, _), Code, Slots) :-
    maplist(arg(2), Actions, Codes),
    conjunction(Codes, Code),
    maplist(slot_holes, All, Holes),
    reverse(Holes, Outermost),
    findall(Marks, ( numbervars(Code, 0, _), maplist(marked, Outermost, Marks) ), [Reversed]),
    reverse(Reversed, Used),
    foldl(used_slot, Used, All, Slots, []).

slot_holes(Slot, Hole-Inner) :-
    arg(1, Slot, Hole),
    (   ( Slot = meta(_, Inner, _) ; Slot = runtime(_, Inner) ; Slot = reading(_, Inner, _) )
    ->  true
    ;   Inner = []
    ).

marked(Hole-Inner, Used) :-
    (   nonvar(Hole)
    ->  Used = true,
        numbervars(Inner, 0, _)
    ;   Used = false
    ).

used_slot(true, Slot) -->
    [Slot].
used_slot(false, _) -->
    [].

%!  plan_assumptions(+Plan, -Assumptions:ordset) is det.

plan_assumptions(plan(_, _, _, All), Assumptions) :-
    sort(All, Assumptions).

%!  order_code(+Interpreter, +Problem, +Order:list, -Code) is semidet.

order_code(Interpreter, Problem, Order, Code) :-
    order_plan(Problem, Order, Plan),
    plan_code(Plan, Code, Slots),
    compile_slots(Interpreter, Slots).

%!  trial_code(+Interpreter, +Problem, +Goal, -Code) is det.
%
%   Code finds all the answers of one Goal of Problem, wherever it is placed.

trial_code(Interpreter, Problem, Goal, Code) :-
    problem_data(context, Problem, Context),
    problem_data(site, Problem, site(Module, Goals, Inputs, Outputs, _, Marked, Origin)),
    ( memberchk(Context, [set, some]) -> Called = bag ; Called = Context ),
    shared_variables(Goals, Goal, Shared),
    Site = site(Module, [Goal], Shared-Inputs, Outputs, Called, Marked, Origin),
    phrase(goal_skeletons(Site, [Goal], [Called], [Code]), Slots),
    compile_slots(Interpreter, Slots).

shared_variables(Goals, Goal, Shared) :-
    include(\==(Goal), Goals, Others),
    variables_within(Goal, Others, Shared).

%!  clause_order_plan(+Site, +Pattern, +Order:list, +Assumptions, -Plan) is det.

clause_order_plan(Site, Pattern, Order, Assumptions,
                  plan(Problem, [Action], Slots, Assumptions)) :-
    site_problem(Site, Pattern, Problem),
    phrase(clause_order_call(Site, Order, Code), Slots),
    Action = action(built, Code, [], [], [fixed]).

%!  clause_order_code(+Interpreter, +Site, +Order:list, -Code) is det.

clause_order_code(Interpreter, Site, Order, Code) :-
    phrase(clause_order_call(Site, Order, Code), Slots),
    compile_slots(Interpreter, Slots).
