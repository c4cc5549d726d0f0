:- module(creek_teachers,
          [ teacher/2,                  % +Given, -Teacher
            lesson/4,                   % +Teacher, +Interpreter, +Observation, -Lesson
            cheapest_clause_order/6,    % +Unit, +Interpreter, +Site, +Instances, +Seeds, -Found
            best_goal_order/6           % +Measure, +Problem, +Rows, +Seeds, +Effort, -Found
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists),
              [append/3, is_set/1, list_to_set/2, member/2, nth1/3, numlist/3, subtract/3]).
:- use_module('../analysis/effects', [reaches_tabling/2]).
:- use_module('../analysis/moves',
              [problem_data/3, problem_goal/3, site_problem/3, written_order/2]).
:- use_module('../ir/goals', [marked_conjuncts/3]).
:- use_module('../ir/plans', [clause_order_code/4, order_code/4]).
:- use_module('../ir/predicates', [predicate_clauses/2, program_predicate/1]).
:- use_module('../ir/sites', [site_data/3]).
:- use_module('../ir/versions', [clauses_may_move/2]).
:- use_module('../limits', [threshold/2]).
:- use_module('../ordering/costs', [run_cost/6]).
:- use_module('../ordering/greedy', [greedy_order/4, heuristic/2, legal_order/3]).
:- use_module('../ordering/permutations', [best_permutation/5]).
:- use_module('../ordering/ranker', [ranker_scorer/2, shipped_weights/1]).
:- use_module('../ordering/search', [cheapest_order/6]).
:- use_module('../profile/rows', [instance_rows/3, thinned/3]).
:- use_module(situations, [site_options/2]).

/** <module> The selection that a situation should get */

%!  teacher(+Given, -Teacher) is det.
%
%   Teacher is the one that the user has Given, as for gmi_example/2.

teacher(Given, Teacher) :-
    must_be(ground, Given),
    (   Given == search
    ->  Teacher = search(work, creek_teachers:no_rivals)
    ;   Given = heuristic(Name),
        heuristic(Name, _)
    ->  Teacher = Given
    ;   ( is_list(Given) -> Orders = Given ; Orders = [Given] ),
        maplist(check_order, Orders),
        Teacher = orders(Orders)
    ).

:- public no_rivals/2.

no_rivals(_, []).

check_order(Order) :-
    (   Order = order(Indicator, Number, Positions),
        program_predicate(Module:Indicator),
        predicate_clauses(Module:Indicator, Clauses),
        (   Number == 0
        ->  Options = Clauses
        ;   integer(Number),
            nth1(Number, Clauses, clause(_, _, Body, _)),
            marked_conjuncts(Module, Body, Options)
        ),
        length(Options, Count),
        numlist(1, Count, All),
        is_set(Positions),
        subtract(Positions, All, [])
    ->  true
    ;   throw(creek(bad_teacher(Order)))
    ).

%!  lesson(+Teacher, +Interpreter, +Observation, -Lesson) is det.
%
%   Lesson is lesson(Observation, Order, Cost, Exact). Cost is for all the calls
%   observed, or `unknown`. Interpreter counts resolutions. The Teacher is one of:
%
%     - search(Unit, Rivals): the cheapest in Unit. call(Rivals, Observation,
%       Orders) gives further orders to beat.
%     - heuristic(Name)
%     - orders(Given): Given has order(Name/Arity, Clause, Positions), the
%       preferred order of that clause's goals, or of the clauses if Clause is 0.

lesson(Teacher, Interpreter, Observation, lesson(Observation, Order, Cost, Exact)) :-
    Observation = observation(Site, situation(Pattern, _), Calls, Instances),
    (   site_data(context, Site, choice)
    ->  clause_order(Teacher, Interpreter, Observation, Found)
    ;   site_problem(Site, Pattern, Problem),
        instance_rows(Problem, Instances, Rows),
        goal_order(Teacher, Interpreter, Observation, Problem, Rows, Found)
    ),
    Found = found(Order, Sampled, Searched),
    length(Instances, Count),
    ( number(Sampled) -> Cost is Sampled * Calls / Count ; Cost = unknown ),
    ( Count =:= Calls -> Exact = Searched ; Exact = false ).

goal_order(heuristic(Name), _, _, Problem, Rows, found(Order, unknown, false)) :-
    heuristic(Name, Guide),
    greedy_order(Guide, Problem, Rows, Order).
goal_order(orders(Given), _, observation(Site, _, _, _), Problem, _,
           found(Order, unknown, false)) :-
    written_order(Problem, Written),
    given_order(Given, Site, Written, Preference),
    legal_order(Problem, Preference, Order).
goal_order(search(Unit, Rivals), Interpreter, Observation, Problem, Rows, Found) :-
    call(Rivals, Observation, Seeds),
    problem_data(length, Problem, Length),
    (   threshold(exact_goals, Longest),
        Length =< Longest
    ->  Effort = effort(1000, 4000, 20_000_000)
    ;   Effort = effort(5, 100, 2_000_000)
    ),
    best_goal_order(measure(Interpreter, Unit), Problem, Rows, Seeds, Effort, Found).

%!  best_goal_order(+Measure, +Problem, +Rows, +Seeds:list, +Effort, -Found) is det.
%
%   As cheapest_order/6 in any context. The ranker gives the first order to beat.

best_goal_order(Measure, Problem, Rows, Given, Effort, Found) :-
    shipped_weights(Weights),
    ranker_scorer(Weights, Scorer),
    greedy_order(scored(Scorer), Problem, Rows, Ranked),
    problem_data(length, Problem, Length),
    threshold(searched_goals, Longest),
    ( Length > Longest -> MostBound = Ranked ; greedy_order(most_bound, Problem, Rows, MostBound) ),
    written_order(Problem, Written),
    append([Ranked|Given], [MostBound, Written], All),
    list_to_set(All, Seeds),
    problem_data(module, Problem, Module),
    (   problem_goal(Problem, _, Goal),
        reaches_tabling(Module, Goal)
    ->  thinned(4, Rows, Few),
        best_permutation(legal_order(Problem), order_cost(Measure, Problem, Few), Seeds, 0, Found)
    ;   problem_data(context, Problem, some)
    ->  Tries is min(150, 6000 // Length),
        best_permutation(legal_order(Problem), order_cost(Measure, Problem, Rows), Seeds, Tries,
                         Found)
    ;   cheapest_order(Measure, Problem, Rows, Seeds, Effort, Found)
    ).

order_cost(measure(Interpreter, Unit), Problem, Rows, Order, Bound, Cost) :-
    order_code(Interpreter, Problem, Order, Code),
    problem_data(module, Problem, Module),
    problem_data(variables, Problem, Row),
    problem_data(context, Problem, Context),
    run_cost(Unit, Context, Module:Code, Row-Rows, Bound, Cost).

clause_order(Teacher, Interpreter, Observation, Found) :-
    Observation = observation(Site, situation(Pattern, _), _, Instances),
    site_options(Site, Count),
    numlist(1, Count, Written),
    (   \+ clauses_may_move(Site, Pattern)
    ->  Found = found(Written, unknown, true)
    ;   Teacher = search(Unit, Rivals)
    ->  call(Rivals, Observation, Seeds),
        cheapest_clause_order(Unit, Interpreter, Site, Instances, Seeds, Found)
    ;   Teacher = orders(Given)
    ->  given_order(Given, Site, Written, Order),
        Found = found(Order, unknown, false)
    ;   Found = found(Written, unknown, false)
    ).

%!  cheapest_clause_order(+Unit, +Interpreter, +Site, +Instances, +Seeds, -Found) is det.
%
%   Found is the order of clauses that gets to a first answer most cheaply.

cheapest_clause_order(Unit, Interpreter, Site, Instances, Seeds, Found) :-
    site_options(Site, Count),
    numlist(1, Count, Written),
    best_permutation(=, clause_cost(Unit, Interpreter, Site, Instances), [Written|Seeds], 120,
                     Found).

clause_cost(Unit, Interpreter, Site, Instances, Order, Bound, Cost) :-
    clause_order_code(Interpreter, Site, Order, Code),
    site_data(module, Site, Module),
    site_data(inputs, Site, Inputs),
    run_cost(Unit, some, Module:Code, Inputs-Instances, Bound, Cost).

% Positions count the goals of the whole body, and a site may be a part of it.
given_order(Given, Site, Written, Preference) :-
    site_data(origin, Site, origin(Predicate, Number, _, _)),
    (   Predicate = _:Indicator,
        memberchk(order(Indicator, Number, Positions), Given),
        offset(Site, Predicate, Number, Offset)
    ->  findall(Own,
                ( member(Position, Positions), Own is Position - Offset, memberchk(Own, Written) ),
                Named),
        subtract(Written, Named, Others),
        append(Named, Others, Preference)
    ;   Preference = Written
    ).

offset(_, _, 0, 0) :-
    !.
offset(Site, Predicate, Number, Offset) :-
    predicate_clauses(Predicate, Clauses),
    nth1(Number, Clauses, clause(_, _, Body, _)),
    site_data(module, Site, Module),
    site_data(goals, Site, Goals),
    marked_conjuncts(Module, Body, All),
    length(Goals, Length),
    length(Part, Length),
    append(Before, Rest, All),
    append(Part, _, Rest),
    Part =@= Goals,
    !,
    length(Before, Offset).

:- multifile prolog:message//1.

prolog:message(creek(bad_teacher(Given))) -->
    [ '~q is neither a teacher nor an order for a clause of the program'-[Given] ].
