:- module(creek_orders,
          [ ordered_case/4              % +Interpreter, +Chooser, +SiteAndGroup, -Case
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, include/3]).
:- use_module(library(lists), [list_to_set/2, member/2]).
:- use_module('../analysis/moves', [problem_data/3]).
:- use_module('../backend/interpreter', [drop_interpreter/1]).
:- use_module('../cache', [memo/3]).
:- use_module('../ir/plans', [clause_order_plan/5]).
:- use_module('../ir/sites', [site_data/3]).
:- use_module('../ir/versions', [choice_assumptions/3, site_as_written//2]).
:- use_module('../learning/teachers', [best_goal_order/6, cheapest_clause_order/6]).
:- use_module('../limits', [threshold/2]).
:- use_module('../ordering/greedy', [greedy_order/4]).
:- use_module('../profile/rows', [instance_rows/3]).
:- use_module('../source/settings', [setting/1]).
:- use_module(cases, [tuning_interpreter/3]).
:- use_module(planner, [finished_draft/3, long_search/1, ordered_draft/5, unmeasured/4]).
:- use_module(strategies, [default_strategy/1, strategy_goal_order/4]).
:- use_module(timings, [faster/2, plan_timing/5, timing/7]).

/** <module> The first plan of a case: the fastest of a few orders */

%!  ordered_case(+Interpreter, +Chooser, +SiteAndGroup:pair, -Case:dict) is semidet.
%
%   Chooser is `teacher`, which searches, or `ranker`.

ordered_case(Interpreter, Chooser, Site-group(Pattern, Calls, Instances), Case) :-
    drop_interpreter(Interpreter),
    Whole = _{site:Site, pattern:Pattern, calls:Calls, instances:Instances},
    findall(Site-Candidate, candidate(Interpreter, Chooser, Whole, Candidate), Candidates),
    threshold(timing_inferences, Most),
    ( Chooser == teacher -> Limit = Most ; Limit is Most // 20 ),
    foldl(faster_order(Interpreter, Whole), Candidates, none-Limit, Found-_),
    (   Found = best(draft(Favourite, _, _), beyond(_)),
        Instances = [_, _|_],
        Share is Limit // 30,
        include(light_instance(Interpreter, Whole, Favourite, Share), Instances, [Light|Others])
    ->  % A few calls with very many answers must not keep the rest from a plan.
        put_dict(instances, Whole, [Light|Others], Blank),
        foldl(faster_order(Interpreter, Blank), Candidates, none-Limit, best(Best, Timing)-_)
    ;   Blank = Whole,
        Found = best(Best, Timing)
    ),
    Best = draft(Plan, Order, Rewrites),
    ( Timing = seconds(_, Used) -> Enough is min(Limit, max(Limit // 10, 20 * Used))
    ; Enough = 1000 ),
    phrase(site_as_written(Site, Code), Slots),
    memo(baseline_interpreter, Baseline, tuning_interpreter(written, [], Baseline)),
    drop_interpreter(Baseline),
    timing(Baseline, Blank, Plan, Code, Slots, Enough, Written),
    put_dict(_{plan:Plan, order:Order, rewrites:Rewrites, planned:Timing, written:Written}, Blank,
             Case).

light_instance(Interpreter, Case, Plan, Inferences, Instance) :-
    plan_timing(Interpreter, Case.put(instances, [Instance]), Plan, Inferences, seconds(_, _)).

candidate(Interpreter, _, Blank, draft(Plan, Order, [])) :-
    _{site:Site, pattern:Pattern, instances:Instances} :< Blank,
    site_data(context, Site, choice),
    !,
    choice_assumptions(Site, Pattern, Assumptions),
    cheapest_clause_order(time, Interpreter, Site, Instances, [], found(Order, _, _)),
    clause_order_plan(Site, Pattern, Order, Assumptions, Plan).
candidate(Interpreter, Chooser, Blank, Draft) :-
    _{site:Site, pattern:Pattern, instances:Instances} :< Blank,
    ( Shape = reshaped ; setting(sealed_contexts), Shape = restored ),
    ordered_draft(Site, Pattern, Shape, likely_order(Interpreter, Chooser, Instances), Ordered),
    (   Ordered = draft(plan(Problem, _, _, _), _, _),
        long_search(Problem)
    ->  % Its passes decide whether an order ends at all, so it is timed with them.
        finished_draft(unmeasured, Ordered, Draft)
    ;   Draft = Ordered
    ).

likely_order(Interpreter, Chooser, Instances, Problem, Order) :-
    default_strategy(Strategy),
    strategy_goal_order(Strategy, Problem, Instances, Ranked),
    instance_rows(Problem, Instances, Rows),
    problem_data(length, Problem, Length),
    threshold(searched_goals, Longest),
    (   long_search(Problem)
    ->  greedy_order(scored(most_linked), Problem, Rows, Found)
    ;   Chooser == teacher,
        Length =< Longest
    ->  ( Length =< 8 -> Width = 100 ; Width = 10 ),
        best_goal_order(measure(Interpreter, time), Problem, Rows, [],
                        effort(Width, 200, 1_500_000),
                        found(Found, _, _))
    ;   Found = Ranked
    ),
    list_to_set([Found, Ranked], Orders),
    member(Order, Orders).

faster_order(Interpreter, Blank, Site-Candidate, Best0-Limit0, Best-Limit) :-
    arg(1, Candidate, Plan),
    get_dict(site, Blank, Site),
    plan_timing(Interpreter, Blank, Plan, Limit0, Timing),
    (   ( Best0 == none ; Best0 = best(_, Before), faster(Timing, Before) )
    ->  Best = best(Candidate, Timing),
        ( Timing = seconds(_, Used) -> Limit is min(Limit0, 10 * Used + 10_000) ; Limit = Limit0 )
    ;   Best-Limit = Best0-Limit0
    ).

