:- use_module(library(plunit)).
:- use_module('../../prolog/creek/backchain/axioms').
:- use_module('../../prolog/creek/backchain/checker').
:- use_module('../../prolog/creek/backchain/rules').
:- use_module('../../prolog/creek/backchain/search').

:- op(200, fy, ~).

:- begin_tests(backchain_rules).

test(modus_tollens_leaves_the_negated_consequent, all(Leaves == [[~a]])) :-
    backward_step([(~c -> a)], step(c, mt, 1, _, Leaves)).

test(double_negations_cancel, all(Rule-Leaves == [mt-[c]])) :-
    backward_step([(d -> ~c)], step(~d, Rule, _, _, Leaves)).

test(no_converse, fail) :-
    backward_step([(a -> b)], step(a, _, _, _, _)).

test(every_step_is_sound, [forall(( member(If, [a, ~a, b, ~b]), member(Then, [a, ~a, b, ~b]) ))]) :-
    forall(( backward_step([(If -> Then)], Step),
             Step = step(Goal, _, _, _, [Left])
           ),
           check_axiom_proof([(If -> Then), Left], Goal, [Step, step(Left, qed, 2, Left, [])])).

:- end_tests(backchain_rules).

:- begin_tests(backchain_checker).

check(Goal, Steps) :-
    check_axiom_proof([a, (~c -> a), (a -> b)], Goal, Steps).

test(right) :-
    check(b, [step(b, mp, 3, (a -> b), [a]), step(a, qed, 1, a, [])]).

test(modus_tollens_as_printed, throws(creek(wrong_step(1, 'does not follow')))) :-
    check(c, [step(c, mt, 2, (~c -> a), [a]), step(a, qed, 1, a, [])]).

test(unfinished, throws(creek(wrong_step(2, 'is missing')))) :-
    check(b, [step(b, mp, 3, (a -> b), [a])]).

test(invented_axiom, throws(creek(wrong_step(1, 'misquotes its axiom')))) :-
    check(b, [step(b, qed, 1, b, [])]).

test(another_goal, throws(creek(wrong_step(1, _)))) :-
    check(b, [step(a, qed, 1, a, [])]).

test(dropped_subgoal, throws(creek(wrong_step(1, 'does not follow')))) :-
    check(b, [step(b, mp, 3, (a -> b), [])]).

:- end_tests(backchain_checker).

:- begin_tests(backchain_search).

%   With equal scores, moves are tried in the order of the axioms.

in_written_order(Axioms, Goal, Result, Abandoned) :-
    findall(0, ( between(1, 3, _), member(_, Axioms) ), Scores),
    findall(Each-Suggestions,
            ( member(Each, [a, b, c, d]), suggestions(Axioms, Each, Scores, Suggestions) ),
            Advice),
    search(Goal, Advice, Result, Abandoned).

test(backs_out_of_a_dead_end_and_a_loop, Numbers-Abandoned == [4, 5]-3) :-
    in_written_order([(d -> c), (b -> c), (c -> b), (a -> c), a], c, proved(Steps), Abandoned),
    maplist(arg(3), Steps, Numbers).

test(cyclic_axioms_end, Result == unknown) :-
    in_written_order([(a -> b), (b -> a), (a -> a)], a, Result, _).

test(best_score_first, Ranked == [mt-invalid, qed-valid(step(a, qed, 1, a, [])), mp-invalid]) :-
    suggestions([a], a, [0.5, -1, 2.0], Suggestions),
    findall(Rule-Verdict, member(suggestion(_, Rule, _, Verdict), Suggestions), Ranked).

:- end_tests(backchain_search).

:- begin_tests(backchain_goals).

test(spellings, [ forall(member(Text, [ "d -> ~c", "d->~c", " (d -> ~ c). ", "?- d -> ~(c).",
                                        "d \x2192\ \xAC\c", "d\x2192\\xAC\c"
                                      ])),
                  Goal == (d -> ~c)
                ]) :-
    read_formula(Text, term(Goal, _, _)).

test(unreadable, [ forall(member(Text, ["", "a b", "a. b", "a ->", "(a", "% a"])),
                   throws(creek(unreadable_formula(Text)))
                 ]) :-
    read_formula(Text, _).

:- end_tests(backchain_goals).
