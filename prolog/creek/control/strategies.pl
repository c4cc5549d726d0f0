:- module(creek_strategies,
          [ strategy_shadow/3,          % +Strategy, +Options, -Shadow
            strategy_order/5,           % +Strategy, +Site, +Pattern, +Instances, -Order
            strategy_goal_order/4,      % +Strategy, +Problem, +Instances, -Order
            strategy_code/7,            % +Strategy, +Rewrites, +Shadow, +Site, ...
            situation_key/3,            % +Site, +Values, -Key
            labels_many_inputs/1,       % +Site
            default_strategy/1          % -Strategy
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3, member/2, numlist/3]).
:- use_module(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- autoload('../bridge', [ask_python/3]).
:- use_module('../analysis/moves').
:- use_module('../analysis/sites').
:- use_module('../analysis/versions').
:- use_module('../program/memo').
:- use_module('../program/settings').
:- use_module('../rewrite/inline').
:- use_module('../rewrite/passes').
:- autoload('../rewrite/view_budget', [with_own_views/4]).
:- use_module(heuristics).
:- use_module(known_plans).
:- use_module(plans).
:- use_module(ranker).
:- use_module(shadow).
:- use_module(situations).
:- use_module(trials).

/** <module> The ways to choose an order at run time

    heuristic(Name)           see heuristics.pl
    ranker(Scorer, Table)     see ranker.pl; clauses are ordered by Table
    network(Model, Name)      one of the paper's networks, in Python
    table(Table)              as taught if Table has the situation, else as written

A Table is a trie from situation_key/3 to an order. Whatever a strategy wishes,
the order that runs is one that moves.pl allows.
*/

%!  default_strategy(-Strategy) is det.
%
%   The shipped ranker, which needs neither training nor Python.

default_strategy(ranker(Scorer, Table)) :-
    shipped_weights(Weights),
    ranker_scorer(Weights, Scorer),
    trie_new(Table).

%!  strategy_shadow(+Strategy, +Options:list, -Shadow) is det.
%
%   Shadow follows Strategy. Options are those of new_shadow/2, and one of:
%
%     - reshaping: unfold goals before ordering them
%     - rewriting(Plans): use the cheap rewrites too, and the known Plans (see
%       known_plans.pl) with their views

strategy_shadow(Strategy, Options, Shadow) :-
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
    new_shadow([planner(strategy_code(Strategy, Rewrites))|All], Shadow).

:- public settled/4.

settled(Plans, Site, Pattern, Wider) :-
    (   labels_many_inputs(Site)
    ->  findall(any, member(_, Pattern), Wider)
    ;   known_plan(Plans, Site, Pattern, _),
        \+ memberchk(any, Pattern),
        Wider = Pattern
    ).

%!  labels_many_inputs(+Site) is semidet.
%
%   Site has too many calling patterns to plan for each, and would gain little by it,
%   since the plan for any call looks ahead to the values that are given.

labels_many_inputs(Site) :-
    site_data(inputs, Site, Inputs),
    length(Inputs, Count),
    Count >= 8,
    \+ site_data(context, Site, choice),
    findall(any, member(_, Inputs), Pattern),
    site_id(Site, Id),
    memo_true(labels(Id),
              ( reshaped(Site, Pattern, Problem, _),
                any_order(Problem),
                only_choices_and_inequalities(Problem)
              )).

orders_any_goals(heuristic(_)).
orders_any_goals(ranker(_, _)).

%!  strategy_code(+Strategy, +Rewrites, +Shadow, +Site, +Situation, +Values, -Code) is det.
%
%   The planner of a shadow. Rewrites is `none`, `reshaping` or all(Plans).

strategy_code(Strategy, _, Shadow, Site, situation(Pattern, _), Values, Code) :-
    site_data(context, Site, choice),
    !,
    strategy_order(Strategy, Site, Pattern, [Values], Order),
    clause_order_code(Shadow, Site, Order, Code).
strategy_code(Strategy, Rewrites, Shadow, Site, situation(Pattern, _), Values, Code) :-
    (   Rewrites = all(Plans),
        known_plan(Plans, Site, Pattern, Known),
        replayed(Known, Site, Pattern, Plan)
    ->  true
    ;   Rewrites = all(_),
        \+ orders_any_goals(Strategy),
        labels_many_inputs(Site)
    ->  default_strategy(Ranker),
        new_plan(Ranker, Rewrites, Site, Pattern, Values, Plan)
    ;   new_plan(Strategy, Rewrites, Site, Pattern, Values, Plan)
    ),
    plan_code(Plan, Code, Pieces),
    fill_pieces(Shadow, Pieces).

new_plan(Strategy, Rewrites, Site, Pattern, Values, Plan) :-
    (   Rewrites \== none,
        orders_any_goals(Strategy)
    ->  reshaped(Site, Pattern, Problem, _)
    ;   site_problem(Site, Pattern, Problem)
    ),
    strategy_goal_order(Strategy, Problem, [Values], Order),
    order_plan(Problem, Order, Ordered),
    ( Rewrites = all(_) -> unmeasured_passes(Problem, Passes) ; Passes = [] ),
    foldl(apply_pass, Passes, Ordered, Plan).

replayed(known(Wish, Paying, Instances), Site, Pattern, Plan) :-
    \+ setting(marked_only),
    reshaped(Site, Pattern, Problem, _),
    written_order(Problem, Written),
    is_list(Wish),
    msort(Wish, Written),
    legal_order(Problem, Wish, Order),
    order_plan(Problem, Order, Ordered),
    (   ( Instances == [] ; long_search(Problem) )
    ->  Viewed = Ordered
    ;   with_own_views(Order, Instances, Ordered, Viewed)
    ),
    unmeasured_passes(Problem, Cheap),
    append(Cheap, Paying, Wanted),
    findall(Pass, ( finishing_pass(Pass), memberchk(Pass, Wanted) ), Passes),
    foldl(apply_pass, Passes, Viewed, Plan).

%!  strategy_order(+Strategy, +Site, +Pattern, +Instances:list, -Order:list) is det.
%
%   Order is what Strategy makes of the written goals, or the clauses, of Site.

strategy_order(Strategy, Site, Pattern, Instances, Order) :-
    (   site_data(context, Site, choice)
    ->  Instances = [Values|_],
        (   clauses_may_move(Site, Pattern)
        ->  wish(Strategy, Site, Values, Order)
        ;   wish(heuristic(written), Site, Values, Order)
        )
    ;   site_problem(Site, Pattern, Problem),
        strategy_goal_order(Strategy, Problem, Instances, Order)
    ).

%!  strategy_goal_order(+Strategy, +Problem, +Instances:list, -Order:list) is det.

strategy_goal_order(heuristic(Name), Problem, Instances, Order) :-
    !,
    instance_rows(Problem, Instances, Rows),
    heuristic_order(Name, Problem, Rows, Order).
strategy_goal_order(ranker(Scorer, _), Problem, Instances, Order) :-
    !,
    instance_rows(Problem, Instances, Rows),
    ranked_order(Scorer, Problem, Rows, Order).
strategy_goal_order(Strategy, Problem, [Values|_], Order) :-
    problem_data(site, Problem, Site),
    wish(Strategy, Site, Values, Wish),
    legal_order(Problem, Wish, Order).

% Whatever comes back, Wish is a permutation.
wish(Strategy, Site, Values, Wish) :-
    site_options(Site, Count),
    numlist(1, Count, Written),
    (   suggested(Strategy, Site, Values, Written, Suggested),
        is_list(Suggested),
        msort(Suggested, Written)
    ->  Wish = Suggested
    ;   Wish = Written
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

%!  situation_key(+Site, +Values:list, -Key:atom) is det.

situation_key(Site, Values, Key) :-
    describe_situation(Site, Values, Situation),
    _{site:Label, goals:Goals} :< Situation,
    stable_key(Label, Goals, Key).
