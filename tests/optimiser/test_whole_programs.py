"""Rewrites of predicates: each gains where it should, and keeps what callers can see."""

import re

import pytest

from pybridge.optimiser.optimising import _pays
from pybridge.optimiser.runs import Run
from tests.optimiser.conftest import FACTS

BOARD = """\
:- use_module(library(clpfd), [transpose/2]).
main(Rounds) :-
    numlist(1, 6, Row),
    forall(between(1, Rounds, Round), ( step(Round, [Row, Row], Sum), shown(Round, Sum) )).
step(Round, Rows, Sum) :-
    transpose(Rows, Columns),
    Place is 1 + Round mod 6,
    nth1(Place, Columns, _, Others),
    flatten(Others, Cells),
    wanted(Cells, [2, 5], Kept),
    sum_list(Kept, Sum).
wanted([], _, []).
wanted([X|Xs], Banned, [X|Ys]) :- \\+ member(X, Banned), !, wanted(Xs, Banned, Ys).
wanted([_|Xs], Banned, Ys) :- wanted(Xs, Banned, Ys).
shown(Round, Sum) :- ( Round mod 500 =:= 0 -> print(Sum) ; true ).
"""
WALK = """\
:- dynamic holds/1.
main(Moves) :-
    forall(( between(1, 6, X), Y is X * 5 mod 9 ), assertz(holds(wall(X, Y)))),
    assertz(holds(at(1, 1))),
    forall(between(1, Moves, Move), move(Move)).
move(Move) :-
    findall(X-Y, free(X, Y), All),
    ( Move mod 100 =:= 0 -> print(All) ; true ),
    Column is 1 + Move mod 20,
    retractall(holds(at(_, _))),
    assertz(holds(at(Column, 3))).
free(X, Y) :-
    between(1, 20, X), between(1, 20, Y), \\+ holds(wall(X, Y)),
    holds(at(Column, Row)), beside(Column, X), beside(Row, Y).
beside(Place, Next) :- ( Next is Place + 1 ; Next is Place - 1 ).
"""
PROOFS = """\
proof(_, Name, Formula) :- axiom(Name, Formula).
proof(Level, mp(Minor, Major), Formula) :-
    below(Level, Depth), proof(Depth, Minor, Premise), proof(Depth, Major, if(Premise, Formula)).
below(s(Depth), Depth).
"""


def rewrites_of(project, indicator):
    lines = re.findall(rf"^% (?:\w+:)?{indicator}: (.*)", project.output.read_text(), re.M)
    return {name for line in lines for name in line.split("; ")}


def test_clauses_are_fused_around_the_library(project):
    project.write(BOARD)
    project.optimise_run("main(1500)")
    assert {"cheaper built-ins", "fused clauses"} <= rewrites_of(project, "wanted/3")
    assert project.gain("main(1000)") > 1.5
    odd = [
        "wanted([1, 2, 3], [2], [3])",
        "limit(3, wanted([1|_], [], _))",
        "wanted([A, 2], [1|b], _), print(A)",
        "step(1, [[1], [1, 2]], _)",
        "step(1, [[a, b], [c, d]], _)",
        "step(1, [x], _)",
    ]
    shown = "forall(catch(G, error(E, _), print(E)), (numbervars(G, 0, _), print(G)))"
    assert project.gain(f"forall(member(G, [({'), ('.join(odd)})]), {shown})")


def test_a_cleanup_holds_back_only_what_can_leave_it_a_choice_point(project):
    project.write(
        BOARD
        + "guarded(N) :- setup_call_cleanup(true, ( main(N), ones(900, _) ), print(closed)),\n"
        + "    print(after).\n"
        + "ones(N, [1|Ones]) :- N > 0, M is N - 1, ones(M, Ones).\n"
        + "ones(N, []) :- N =< 0.\n"
        + "twice(N) :- guarded(N), ones(0, _), !.\n"
    )
    project.optimise_run("twice(1500)")
    assert "fused clauses" in rewrites_of(project, "wanted/3")
    assert "fused clauses" not in rewrites_of(project, "ones/2")
    assert project.gain("twice(1000)") > 1.5


def test_goals_move_over_the_numbers_in_changing_compound_facts(project):
    project.write(WALK)
    project.optimise_run("main(300)")
    assert project.gain("main(400)") > 3
    # As written, nothing is beside a place that is walled in, so the atom is never evaluated.
    walled = "forall((between(1, 20, X), between(1, 20, Y)), assertz(holds(wall(X, Y))))"
    assert project.gain(f"main(100), {walled}, assertz(holds(at(here, 1))), move(100)")


def test_a_file_that_asserts_many_rows_is_no_data_file(project):
    project.write(WALK, "walk.pl")
    project.write(":- ensure_loaded(walk).\n")
    goal = "forall(between(30, 200, X), assertz(holds(wall(X, 0)))), main(300)"
    assert "move/1" in project.optimise_run(goal)


def test_recursive_calls_are_reordered_within_a_budget(project):
    axioms = [f"axiom(given{n}, p{n}).\n" for n in range(8)]
    axioms += [f"axiom(rule{n}, if(p{n * 3 % (n - 1)}, p{n})).\n" for n in range(8, 40)]
    project.write(PROOFS + "".join(axioms))
    project.optimise("".join(f"proof(s(s(0)), P, p{n}).\n" for n in (12, 20, 31)))
    assert "recursive calls reordered" in rewrites_of(project, "proof/3")
    every = "findall(P-F, {}, All), msort(All, Sorted), print(Sorted)"
    assert (
        project.gain(
            every.format("(between(9, 30, N), atom_concat(p, N, F), proof(s(s(s(0))), P, F))")
        )
        > 10
    )
    assert project.gain(every.format("proof(s(s(0)), P, F)"))


@pytest.mark.parametrize(
    ("seconds", "after_loading", "kept"),
    [(0.9, 0.85, True), (0.98, 0.6, True), (0.98, 0.88, False), (1.05, 0.3, False)],
)
def test_an_output_must_repay_its_load(seconds, after_loading, kept):
    assert _pays(Run(1.0, 0.9, ""), Run(seconds, after_loading, "")) == kept


def test_a_catch_holds_back_only_the_joins_that_can_raise(project):
    project.write(
        "PAIR"
        + "risky(X, Y) :- left(X), right(Y), 1 / (Y - 9) > 0, link(X, Y).\n"
        + "main(Name) :- catch(forall(between(1, 50, _), report(Name)), error(E, _), print(E)).\n"
        + "report(pair) :- findall(X-Y, pair(X, Y), All), print(All).\n"
        + "report(risky) :- findall(X-Y, risky(X, Y), All), print(All).\nFACTS"
    )
    project.optimise_run("main(pair), main(risky)")
    assert project.gain("main(pair)") > 3
    assert project.outcome(project.output, "main(risky)")[0] == "evaluation_error(zero_divisor)"


def test_goals_move_over_facts_that_the_run_consults(project):
    project.write(
        "PAIR"
        + "main(File) :- consult(File), forall(between(1, 50, _), report).\n"
        + "report :- findall(X-Y, pair(X, Y), All), print(All).\n"
    )
    files = {
        "small": "FACTS",
        "other": FACTS.replace("link(7", "link(8"),
        "rules": "right(0) :- write(ran).\n:- discontiguous(right/1).\nFACTS",
    }
    small, other, rules = (
        f"main('{project.write(text, name + '.pl')}')" for name, text in files.items()
    )
    project.optimise_run(small)
    assert project.gain(other) > 3
    quietly = "style_check(-discontiguous), asserta(message_hook(_, warning, _))"
    assert project.gain(f"{quietly}, {small}, {rules}")


# Each program, the goal to train on, and one that a careless rewrite would change.
HAZARDS = {
    "own built-ins": (
        "PAIRsucc(mon, tue).\nattvar(_).\nduplicate_term(_, none).\n"
        "pairs(All) :- findall(X-Y, pair(X, Y), All).\n"
        "main :- forall(between(1, 50, _), pairs(_)).\nFACTS",
        "main",
        "pairs(All), print(All)",
    ),
    "a choice point": (
        "turn(north, east, A, B) :- B is A + 1.\nturn(east, south, A, B) :- B is A + 2.\n"
        "turn(south, north, A, B) :- B is A + 3.\n"
        "right(0, _, Sum, Sum) :- !.\n"
        "right(N, From, A, Sum) :- turn(From, To, A, B), M is N - 1, right(M, To, B, Sum).\n"
        "left(0, _, Sum, Sum) :- !.\n"
        "left(N, To, A, Sum) :- turn(From, To, A, B), M is N - 1, left(M, From, B, Sum).\n"
        "both(N, Sum) :- right(20000, north, 0, A), left(N, north, A, Sum).\n",
        "both(1000, _)",
        "call_cleanup(both(5, _), print(done)), print(after)",
    ),
    "dicts": (
        "area(scale(K), square{side:S}, A) :- !, A is K * S * S.\n"
        "area(scale(K), disc{radius:R}, A) :- !, A is 3 * K * R * R.\narea(_, _, 0).\n"
        "item(1, i{price:7}).\nitem(2, i{price:9}).\nstock(1).\nstock(2).\n"
        "dear(N) :- stock(N), item(N, i{price:P}), P > 8.\n"
        "main :- forall(between(1, 2000, K), (area(scale(K), disc{radius:2}, _), dear(_))).\n",
        "main",
        "area(scale(2), square{side:3}, A), print(A)",
    ),
    "no matching rule": (
        "kind(N, Kind), integer(N) => Kind is N mod 2.\n"
        "main(X) :- forall(between(1, 2000, N), kind(N, _)),\n"
        "    catch(kind(X, 0), error(Formal, _), print(Formal)).\n",
        "main(2)",
        "main(b)",
    ),
    "float errors": (
        "square(X, Y) :- Y is X * X.\ntotal(X, Y) :- sum_list([X, X], Y).\n"
        "try(Goal) :- catch(Goal, error(_, context(Name, _)), print(Name)).\n"
        "main(X) :- forall(between(1, 2000, N), (square(N, _), total(N, _))),\n"
        "    try(square(X, _)), try(total(X, _)).\n",
        "main(2)",
        "main(1.0e308)",
    ),
    "a late cleanup": (
        "status(0, idle) :- !.\nstatus(_, ok) :- !.\nstatus(_, S) :- print(S).\n"
        "job(N, Wanted) :- call_cleanup(member(_, [1, 2]), status(N, S)), S = Wanted, !.\n"
        "main :- forall(between(1, 2000, N), job(N, ok)).\n",
        "main",
        "job(1, failed), print(done)",
    ),
    "assignment": (
        "sums(Xs, Sums) :- findall(N, (member(X, Xs), S = c(0), arg(1, S, Old), N is Old + X,\n"
        "    nb_setarg(1, S, N)), Sums).\n"
        "each(Xs) :- forall(member(X, Xs), (S = c(0), arg(1, S, Old), N is Old + X,\n"
        "    nb_setarg(1, S, N), (N > 1 -> print(N) ; true))).\n"
        "main(Xs) :- forall(between(1, 2000, _), (sums([1], _), each([1]))),\n"
        "    sums(Xs, Sums), print(Sums), each(Xs).\n",
        "main([1])",
        "main([1, 2, 3])",
    ),
}


@pytest.mark.parametrize("name", HAZARDS)
def test_a_hazard_changes_nothing(project, name):
    program, training, goal = HAZARDS[name]
    # The output is kept only if it is faster.
    ballast = "ballast :- forall(between(1, 60000, N), weigh(N)).\n"
    ballast += "weigh(N) :- " + ", ".join(f"N + {n} > 0" for n in range(8)) + ".\n"
    project.write(ballast + program)
    assert "Changed" in project.optimise_run(f"ballast, {training}")
    assert project.outcome(project.program, goal)[0]
    assert project.gain(goal)
