:- module(creek_timings,
          [ plan_timing/5,              % +Shadow, +Case, +Plan, +Limit, -Timing
            timing/7,                   % +Shadow, +Case, +Plan, +Code, +Pieces, +Limit, -Timing
            faster/2                    % +Timing, +Other
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module('../analysis/call_graph').
:- use_module('../analysis/moves').
:- use_module('../analysis/sites').
:- use_module('../control/plans').
:- use_module('../control/shadow').
:- use_module('../control/situations').
:- use_module('../program/goals').
:- use_module(stopwatch).

/** <module> Timing a plan on the instances of a case */

%!  faster(+Timing, +Other) is semidet.

faster(seconds(_, _), beyond(_)).
faster(seconds(New, _), seconds(Old, _)) :-
    New < 0.95 * Old.

%!  plan_timing(+Shadow, +Case:dict, +Plan, +Limit, -Timing) is det.

plan_timing(Shadow, Case, Plan, Limit, Timing) :-
    _{site:Site, pattern:Pattern} :< Case,
    site_data(inputs, Site, Inputs),
    pattern_guard(Inputs, Pattern, Tests),
    conjunction(Tests, Guard),
    plan_code(Plan, Code, Pieces),
    timing(Shadow, Case, Plan, (Guard, Code), Pieces, Limit, Timing).

%!  timing(+Shadow, +Case:dict, +Plan, +Code, +Pieces, +Limit, -Timing) is det.

timing(Shadow, Case, plan(Problem, _, _, _), Skeleton, Holes, Limit, Timing) :-
    _{site:Site, instances:Instances} :< Case,
    site_data(module, Site, Module),
    site_data(inputs, Site, Variables),
    site_data(goals, Site, Goals),
    problem_data(context, Problem, Given),
    ( Given == choice -> Context = some ; Context = Given ),
    ( member(Goal, Goals), reaches_tabling(Module, Goal) -> Tabling = true ; Tabling = false ),
    copy_term(Variables-Skeleton-Holes, Inputs-Code-Pieces),
    fill_pieces(Shadow, Pieces),
    code_seconds(bench(Context, Tabling, Inputs, Instances), Module:Code, Limit, Timing).
