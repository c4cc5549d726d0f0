:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../../prolog/creek/optimiser/analysis/moves', [site_problem/3]).
:- use_module('../../prolog/creek/optimiser/ordering/greedy', [legal_order/3]).
:- use_module('../../prolog/creek/optimiser/ir/skeletons', [query_skeleton//5]).
:- use_module('../../prolog/creek/optimiser/limits', [threshold/2]).
:- use_module('../../prolog/creek/optimiser/source/loader', [load_program/1]).
:- use_module('../../prolog/creek/optimiser/source/settings', [use_settings/1]).

:- begin_tests(moves, [setup(load_program('tests/optimiser/moves_program.pl'))]).

% The order that Body gets in Context when Preference is preferred.
order(Context, Body, Given, Preference, Order) :-
    use_settings([]),
    pairs_keys_values(Given, Inputs, Pattern),
    phrase(query_skeleton(user, Body, Inputs, Context, _), Slots),
    memberchk(site(_, Site), Slots),
    site_problem(Site, Pattern, Problem),
    legal_order(Problem, Preference, Order).

test(all_answers_may_come_in_any_order, Order == [2, 1]) :-
    order(bag, (n(X), e(X, _)), [], [2, 1], Order).
test(a_generator_keeps_its_place_where_order_is_seen, Order == [1, 2]) :-
    order(ordered, (n(X), e(X, _)), [], [2, 1], Order).
test(a_test_moves_up_where_order_is_seen, Order == [1, 3, 2]) :-
    order(ordered, (n(X), n(_), X > 1), [], [3, 1, 2], Order).
test(a_lookup_that_repeats_is_no_test, Order == [1, 2, 3]) :-
    order(ordered, (n(X), n(_), twice(X)), [], [3, 1, 2], Order).
test(a_goal_that_may_loop_runs_later_if_all_answers_are_wanted, Order == [2, 1]) :-
    order(bag, (cyclic(a, Y), n(Y)), [], [2, 1], Order).
test(but_not_if_one_is_enough, Order == [1, 2]) :-
    order(some, (cyclic(a, Y), n(Y)), [], [2, 1], Order).
test(a_goal_that_may_loop_never_runs_earlier, Order == [1, 2]) :-
    order(bag, (n(Y), cyclic(Y, _)), [], [2, 1], Order).
test(a_walk_of_acyclic_data_may, Order == [2, 1]) :-
    order(bag, (n(Y), path(_, Y)), [], [2, 1], Order).
test(a_list_recursion_ends_on_a_list, Orders == [[2, 1], [1, 2]]) :-
    findall(Order,
            ( member(Type, [list(any), any]),
              order(bag, (n(N), size(L, N)), [L-Type], [2, 1], Order) ),
            Orders).
test(a_division_waits_for_its_guard, Order == [1, 2, 3]) :-
    order(bag, (n(X), X =\= 0, 6 // X > 1), [], [1, 3, 2], Order).
test(floats_may_overflow, Order == [1, 2]) :-
    order(bag, (n(_), X * X > 1), [X-number], [2, 1], Order).
test(a_test_does_not_pass_an_error_that_is_caught, Orders == [[1, 3, 2], [1, 2, 3]]) :-
    findall(Order,
            ( member(Context, [ordered, caught]),
              order(Context, (n(X), _ is 6 // X, X > 0), [], [3, 1, 2], Order)
            ),
            Orders).
test(a_term_that_may_be_cyclic_stays_out_of_a_table, Orders == [[1, 2, 3], [1, 2]]) :-
    order(bag, (n(_), stored(X), X = f(X)), [], [1, 3, 2], Passed),
    order(bag, (n(_), stored(Y)), [Y-any], [2, 1], Early),
    Orders = [Passed, Early].
test(a_maximum_of_nothing_binds_its_template, Order == [1, 2, 3]) :-
    order(bag, (n(M), aggregate_all(max(X), e(9, X), M), X \== M), [], [1, 3, 2], Order).
test(a_negation_keeps_its_variable_unbound, Order == [1, 2]) :-
    order(bag, (\+ twice(X), n(X)), [], [2, 1], Order).
test(a_given_result_must_have_the_right_type, Orders == [[2, 1], [1, 2]]) :-
    findall(Order,
            ( member(Goal, [n(N), mixed(N)]),
              order(bag, (between(1, 9, N), Goal), [], [2, 1], Order) ),
            Orders).
test(work_as_large_as_a_number_or_a_power_set_never_runs_earlier,
     [ forall(member(Goal, [ between(1, N, X), between(1, 99999999, X), numlist(1, N, X),
                             down(N, X), some_of(L, X), maplist(e, L, X), labelled(L, X)
                           ])),
       true(Order == [1, 2])
     ]) :-
    order(bag, (n(_), Goal), [N-int, L-list(int)], [2, 1], Order).
test(a_term_of_the_answer_is_built_after_the_choices, Order == [1, 2]) :-
    order(bag, (n(_), _ = count(0)), [], [2, 1], Order).
test(split_string_minds_its_result, Order == [1, 2]) :-
    order(bag, (split_string("a b", " ", "", P), mixed(P)), [], [2, 1], Order).
test(setof_is_free_only_with_ground_answers, Orders == [[2, 1], [1, 2]]) :-
    findall(Order,
            ( member(Goal, [e(X, Y), open(X, Y)]),
              order(ordered, setof(X-Y, (n(X), Goal), _), [], [2, 1], Order)
            ),
            Orders).
test(a_cut_is_harmless_on_ground_arguments, Order == [1, 3, 2]) :-
    order(bag, (n(X), n(_), small(X)), [], [3, 1, 2], Order).
test(marks_free_the_order_but_a_built_in_waits, Order == [2, 3, 1]) :-
    order(ordered, &(n(X), &(e(X, Y), Y > 1)), [], [3, 2, 1], Order).
test(marks_make_no_loop, Order == [1, 2]) :-
    order(ordered, &(cyclic(a, Y), n(Y)), [], [2, 1], Order).
test(mutual_tabled_datalog_ends, Order == [2, 1]) :-
    order(bag, (n(X), even(X, _)), [], [2, 1], Order).
test(side_effects_and_dynamic_calls_make_no_site,
     [ forall(member(Goal, [ write(X), seen(X), is_of_type(mine, X), sum_list([random(6)], X),
                             aggregate_all(sum(random(6)), n(_), X)
                           ])),
       fail
     ]) :-
    order(bag, (n(X), Goal, n(X)), [], [], _).
test(a_very_long_body_runs_as_written, fail) :-
    threshold(site_goals, Longest),
    findall(n(_), between(0, Longest, _), Goals),
    comma_list(Body, Goals),
    order(bag, Body, [], [], _).

:- end_tests(moves).
