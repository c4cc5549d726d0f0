:- use_module(library(random)).
:- use_module('../../prolog/omi').
:- use_module('../../prolog/creek/optimiser/joins/join_plans').

load_facts(Clauses) :-
    tmp_file_stream(File, Out, [extension(pl)]),
    forall(member(Clause, Clauses), portray_clause(Out, Clause)),
    close(Out),
    omi_load(File),
    delete_file(File).

% Rows repeat, and mixed/2 has atoms among its numbers.
fact(edge(A, B)) :- between(1, 14, _), random_between(1, 5, A), random_between(1, 5, B).
fact(mixed(A, B)) :- between(1, 8, _), random_between(1, 5, A), random_member(B, [1, 2, 2.5, a]).
fact(wide(A, B, C)) :-
    between(1, 4, A), between(1, 12, _), random_between(1, 5, B), random_between(1, 9, C).
fact(loose(1, _)).
fact(nothing).
fact(follows(A, B)) :- between(1, 3000, A), B is A + 1.
fact(follows(A, star)) :- between(1, 100, A).
fact(famous(star)).
fact((derived(A) :- edge(A, _))).

random_goal(Variables, Depth, Goal) :-
    random_member(Name/Arity, [ edge/2, edge/2, edge/2, mixed/2, wide/3, wide/3, (<)/2, (=:=)/2,
                                (\==)/2, (\=)/2, (=)/2, (is)/2, integer/1, (\+)/1, (\+)/1
                              ]),
    (   Name == (\+)
    ->  Deeper is Depth + 1,
        ( Depth < 2 -> random_join(Variables, Deeper, Inner) ; Inner = edge(1, _) ),
        Goal = (\+ Inner)
    ;   length(Arguments, Arity),
        maplist(random_argument(Variables), Arguments),
        Goal =.. [Name|Arguments]
    ).

random_argument(Variables, Argument) :-
    ( maybe(0.2) -> random_between(1, 5, Argument) ; random_member(Argument, Variables) ).

random_join(Variables, Depth, Join) :-
    random_between(1, 4, Length),
    length(Goals, Length),
    maplist(random_goal(Variables, Depth), Goals),
    comma_list(Join, Goals).

answers(Answer, Goal, Sorted) :-
    findall(Answer, ( user:Goal, numbervars(Answer, 0, _) ), Answers),
    msort(Answers, Sorted).

agrees(Seed, Planned) :-
    set_random(seed(Seed)),
    random_join([A, B, _, _], 0, Rest),
    Join = (edge(A, B), Rest),
    (   catch(answers(Join, Join, Expected), error(_, _), fail),
        join_code(user, Join, Code)
    ->  Planned = true,
        answers(Join, Code, Found),
        assertion(Seed-Found == Seed-Expected),
        omi(user:aggregate_all(count, Join, Count)),
        assertion(length(Expected, Count))
    ;   Planned = false
    ).

:- begin_tests(joins, [setup(( set_random(seed(1)), findall(F, fact(F), Fs), load_facts(Fs) ))]).

test(random_joins_keep_their_answers, true(Count > 350)) :-
    aggregate_all(count, ( between(1, 1500, Seed), agrees(Seed, Planned), Planned == true ), Count).
test(the_selective_lookup_goes_first, Code == (edge(1, B), edge(B, C))) :-
    join_code(user, (edge(B, C), edge(1, B)), Code).
test(other_queries_go_to_the_full_planner,
     [ forall(member(Goal, [ (loose(A, B), edge(A, B)),
                             (derived(A), edge(A, _)),
                             (mixed(A, B), edge(A, B), B > 1),
                             (\+ edge(A, 1), edge(1, A)),
                             (A \== B, edge(A, B)),
                             (edge(A, B), A / (B - 1) > 1),
                             (edge(A, f(B)), edge(B, A)),
                             (edge(A, _), A),
                             (edge(_, _), nothing()),
                             (famous(A), follows(_, A), follows(_, A), follows(B, A),
                              follows(_, B)),
                             aggregate_all(bag(A), (edge(_, A), edge(A, 1)), _)
                           ])),
       fail
     ]) :-
    join_code(user, Goal, _).
test(threads_share_the_counts, Outcomes == [true, true, true]) :-
    Work = forall(between(1, 300, N), ignore(omi(user:( edge(A, _), \+ wide(A, _, N) )))),
    findall(Thread, ( between(1, 3, _), thread_create(Work, Thread) ), Threads),
    maplist(thread_join, Threads, Outcomes).

:- end_tests(joins).

:- begin_tests(changed_facts).

% The join has counted the rows by the time that the table, which is in a module, changes.
test(a_join_sees_the_change,
     [ forall(member(Module-Change, [ made_dynamic-dynamic(made_dynamic:sale/3),
                                      abolished-abolish(abolished:sale/3)
                                    ])),
       Found == Expected
     ]) :-
    findall(sale(Shop, Kind, a), ( between(1, 20, Shop), between(1, 20, Kind) ), Sales),
    findall(shop(Shop), between(1, 20, Shop), Shops),
    append([[(:- module(Module, []))], Shops, Sales], Clauses),
    load_facts(Clauses),
    atom_concat(Module, '_user', Caller),
    add_import_module(Caller, Module, start),
    Join = (shop(S), \+ sale(S, 21, _)),
    forall(between(1, 20, _), ignore(omi(Caller:Join))),
    assertion(join_code(Caller, Join, _)),
    call(Change),
    assertz(Module:sale(1, 21, b)),
    findall(S, Caller:Join, Expected),
    findall(S, omi(Caller:Join), Found).

:- end_tests(changed_facts).
