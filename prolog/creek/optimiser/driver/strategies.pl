:- module(creek_strategies,
          [ strategy_interpreter/3,          % +Strategy, +Options, -Interpreter
            strategy_order/5,           % +Strategy, +Site, +Pattern, +Instances, -Order
            strategy_goal_order/4,      % +Strategy, +Problem, +Instances, -Order
            strategy_code/7,            % +Strategy, +Rewrites, +Interpreter, +Site, ...
            ranking_interpreter/1,      % -Interpreter
            default_strategy/1          % -Strategy
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2, numlist/3]).
:- use_module(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- use_module('../analysis/moves',
              [any_order/1, immovable/3, problem_data/3, site_problem/3, written_order/2]).
:- use_module('../backend/interpreter', [compile_slots/2, new_interpreter/2]).
:- use_module('../cache', [memo/3, memo_true/2, recall/2, remember/2]).
:- use_module('../ir/plans', [clause_order_code/4, plan_code/3]).
:- use_module('../ir/sites', [site_data/3, site_id/2]).
:- use_module('../ir/versions', [clauses_may_move/2]).
:- use_module('../learning/known_plans', [known_plan/4]).
:- use_module('../learning/situations', [describe_situation/3, site_options/2, situation_key/3]).
:- use_module('../limits', [threshold/2]).
:- use_module('../ordering/greedy', [greedy_order/4, heuristic/2, legal_order/3]).
:- use_module('../ordering/ranker', [ranker_scorer/2, shipped_weights/1]).
:- use_module('../passes/passes', [reshaped/5]).
:- use_module('../profile/rows', [instance_rows/3]).
:- use_module('../source/settings', [setting/1]).
:- use_module(planner, [finished_draft/3, long_search/1, ordered_draft/5, unmeasured/4]).
:- autoload('../../bridge', [ask_python/3]).
:- autoload(view_budget, [with_own_views/5]).

/** <module> The ways to choose an order at run time

    heuristic(Name)           see greedy.pl
    ranker(Scorer, Table)     see ranker.pl; clauses are ordered by Table
    network(Model, Name)      one of the paper's networks, in Python
    table(Table)              as taught if Table has the situation, else as written

A Table is a trie from situation_key/3 to an order. Whatever a strategy prefers,
the order that runs is one that moves.pl allows.
*/

%!  default_strategy(-Strategy) is det.
%
%   The shipped ranker, which needs neither training nor Python, unless the user wants no network.

default_strategy(Strategy) :-
    setting(no_network),
    !,
    Strategy = heuristic(fewest_answers).
default_strategy(ranker(Scorer, Table)) :-
    shipped_weights(Weights),
    ranker_scorer(Weights, Scorer),
    trie_new(Table).

%!  strategy_interpreter(+Strategy, +Options:list, -Interpreter) is det.
%
%   Interpreter follows Strategy. Options are those of new_interpreter/2, and one of:
%
%     - reshaping: unfold goals before ordering them
%     - rewriting(Plans): use the cheap rewrites too, and the known Plans (see
%       known_plans.pl) with their views

strategy_interpreter(Strategy, Options, Interpreter) :-
    (   memberchk(rewriting(Known), Options)
    ->  Rewrites = all(Known)
    ;   memberchk(reshaping, Options)
    ->  Rewrites = reshaping
    ;   Rewrites = none
    ),
    findall(Flag, ( member(Flag, Options), atom(Flag) ), Flags),
    findall(Option,
            (   \+ orders_any_goals(Strategy), Option = describing
            ;   Rewrites = all(Known), Option = settling(settled(Known))
            ),
            Own),
    append(Own, Flags, All),
    new_interpreter([planner(strategy_code(Strategy, Rewrites))|All], Interpreter).

:- public settled/4.

settled(Plans, Site, Pattern, Wider) :-
    (   polymorphic(Site, Pattern, General)
    ->  Wider = General
    ;   known_plan(Plans, Site, Pattern, _),
        \+ memberchk(any, Pattern),
        Wider = Pattern
    ).

% A site with many inputs may never stop meeting new patterns. After a few, one plan serves
% all the rest, if it is as free to order its goals.
polymorphic(Site, Pattern, General) :-
    length(Pattern, Inputs),
    threshold(enumerated_inputs, Few),
    Inputs > Few,
    \+ site_data(context, Site, choice),
    site_id(Site, Id),
    ( recall(patterns(Id), Earlier) -> true ; Earlier = [] ),
    sort([Pattern|Earlier], Met),
    length(Met, Count),
    (   Count =< Few
    ->  remember(patterns(Id), Met),
        fail
    ;   findall(any, member(_, Pattern), General),
        memo_true(free_in_any_pattern(Id),
                  ( reshaped(Site, General, Problem, _, _),
                    any_order(Problem),
                    \+ immovable(Problem, _, _)
                  ))
    ).

orders_any_goals(Strategy) :-
    strategy_guide(Strategy, _).

strategy_guide(heuristic(Name), Guide) :-
    heuristic(Name, Guide).
strategy_guide(ranker(Scorer, _), scored(Scorer)).

%!  strategy_code(+Strategy, +Rewrites, +Interpreter, +Site, +Situation, +Values, -Code) is det.
%
%   The planner of an interpreter. Rewrites is `none`, `reshaping` or all(Plans).

strategy_code(Strategy, _, Interpreter, Site, situation(Pattern, _), Values, Code) :-
    site_data(context, Site, choice),
    !,
    strategy_order(Strategy, Site, Pattern, [Values], Order),
    clause_order_code(Interpreter, Site, Order, Code).
strategy_code(Given, Rewrites, Interpreter, Site, situation(Pattern, Described), Values, Code) :-
    (   Rewrites = all(Plans),
        known_plan(Plans, Site, Pattern, Known),
        replayed(Known, Site, Pattern, Draft)
    ->  true
    ;   % The paper's networks have nothing to go on in a plan for any call.
        (   Rewrites = all(_), Described == [], \+ orders_any_goals(Given)
        ->  default_strategy(Strategy)
        ;   Strategy = Given
        ),
        ( Rewrites \== none, orders_any_goals(Strategy) -> Shape = reshaped ; Shape = written ),
        ordered_draft(Site, Pattern, Shape, by_strategy(Strategy, [Values]), Ordered),
        ( Rewrites = all(_) -> finished_draft(unmeasured, Ordered, Draft) ; Draft = Ordered )
    ),
    Draft = draft(Plan, _, _),
    plan_code(Plan, Code, Slots),
    compile_slots(Interpreter, Slots).

by_strategy(Strategy, Instances, Problem, Order) :-
    strategy_goal_order(Strategy, Problem, Instances, Order).

replayed(known(Preference, Paying, Instances), Site, Pattern, Draft) :-
    \+ setting(marked_only),
    ordered_draft(Site, Pattern, reshaped, as_stored(Preference), draft(Ordered, Order, Names)),
    arg(1, Ordered, Problem),
    (   ( Instances == [] ; long_search(Problem) )
    ->  Viewed = Ordered
    ;   ranking_interpreter(Interpreter),
        with_own_views(Interpreter, Order, Instances, Ordered, Viewed)
    ),
    finished_draft(paid(Paying), draft(Viewed, Order, Names), Draft).

as_stored(Preference, Problem, Order) :-
    written_order(Problem, Written),
    is_list(Preference),
    msort(Preference, Written),
    legal_order(Problem, Preference, Order).

paid(Paying, Name, Trust, Before, After) :-
    ( memberchk(Name, Paying) -> true ; unmeasured(Name, Trust, Before, After) ).

%!  ranking_interpreter(-Interpreter) is det.
%
%   Interpreter follows the shipped ranker, and rewrites nothing.

ranking_interpreter(Interpreter) :-
    memo(ranking_interpreter, Interpreter,
         ( default_strategy(Strategy), strategy_interpreter(Strategy, [], Interpreter) )).

%!  strategy_order(+Strategy, +Site, +Pattern, +Instances:list, -Order:list) is det.
%
%   Order is what Strategy makes of the written goals, or the clauses, of Site.

strategy_order(Strategy, Site, Pattern, Instances, Order) :-
    (   site_data(context, Site, choice)
    ->  Instances = [Values|_],
        (   clauses_may_move(Site, Pattern)
        ->  preference(Strategy, Site, Values, Order)
        ;   preference(heuristic(written), Site, Values, Order)
        )
    ;   site_problem(Site, Pattern, Problem),
        strategy_goal_order(Strategy, Problem, Instances, Order)
    ).

%!  strategy_goal_order(+Strategy, +Problem, +Instances:list, -Order:list) is det.

strategy_goal_order(Strategy, Problem, Instances, Order) :-
    (   strategy_guide(Strategy, Guide)
    ->  instance_rows(Problem, Instances, Rows),
        greedy_order(Guide, Problem, Rows, Order)
    ;   Instances = [Values|_],
        problem_data(site, Problem, Site),
        preference(Strategy, Site, Values, Preference),
        legal_order(Problem, Preference, Order)
    ).

% Whatever comes back, Preference is a permutation.
preference(Strategy, Site, Values, Preference) :-
    site_options(Site, Count),
    numlist(1, Count, Written),
    (   suggested(Strategy, Site, Values, Written, Suggested),
        is_list(Suggested),
        msort(Suggested, Written)
    ->  Preference = Suggested
    ;   Preference = Written
    ).

suggested(ranker(_, Table), Site, Values, Written, Order) :-
    suggested(table(Table), Site, Values, Written, Order).
suggested(table(Table), Site, Values, _, Order) :-
    situation_key(Site, Values, Key),
    trie_lookup(Table, Key, Order).
suggested(network(Model, Name), Site, Values, Written, Order) :-
    describe_situation(Site, Values, Situation),
    ask_python('control.priorities', _{model:Model, network:Name, situations:[Situation]},
               [Priorities]),
    pairs_keys_values(Pairs, Priorities, Written),
    sort(1, @>=, Pairs, Ranked),
    pairs_values(Ranked, Order).
