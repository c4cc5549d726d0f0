:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2, nth0/3, nth1/3, numlist/3]).
:- use_module(library(random), [random_between/3, random_member/2]).
:- use_module('../../prolog/creek/optimiser/analysis/first_keys', [clause_keys/4]).
:- use_module('../../prolog/creek/optimiser/ir/predicates', [written_clauses/2, written_predicate/1]).
:- use_module('../../prolog/creek/optimiser/ir/versions', [copyable/1]).
:- use_module('../../prolog/creek/optimiser/passes/predicate_passes', [predicate_pass/3]).
:- use_module('../../prolog/creek/optimiser/profile/profile', [profiled/1]).
:- use_module('../../prolog/creek/optimiser/profile/sampler', [sampling/3]).
:- use_module('../../prolog/creek/optimiser/runtime/checks', [facts_stamp/2]).
:- use_module('../../prolog/creek/optimiser/runtime/lists').
:- use_module('../../prolog/creek/optimiser/runtime/memory').
:- use_module('../../prolog/creek/optimiser/source/loader', [load_program/1]).
:- use_module('../../prolog/creek/optimiser/source/settings', [use_settings/1]).

profile_program :-
    load_program('tests/optimiser/tables_program.pl'),
    use_settings([by_count]),
    findall(Predicate, ( written_predicate(Predicate), copyable(Predicate) ), Predicates),
    sampling(Predicates, each, profiled(user:main)).

% The written predicates that Pass would define for Subject, or `declined`.
redefined(Pass, Subject, Written) :-
    predicate_pass(Pass, _, Proposer),
    (   call(Proposer, user:Subject, rewrite(_, _, Definitions, _))
    ->  findall(Own, ( member(define(user:Own, _), Definitions), written_predicate(user:Own) ), All),
        sort(All, Written)
    ;   Written = declined
    ).

proposal('indexed lists', value/3,         [main/0, value/3]).
proposal('indexed lists', own_value/3,     [main/0, own_value/3]).
proposal('indexed lists', watched_value/2, declined).
proposal('indexed lists', any_pair/1,      declined).
proposal('indexed lists', unseen/2,        declined).
proposal('repeated work', cost/2,          [cost/2]).
proposal('repeated work', slow_double/2,   [main/0, slow_double/2]).
proposal('repeated work', loud/1,          declined).
proposal('repeated work', count_down/1,    declined).
proposal('hashed keys',   piece/3,         [piece/3, put/2]).
proposal('hashed keys',   height/2,        declined).
proposal('indexed clauses', token/3,       [token/3]).
proposal('indexed clauses', sign/3,        declined).
proposal('indexed clauses', noisy/3,       declined).

:- meta_predicate inferences(0, -).

inferences(Goal, Count) :-
    statistics(inferences, Before),
    once(Goal),
    statistics(inferences, After),
    Count is After - Before.

:- begin_tests(proposals, [setup(profile_program)]).

test(fires_or_declines, [forall(proposal(Pass, Subject, Expected)), true(Found == Expected)]) :-
    once(redefined(Pass, Subject, Found)).

test(keys_through_calls_and_tests, Keys == [`ei`, `+-`, `()`, [any]]) :-
    written_clauses(user:token/3, Clauses),
    findall(Own,
            ( member(Clause, Clauses),
              clause_keys(first_of(2), true, Clause, Findings),
              findall(Key, ( member(key(constant(Key)), Findings) ; member(any, Findings), Key = any ), Own)
            ),
            Keys).

:- end_tests(proposals).

:- begin_tests(list_indexes).

random_term(Leaves, Term) :-
    maplist([Leaf]>>random_member(Leaf, Leaves), [A, B]),
    random_member(Term, [A, A-B, A-B, f(A, B, A), g(f(A), B), f()]).

opened(List) :-
    set_flag(site, 0),
    open_list(site, List, Opened),
    Opened \== false.

warm(List) :-
    forall(between(1, 64, _), candidates(absent-_, List, _)).

test(same_answers_in_any_mode, [forall(between(1, 10, Seed))]) :-
    set_random(seed(Seed)),
    Values = [1, 2, 1.0, a, "a", [], 123456789012345678901234567890],
    length(List, 100),
    maplist(random_term(Values), List),
    opened(List),
    forall(( between(1, 400, _), random_term([_, _|Values], Sought), random_between(-1, 102, N) ),
           ( findall(Sought, member(Sought, List), Written),
             findall(Sought, ( candidates(Sought, List, Few), member(Sought, Few) ), Found),
             assertion(Found == Written),
             findall(Nth, nth1(N, List, Nth), Slow),
             findall(Nth, ( skipped(1, N, List, M, Rest), nth1(M, Rest, Nth) ), Fast),
             assertion(Fast == Slow)
           )).

test(an_index_outlives_backtracking, true(Count < 10)) :-
    findall(N-N, between(1, 500, N), List),
    opened(List),
    warm(List),
    garbage_collect,
    candidates(77-_, List, Few),
    memberchk(77-77, Few),
    length(Few, Count).

test(but_not_the_unbinding_of_its_list, all(Values == [[x], []])) :-
    findall(N-N, between(1, 50, N), Rest),
    List = [Key-x|Rest],
    member(Key, [a, b]),
    ( Key == a -> opened(List), warm(List) ; true ),
    candidates(b-_, List, Few),
    assertion(( Key == a ; memberchk(b-x, Few) )),
    findall(Value, ( candidates(a-Value, List, Some), member(a-Value, Some) ), Values).

test(searches_that_end_at_the_front_build_nothing, true(Few == List)) :-
    numlist(1, 1000, List),
    opened(List),
    forall(between(1, 100, _), candidates(1, List, _)),
    candidates(1, List, Few).

test(a_site_that_never_indexes_stops_looking_lists_over, Opened == false) :-
    numlist(1, 1000, List),
    \+ \+ opened(List),
    open_list(site, List, Opened).

test(backtracking_opens_a_closed_list_again, all(Indexed == [true, true])) :-
    findall(N-N, between(1, 500, N), List),
    set_flag(site, 0),
    open_list(site, List, Opened),
    warm(List),
    member(Key, [1, 2]),
    garbage_collect,
    candidates(Key-_, List, Few),
    ( Few \== List, memberchk(Key-Key, Few) -> Indexed = true ; Indexed = false ),
    close_list(Opened, List),
    candidates(Key-_, List, List).

opening_loop(Count) :-
    (   Count =:= 0
    ->  true
    ;   numlist(1, 1000, List),
        set_flag(site, 0),
        open_list(site, List, Opened),
        close_list(Opened, List),
        Left is Count - 1,
        opening_loop(Left)
    ).

test(closed_lists_are_garbage, true(After - Before < 500_000)) :-
    garbage_collect,
    statistics(globalused, Before),
    opening_loop(500),
    garbage_collect,
    statistics(globalused, After).

:- end_tests(list_indexes).

:- begin_tests(memo_table).

fib(N, F) :-
    remembered(fib(N), F, plunit_memo_table:solve_fib(N, F)).

solve_fib(N, N) :- N < 2.
solve_fib(N, F) :- N >= 2, A is N - 1, B is N - 2, fib(A, FA), fib(B, FB), F is FA + FB.

test(choice_points_and_all, all(F == [12586269025])) :-
    call_with_inference_limit(fib(50, F), 100_000, Result),
    Result \== inference_limit_exceeded.

test(nothing_is_kept_for_the_next_call, true(Second > First / 2)) :-
    inferences(fib(30, _), First),
    inferences(fib(30, _), Second).

test(the_first_answer_costs_only_itself, Later == [1, 2, 3]) :-
    open_memory(_),
    once(remembered(naturals, A, between(1, inf, A))),
    findall(B, limit(3, remembered(naturals, B, between(1, inf, B))), Later).

test(repeated_answers_stay, Found == [a, a, b]) :-
    open_memory(_),
    Goal = lists:member(X, [a, a, b]),
    \+ \+ remembered(letters, X, Goal),
    findall(X, remembered(letters, X, Goal), Found),
    findall(X, remembered(letters, X, fail), Found).

test(the_table_is_bounded, true(Bytes < 40_000_000)) :-
    open_memory(_),
    forall(( between(1, 4000, N), Last is N + 100, numlist(N, Last, Key), between(1, 2, _) ),
           remembered(Key, _, true)),
    nb_getval(creek_memo, memo(Trie, _, _, _)),
    trie_property(Trie, size(Bytes)).

test(every_change_of_facts_has_a_new_stamp, true(Count == 4)) :-
    dynamic(stamped:row/1),
    findall(Stamp,
            ( member(Change, [ assertz(row(1)), transaction(assertz(row(2))), retract(row(1)),
                               ( abolish(row/1), dynamic(row/1) ), assertz((row(X) :- print(X)))
                             ]),
              once(stamped:Change),
              facts_stamp(stamped:row(_), Stamp)
            ),
            Stamps),
    assertion(length(Stamps, 4)),
    sort(Stamps, Distinct),
    length(Distinct, Count).

:- end_tests(memo_table).
