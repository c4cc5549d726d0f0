:- use_module(library(plunit)).
:- use_module('../../bench/optimiser/peers/planner').

% With its first argument bound, skewed/2 has 1.4 solutions on average and 5 at most,
% and even/2 always has 2.
skewed(1, a). skewed(1, b). skewed(1, c). skewed(1, d). skewed(1, e).
skewed(2, a). skewed(3, a). skewed(4, b). skewed(5, b). skewed(6, c).
skewed(7, c). skewed(8, d). skewed(9, d). skewed(10, e).

even(1, a). even(1, b). even(2, a). even(2, c). even(3, d). even(3, e).

size(a, 1). size(b, 2). size(c, 3). size(d, 4). size(e, 5). size(f, 6).

parent(a, b). parent(b, c). parent(b, d). parent(d, e).

ancestor(Old, Young) :- parent(Old, Young).
ancestor(Old, Young) :- parent(Old, Middle), ancestor(Middle, Young).

link(a, b). link(b, c). link(c, a). link(c, d).

:- table reachable/2.
reachable(From, To) :- link(From, To).
reachable(From, To) :- reachable(From, Middle), link(Middle, To).

labelled(Key, Size) :- size(Name, Size), skewed(Key, Name).

same_label(Key, Other) :- skewed(Key, Name), even(Other, Name).

either(Key) :- ( skewed(Key, Name), size(Name, 5) ; even(Key, _) ).

method(warren).
method(popper).

query(labelled(1, _)).
query(labelled(_, 2)).
query(same_label(_, _)).
query(ancestor(_, e)).
query(reachable(_, d)).
query(( size(Name, _), \+ reachable(_, Name) )).
query(( size(Name, _), \+ ancestor(Name, _) )).
query(( between(1, 10, Key), \+ \+ either(Key) )).
query(( between(1, 10, Key), \+ same_label(Key, Key) )).
query(( even(1, _), skewed(_, Name), size(Name, Size), Size > 3 )).
query(( size(A, X), size(B, Y), Sum is X + Y, Sum > 6, parent(A, B) )).
query(aggregate_all(count, ( skewed(_, Name), even(_, Name) ), _)).
query(aggregate_all(set(Key), ( skewed(Key, Name), even(_, Name), parent(_, _) ), _)).

% The copies of derived predicates are loaded as source, since some are tabled.
planned(Method, Answers, Query, Module:Goal) :-
    plan_goal(Method, Answers, Query, Goal),
    planned_clauses(Method, Clauses),
    with_output_to(string(Text), maplist(portray_clause, Clauses)),
    gensym(copies, Module),
    setup_call_cleanup(open_string(Text, In), load_files(Module:Module, [stream(In)]), close(In)).

bag(Template, Goal, Bag) :-
    findall(Template, Goal, Answers),
    maplist([Answer]>>numbervars(Answer, 0, _), Answers),
    msort(Answers, Bag).

:- begin_tests(peers).

test(same_answers, [forall(( method(Method), query(Query) )), true(Found == Written)]) :-
    bag(Query, Query, Written),
    Written \== [],
    planned(Method, all, Query, Goal),
    bag(Query, Goal, Found).

test(valid_first_answer, forall(( method(Method), query(Query) ))) :-
    bag(Query, Query, Written),
    planned(Method, first, Query, Goal),
    bag(Query, once(Goal), [Answer]),
    memberchk(Answer, Written).

test(warren_takes_fewest_expected_solutions, Goal == (skewed(1, B), even(1, A))) :-
    plan_goal(warren, all, (even(1, A), skewed(1, B)), Goal).

test(popper_takes_smallest_maximum_recall, Goal == (even(1, A), skewed(1, B))) :-
    plan_goal(popper, all, (skewed(1, B), even(1, A)), Goal).

test(tests_run_once_their_inputs_are_bound,
     [ forall(method(Method)),
       true(Goal == (size(Name, Size), Size > 3, skewed(Key, Name)))
     ]) :-
    plan_goal(Method, all, (skewed(Key, Name), size(Name, Size), Size > 3), Goal).

test(a_ready_test_precedes_a_goal_with_one_solution,
     [ forall(method(Method)),
       true(Goal == (even(1, Name), Name \== a, size(Name, Size)))
     ]) :-
    plan_goal(Method, all, (even(1, Name), size(Name, Size), Name \== a), Goal).

test(popper_takes_ground_goals_first, Goal == (skewed(1, a), size(a, Size))) :-
    plan_goal(popper, all, (size(a, Size), skewed(1, a)), Goal).

test(unused_solutions_are_pruned,
     [ forall(method(Method)),
       true(Goal == ((even(1, A) -> true), (size(B, C) -> true)))
     ]) :-
    plan_goal(Method, first, (size(B, C), even(1, A)), Goal).

test(warren_solves_an_independent_part_once,
     Part == (size(Name, Size), skewed(Key, Name))) :-
    plan_goal(warren, all, (even(1, _), skewed(Key, Name), size(Name, Size)), Goal),
    Goal = ((findall(_, Part, _), _), even(1, _), member(_, _)).

test(each_calling_pattern_has_its_order, [forall(method(Method)), true(Firsts == [skewed, size])]) :-
    findall(First,
            ( member(Query, [labelled(1, _), labelled(_, 2)]),
              plan_goal(Method, all, Query, Call),
              planned_clauses(Method, Clauses),
              memberchk((Call :- Goal, _), Clauses),
              functor(Goal, First, _)
            ),
            Firsts).

:- end_tests(peers).
