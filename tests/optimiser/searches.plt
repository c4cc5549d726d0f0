:- use_module(library(lists), [member/2, nth1/3]).
:- use_module('../../prolog/creek/optimiser/runtime/measures', [total_worth/5, unequal_fronts/4]).
:- use_module('../../prolog/creek/optimiser/search/clauses', [search_term/3]).
:- use_module('../../prolog/creek/optimiser/search/ends', [nearness_feature/3]).
:- use_module('../../prolog/creek/optimiser/search/features', [candidate_features/5]).
:- use_module('../../prolog/creek/optimiser/search/histories', [observed_history/5]).
:- use_module('../../prolog/creek/optimiser/search/lessons',
              [decisions/4, last_call/3, solution/5, teaching_control/3]).
:- use_module('../../prolog/creek/optimiser/search/memory', [call_part/3, installed/3]).
:- use_module('../../prolog/creek/optimiser/search/roles', [observed_roles/3]).
:- use_module('../../prolog/creek/optimiser/search/shapes', [phase/2, search_shape/2]).
:- use_module('../../prolog/creek/optimiser/search/stored', [noted_search/2]).
:- use_module('../../prolog/creek/optimiser/source/loader', [load_program/1]).
:- use_module('../../prolog/creek/optimiser/source/settings', [use_settings/1]).
:- use_module('../../prolog/creek/optimiser/trials', [trial/2]).

load_searches :-
    load_program('tests/optimiser/searches_program.pl'),
    use_settings([first]).

learnable(Goal) :-
    phase(Goal, Indicator),
    search_shape(user:Indicator, Shape),
    observed_roles(Shape, [Goal], _).

% Weight is that of the operands' distance, so a negative one misleads.
runner(Goal, Given, Table, Weight, Names) :-
    ( Given = way(_, _) -> Way = Given ; Way = way(Given, none) ),
    phase(Goal, Indicator),
    once(search_shape(user:Indicator, Shape)),
    observed_roles(Shape, [Goal], Roles),
    Roles = [Phase-_],
    findall([part(1, (-)/2, Pair), part(2, (-)/2, Pair)],
            member(Pair, [next(Phase, 1), given(Phase, 2)]),
            [As, Bs]),
    ( Phase == wander/4 -> nth1(2, As, Y), Feature = value(Y) ; Feature = distance(As, Bs) ),
    installed(Shape, control(Roles, Way, Table, scorer([Feature], [Weight], [])), Names).

% Each of Lessons is LastCall-Decisions, with each step judged by searching on from it.
probed(Goals, Shape, Control, Lessons) :-
    Goals = [First|_],
    phase(First, Indicator),
    once(search_shape(user:Indicator, Shape)),
    observed_roles(Shape, Goals, Roles),
    teaching_control(Shape, Roles, Control),
    installed(Shape, Control, Names),
    search_term(control(Roles, way(depth_first, none), none, none), Names, Search),
    findall(End-Decisions,
            ( member(Goal, Goals),
              solution(Search, Names, user:Goal, 400_000, Solution),
              decisions(Solution, Names, probe(Search, 20_000), Decisions),
              last_call(Solution, Names, End)
            ),
            Lessons).

:- meta_predicate inferences(0, -).

inferences(Goal, Count) :-
    statistics(inferences, Before),
    ( Goal -> true ; true ),
    statistics(inferences, After),
    Count is After - Before.

:- begin_tests(searches, [setup(load_searches)]).

test(finds_the_choice,
     forall(member(Goal, [route(0-0, 1-1, 4, _), shortest(0-0, 1-1, _), maze(0-0, 1-1, _)]))) :-
    once(learnable(Goal)).
test(stays_as_written,
     [ forall(member(Goal, [ committed(0-0, 1-1, _), traced(0-0, 1-1, 4), marked(0-0, 1-1),
                             caught(0-0, 1-1, _), deepening(0-0, 1-1, _), printed(0-0, 1-1),
                             told(0-0, 1-1, 4, [])
                           ])),
       fail
     ]) :-
    learnable(Goal).
test(sorts_the_arguments, Roles == [walk/4-[state, fixed, counter, open]]) :-
    once(search_shape(user:route/4, Shape)),
    observed_roles(Shape, [route(0-0, 1-1, 4, _)], Roles).
test(every_way_follows_the_scores,
     [ forall(member(Way, [ depth_first, discrepancies(20), restarts(150), best_first(49),
                            way(best_first(49), gains(1)), way(depth_first, at_most(200))
                          ]))
     ]) :-
    Goal = route(0-0, (-20)-(-20), 40, _),
    runner(Goal, Way, none, 100, Names),
    trial(20_000, call_part(Names, top, [Goal])),
    trial(20_000, user:Goal).
test(deepening_gives_a_shortest_answer, Length == 7) :-
    Goal = shortest(0-0, (-3)-4, Steps),
    runner(Goal, depth_first, calls, -100, Names),
    once(call_part(Names, top, [Goal])),
    length(Steps, Length).
test(deepening_rules_a_depth_out_despite_a_list_of_visited_states, Length == 15) :-
    Goal = maze(0-0, (-7)-(-7), Path),
    runner(Goal, best_first(49), calls, 100, Names),
    trial(200_000, call_part(Names, top, [Goal])),
    length(Path, Length).
test(histories_in_which_the_same_holds_are_one, Length == 9) :-
    search_shape(user:lit/3, Shape),
    observed_roles(Shape, [lit([a], 3, _)], Roles),
    installed(Shape, control(Roles, way(layers, none), calls, scorer([], [], [])), Names),
    trial(300_000, call_part(Names, top, [lit([i, h, g, f, e, d, c, b, a], 12, History)])),
    aggregate_all(count, sub_term(do(_, _), History), Length),
    !.
test(a_history_that_is_looked_at_is_its_own_state, Observed == [lit/3]) :-
    findall(Top,
            ( member(Goal, [lit([a], 3, _), recalled(a, _)]),
              phase(Goal, Top),
              search_shape(user:Top, Shape),
              observed_roles(Shape, [Goal], Roles),
              observed_history(Shape, Roles, holds, _, _)
            ),
            Observed).
test(the_search_reads_the_facts_as_they_are_now,
     [cleanup(retractall(user:wall(_))), Length == 5]) :-
    Goal = maze(0-0, 2-0, Path),
    runner(Goal, best_first(49), calls, 100, Names),
    assertz(user:wall(1-0)),
    once(call_part(Names, top, [Goal])),
    length(Path, Length).
test(what_was_ruled_out_is_forgotten_once_the_caller_has_had_a_turn,
     [cleanup(retractall(user:wall(_))), Lengths == [0, 3]]) :-
    Goal = twice(0-0, 2-0, Path),
    runner(Goal, best_first(49), calls, 100, Names),
    assertz(user:wall(1-0)),
    findall(Length,
            ( call_part(Names, top, [Goal]), retractall(user:wall(_)), length(Path, Length) ),
            Lengths).
test(a_goal_that_only_a_fact_holds_is_learned_from_the_samples, true(Near < Far)) :-
    probed([gathered([1, 5], _), gathered([4, 2], _), gathered([3, 3], _)],
           Shape, Control, Lessons),
    Lessons = [_-Decisions|_],
    candidate_features(Shape, Control, Decisions, Lessons, Features),
    memberchk(count(total_worth, [_, constant(Table), constant(Default)]), Features),
    total_worth([0, 1], Table, Default, 0, Near),
    total_worth([0, 3], Table, Default, 0, Far).
test(samples_that_end_unalike_show_no_goal, fail) :-
    findall(go([End])-[decision(_, go([Start]), [], []), decision(_, go([Next]), [], [])],
            member(Start-Next-End, [a-b-c, d-e-f, g-h-i]),
            Lessons),
    nearness_feature(Lessons, next(go/1, 1), _).
test(a_pile_is_right_from_the_bottom_up, Count == 4) :-
    unequal_fronts(piles([a, b, c], [[d], [e, f]]), piles([e, a, c], [[b, d], [f, e]]), 0, Count).
test(a_rule_in_a_dynamic_predicate_runs_as_written,
     [cleanup(retractall(user:wall(_))), Learned == Written]) :-
    Goal = maze(0-0, (-1)-1, _),
    runner(Goal, best_first(49), calls, 100, Names),
    assertz(user:(wall(Square) :- print(Square), fail)),
    with_output_to(string(Written), findnsols(2, Goal, user:Goal, _)),
    with_output_to(string(Learned), findnsols(2, Goal, call_part(Names, top, [Goal]), _)).
test(a_branch_that_the_written_search_never_reaches_does_no_harm,
     [forall(member(Danger, [error, loop])), Steps == [1-0, 2-0, 3-0]]) :-
    runner(risky(none, _), depth_first, none, 100, Names),
    once(call_part(Names, top, [risky(Danger, Steps)])).
test(the_written_search_gets_its_share) :-
    Goal = route(0-0, 9-8, 8, _),
    runner(Goal, discrepancies(1), none, -100, Names),
    inferences(user:Goal, Written),
    inferences(\+ call_part(Names, top, [Goal]), Learned),
    Learned > Written,
    Learned < 2.5 * Written + 200_000.
test(the_learned_search_goes_on_after_its_head_start) :-
    Goal = route(0-0, (-4000)-(-4000), 8000, Steps),
    runner(Goal, best_first(2), states, 100, Names),
    inferences(trial(500_000_000, call_part(Names, top, [Goal])), Count),
    Count > 800_000,
    is_list(Steps),
    length(Steps, 8000).
test(a_note_names_only_measures, fail) :-
    noted_search("stored(user:p/1, [], control([], way(depth_first, none), none, \c
                  scorer([count(halt, [])], [1], [])))", _).

:- end_tests(searches).
