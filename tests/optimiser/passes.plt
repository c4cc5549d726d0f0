:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/5, include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(random), [maybe/0, maybe/1, random_between/3, random_member/2]).
:- use_module('../../prolog/creek/optimiser/analysis/moves', [site_problem/3, written_order/2]).
:- use_module('../../prolog/creek/optimiser/backend/interpreter', [compile_slots/2]).
:- use_module('../../prolog/creek/optimiser/driver/planner', [finished_draft/3]).
:- use_module('../../prolog/creek/optimiser/ir/plans', [order_plan/3, plan_code/3]).
:- use_module('../../prolog/omi').

plan(Inputs, Pattern, Goals, Passes, Plan) :-
    Site = site(user, Goals, Inputs, Inputs, some, false, origin(query, 0, 0, [])),
    site_problem(Site, Pattern, Problem),
    written_order(Problem, Order),
    order_plan(Problem, Order, Ordered),
    finished_draft(named(Passes), draft(Ordered, Order, []), draft(Plan, _, _)).

named(Passes, Name, _, _, _) :-
    memberchk(Name, Passes).

runnable(Plan, user:Code) :-
    plan_code(Plan, Code, Slots),
    compile_slots(none, Slots).

% Each variable is chosen, and then tested against a few of those before it.
chosen(Variable, [Choice|Tests], Earlier, [Variable|Earlier]) :-
    random_member(Choice, [ member(Variable, [1, 2, 3]), member(Variable, [2, 1]),
                            lists:append(_, [Variable|_], [3, 1]), ( Variable = 1 ; Variable = 3 )
                          ]),
    include([_]>>maybe(0.3), Earlier, Others),
    maplist(random_test(Variable), Others, Tests).

random_test(A, B, Test) :-
    random_member(Test, [A \== B, A \== B, A \= B, A @=< B]).

random_input(Inputs, Input) :-
    (   maybe(0.15)
    ->  random_between(1, 3, Value),
        ignore(Input = Value)
    ;   maybe(0.1)
    ->  random_member(Other, Inputs),
        ignore(Input = Other)
    ;   true
    ).

agrees(Seed, Jumps) :-
    set_random(seed(Seed)),
    length(Inputs, 7),
    foldl(chosen, Inputs, Lists, [], _),
    append(Lists, Goals),
    findall(any, member(_, Inputs), Pattern),
    include([_]>>maybe, ['early guarded tests', 'inline tests'], Others),
    append(Others, ['jumps to a conflict'], Passes),
    plan(Inputs, Pattern, Goals, Passes, Plan),
    runnable(Plan, Code),
    ( sub_term(Call, Code), subsumes_term(search(_, _), Call) -> Jumps = true ; Jumps = false ),
    comma_list(Written, Goals),
    forall(( between(1, 5, _), maplist(random_input(Inputs), Inputs) ),
           ( findall(Inputs, Written, All), sort(All, Expected),
             findall(Inputs, Code, Some), sort(Some, Found),
             assertion(Seed-Found == Seed-Expected)
           )).

:- begin_tests(conflicts, [setup(omi_load('tests/optimiser/moves_program.pl'))]).

test(random_searches_lose_no_answer, true(Count > 200)) :-
    aggregate_all(count, ( between(1, 300, Seed), agrees(Seed, Jumps), Jumps == true ), Count).

% The last choice fails because of B, and then B because of A, with 3^20 ways between each.
test(blame_is_passed_on, A-B == 2-1) :-
    length(First, 20),
    length(Second, 20),
    maplist([X, member(X, [1, 2, 3])]>>true, First, Before),
    maplist([X, member(X, [1, 2, 3])]>>true, Second, After),
    append([ [member(A, [1, 2])], Before, [member(B, [1, 2]), B \== A], After,
             [member(C, [2, 2]), C \== B]
           ], Goals),
    plan([A, B], [any, any], Goals, ['jumps to a conflict'], Plan),
    runnable(Plan, Code),
    call_with_inference_limit(once(Code), 10_000, !).

test(an_alias_of_the_choice_is_compared_after_it, fail) :-
    plan([], [], [A = B, member(B, [1, 2]), A \== B], ['inline tests'], Plan),
    runnable(Plan, Code),
    call(Code).

:- end_tests(conflicts).

:- begin_tests(remembering, [setup(omi_load('tests/optimiser/moves_program.pl'))]).

test(one_call_written_in_two_ways, [nondet, true(Remembers == true)]) :-
    once(user:e(From, To)),
    plan([A, B], [atomic, atomic], [path(A, B), path(A, To)], ['remembered calls'], Plan),
    runnable(Plan, Code),
    ( sub_term(Call, Code), subsumes_term(remembered(_, _, _), Call) -> Remembers = true ; true ),
    A-B = From-To,
    call(Code).

:- end_tests(remembering).

:- begin_tests(stored_plans).

test(a_released_model_names_backjumps, Passes == ['jumps to a conflict', 'inline tests']) :-
    Site = site(user, [member(X, [1]), X > 0], [X], [X], some, false, origin(user:p/1, 1, 1, [])),
    creek_known_plans:plan_note(Site, [free], known([2, 1], [backjumps, 'inline tests'], []),
                                Key-Note),
    trie_new(Plans),
    trie_insert(Plans, Key, Note),
    creek_known_plans:known_plan(Plans, Site, [free], known([2, 1], Passes, [])).

:- end_tests(stored_plans).
