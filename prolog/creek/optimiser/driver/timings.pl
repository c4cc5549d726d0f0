:- module(creek_timings,
          [ plan_timing/5,              % +Interpreter, +Case, +Plan, +Limit, -Timing
            timing/7,                   % +Interpreter, +Case, +Plan, +Code, +Slots, +Limit, -Timing
            faster/2                    % +Timing, +Other
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module('../analysis/effects', [reaches_tabling/2]).
:- use_module('../analysis/moves', [problem_data/3]).
:- use_module('../backend/interpreter', [compile_slots/2]).
:- use_module('../ir/goals', [conjunction/2]).
:- use_module('../ir/plans', [plan_code/3]).
:- use_module('../ir/sites', [site_data/3]).
:- use_module('../learning/situations', [pattern_guard/3]).
:- use_module('../limits', [share/2]).
:- use_module('../ordering/costs', [code_seconds/4]).

/** <module> Timing a plan on the instances of a case */

%!  faster(+Timing, +Other) is semidet.

faster(seconds(_, _), beyond(_)).
faster(seconds(New, _), seconds(Old, _)) :-
    share(noise, Noise),
    New < (1 - Noise) * Old.

%!  plan_timing(+Interpreter, +Case:dict, +Plan, +Limit, -Timing) is det.

plan_timing(Interpreter, Case, Plan, Limit, Timing) :-
    _{site:Site, pattern:Pattern} :< Case,
    site_data(inputs, Site, Inputs),
    pattern_guard(Inputs, Pattern, Tests),
    conjunction(Tests, Guard),
    plan_code(Plan, Code, Slots),
    timing(Interpreter, Case, Plan, (Guard, Code), Slots, Limit, Timing).

%!  timing(+Interpreter, +Case:dict, +Plan, +Code, +Slots, +Limit, -Timing) is det.

timing(Interpreter, Case, plan(Problem, _, _, _), Skeleton, Holes, Limit, Timing) :-
    _{site:Site, instances:Instances} :< Case,
    site_data(module, Site, Module),
    site_data(inputs, Site, Variables),
    site_data(goals, Site, Goals),
    problem_data(context, Problem, Given),
    ( Given == choice -> Context = some ; Context = Given ),
    ( member(Goal, Goals), reaches_tabling(Module, Goal) -> Tabling = true ; Tabling = false ),
    copy_term(Variables-Skeleton-Holes, Inputs-Code-Slots),
    compile_slots(Interpreter, Slots),
    code_seconds(bench(Context, Tabling, Inputs, Instances), Module:Code, Limit, Timing).
