"""`optimise`, `explain` and `record` with a goal: what they run, keep and say."""

import json

import pytest

import pybridge

STOCK = """\
:- dynamic part/2, stocked/2, urgent/1.
main(Count) :-
    forall(between(1, Count, P), (K is P * 7 mod 900, assertz(part(P, K)))),
    forall(between(0, 899, K), (S is K * 11 mod 300, assertz(stocked(K, S)))),
    forall(member(S, [17, 4, 17]), assertz(urgent(S))),
    forall(between(1, 200, Round), round(Round)).
round(Round) :-
    findall(P-S, wanted(P, S), All),
    check(Round, All).
wanted(P, S) :- part(P, K), stocked(K, S), urgent(S).
check(Round, All) :-
    (   Round mod 100 =:= 0
    ->  format("~w~n", [All])
    ;   true
    ).
"""
COUNTING = """\
count(0, Sum, Sum) :- !.
count(N, Sum0, Sum) :- Next is Sum0 + N * N mod 7, M is N - 1, count(M, Next, Sum).
"""


def test_a_join_over_asserted_facts_gains_and_keeps_its_order(project):
    project.write(STOCK)
    summary = project.optimise_run("main(1500)")
    assert "round/1" in summary and "The whole process" in summary

    (written, slow), (printed, fast) = (
        project.outcome(program, "main(2500)") for program in (project.program, project.output)
    )
    assert printed == written
    assert fast < slow

    for change in ["assertz((urgent(S) :- between(1, 3, S)))", "asserta(part(f(x), 7))"]:
        goal = f"main(900), {change}, round(100)"
        assert project.outcome(project.output, goal)[0] == project.outcome(project.program, goal)[0]


def test_a_built_goal_may_change_the_facts_between_answers(project):
    project.write(
        STOCK
        + "visit(Goal) :- forall(wanted(P, _), (print(P), Goal)).\n"
        + "both(Goal) :- main(1500), forall(between(1, 100, _), visit(Goal)).\n"
    )
    project.optimise_run("both(true)")
    goal = "both(retractall(urgent(4)))"
    assert project.outcome(project.output, goal)[0] == project.outcome(project.program, goal)[0]


def test_a_run_that_writes_a_file_runs_once(project):
    log = project.folder / "log"
    project.write(
        COUNTING
        + "main :- count(20000, 0, S), open(log, append, Out), print(Out, S), close(Out).\n"
    )
    summary = project.optimise_run("main")
    assert log.read_text() == str(sum(n * n % 7 for n in range(20001)))
    assert "open/3" in summary and "count/3" in summary


def test_arguments_reach_the_script_and_python_gets_the_times(project):
    project.write(
        COUNTING
        + "main :- current_prolog_flag(argv, [A]), atom_number(A, N), count(N, 0, S), print(S).\n"
    )
    done = pybridge.optimise(
        project.program, output=project.output, goal="main", arguments=["90000"]
    )
    assert "count/3" in done.changed
    assert done.run_once is None
    assert done.seconds[1] < done.seconds[0]
    assert done.predicates[0].predicate == "count/3"


def test_a_goal_that_the_program_builds_may_redefine_it(project):
    project.write(
        COUNTING
        + "attempt(Goal) :- ignore(Goal).\n"
        + "step(quiet, true).\n"
        + "step(loud, (abolish(count/3), assertz(count(_, _, none)))).\n"
        + "main(How) :- between(1, 2000, N), N mod 1000 =:= 0, count(N, 0, S), print(S),\n"
        + "    step(How, Goal), attempt(Goal), fail.\n"
        + "main(_) :- count(90000, 0, S), print(S).\n"
    )
    assert "count/3" in project.optimise_run("main(quiet)")
    printed = project.outcome(project.output, "main(loud)")[0]
    assert printed == project.outcome(project.program, "main(loud)")[0]
    assert printed.endswith("nonenone")


def test_explain_names_the_root_cause_in_every_form(project):
    project.write(STOCK)
    page = project.folder / "report.html"
    command = ["explain", project.program, "--goal", "main(1500)"]
    rows = json.loads(project.creek(*command, "--json", "--report", page).stdout)
    by_name = {row["predicate"]: row for row in rows}

    assert rows[0]["predicate"] == "wanted/2" and rows[0]["line"] == 10
    assert [row["share"] for row in rows] == sorted((row["share"] for row in rows), reverse=True)
    assert "the written order restored" in rows[0]["done"]
    # Timed on the facts of one run, though main/1 has been observed again since.
    assert rows[0]["cases"][0]["before"] < 8000e-7
    assert not any("dynamic" in reason or "order" in reason for reason in rows[0]["reasons"])
    assert "main.pl:13, reached through check/2" in by_name["round/1"]["reasons"][0]
    assert "reached through check/2" in page.read_text("utf-8")

    screen = project.creek(*command).stdout.splitlines()
    assert "wanted/2" in screen[0] and len(screen) <= 40


@pytest.mark.parametrize(
    ("goal", "message"),
    [("main(", "cannot read"), ("mian(3)", "mian/1"), ("main(x)", "integer")],
)
def test_a_bad_goal_is_named_and_nothing_is_written(project, goal, message):
    project.write(STOCK)
    done = project.creek("optimise", project.program, "--goal", goal, "-o", project.output)
    assert done.returncode != 0
    assert message.lower() in done.stderr.lower() and "Traceback" not in done.stderr
    assert not project.output.exists()


def test_a_goal_that_fails_and_an_included_file_with_cr_ends_are_named(project):
    project.write(COUNTING)
    assert "The goal failed" in project.optimise_run("count(3, 0, S), S = none")

    project.write(":- include(old).\n")
    project.program.with_name("old.pl").write_bytes(b"a(1).\r% b\rb(X) :- a(X).\r")
    done = project.creek("explain", project.program, "--goal", "b(_)")
    assert "old.pl" in done.stderr and "CR" in done.stderr


def test_a_recursion_called_from_its_free_end_gains_and_keeps_its_order(project):
    project.write(
        ":- dynamic parent/2.\n"
        "above(A, T) :- parent(A, T).\n"
        "above(A, T) :- parent(A, B), above(B, T), (A =:= 801 -> print(met) ; true).\n"
        "main(From) :-\n"
        "    forall((between(2, 2000, N), C is 2 + N * 37 mod 1999, B is C // 2),\n"
        "           assertz(parent(C, B))),\n"
        "    To is From + 9, forall((between(From, To, T), above(A, T)), (print(A), nl)).\n"
    )
    assert "above/2" in project.optimise_run("main(50)")
    (written, slow), (printed, fast) = (
        project.outcome(program, "main(95)") for program in (project.program, project.output)
    )
    assert printed == written and "met" in printed
    assert fast < slow / 3
