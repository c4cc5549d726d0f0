"""Callers that can see order, and data that changes after optimising."""

import pytest

SAMPLE = "pair(X, Y).\n"

CALLERS = {
    "goal built at run time": "first(X) :- G =.. [pair, X, _], once(G).",
    "lambda": "first(X) :- maplist([A]>>once(pair(A, _)), [X]).",
    "closure": "first(X) :- once(call(pair, X, _)).",
    "grammar rule": "first(X) :- phrase(one(X), []).\none(X) --> { pair(X, _) }, !.",
    "dynamic rule": ":- dynamic first/1.\nfirst(X) :- pair(X, _), !.",
    "asserted rule": "first(X) :- assertz((later(A) :- pair(A, _), !)), later(X).",
    "limit": "first(X) :- limit(1, pair(X, _)).",
    "thread": "first(X) :- first_solution(X, [pair(X, _)], []).",
    "format": 'first(x) :- format("~@", [(pair(X, _), write(X))]).',
    "cleanup": "first(X) :- setup_call_cleanup(true, once(pair(X, _)), write(done)).",
    "clause": "first(B) :- clause(pair(_, _), B).",
    "guarded =>": "first(X), pair(A, _) => X = A.",
    "matching =>": "first(X) :- m(_, X).\nm(K, X), K = f(_) => pair(X, _).\nm(_, X) => X = no.",
    "table": ":- table one/1.\none(X) :- pair(X, _), !.\nfirst(X) :- one(X).",
}


@pytest.mark.parametrize("caller", CALLERS)
def test_callers_inside_the_program_see_the_written_order(project, caller):
    project.write(f"PAIR{CALLERS[caller]}\nFACTS")
    project.optimise(SAMPLE)
    project.agree("first(X).\npair(X, Y).", any_order=["pair"])


def test_the_sampled_predicate_does_change_order_and_is_named(project):
    project.write("PAIRsource(X) :- pair(X, _).\nother(X) :- pair(X, _).\nFACTS")
    summary = project.optimise(SAMPLE + "source(X).")
    assert "another order from: pair/2, source/1\n" in summary
    assert project.run("emitted", SAMPLE) != project.run("written", SAMPLE)
    project.agree("other(X).")


def test_order_is_kept_by_default_and_the_price_is_named(project):
    # Answers that come through rules cannot be sorted back by their rows.
    rules = "pair(X, Y) :- side(X), link(X, Y).\nside(X) :- left(X), X > 1.\nside(X) :- left(X).\n"
    rows = "".join(f"left({n}).\n" for n in range(900))
    project.write(f"{rules}{rows}link(9, 2).\nlink(3, 8).\nlink(3, 2).")
    summary = project.optimise(SAMPLE, any_order=False)
    assert "another order" not in summary
    assert "--any-order would run the samples about" in summary
    project.agree(SAMPLE, ways=["emitted"])


@pytest.mark.parametrize(
    ("samples", "flags"),
    [
        (SAMPLE, ["--keep-order"]),
        (SAMPLE, ["--keep", "pair/2"]),
        (SAMPLE, ["--marked-only"]),
        (":- keep_order(pair/2).\n" + SAMPLE, []),
        (SAMPLE + "once(pair(X, Y)).", []),
    ],
)
def test_order_is_kept_on_request(project, samples, flags):
    project.write("PAIRFACTS")
    summary = project.optimise(samples, *flags)
    project.agree(SAMPLE, ways=["emitted"])
    assert ("unchanged" in summary) == (flags[:1] in (["--keep"], ["--marked-only"]))


def test_a_caller_with_waiting_goals_gets_the_written_clause(project):
    project.write("PAIRFACTS")
    project.optimise(SAMPLE)
    project.agree("freeze(X, write(X)), pair(X, Y).")


RULES = """\
:- ensure_loaded(data).
old(P, Q) :- person(P), person(Q), age(P, A), knows(P, Q), A > 60.
above(X, Y) :- boss(X, Y).
above(X, Y) :- boss(X, Z), above(Z, Y).
chain(X, Y) :- person(Y), staff(Y), above(Y, X), top(X).
"""
DATA = (
    "".join(f"person({n}).\n" for n in range(40))
    + "".join(f"age({n}, {30 + n}).\n" for n in range(40))
    + "knows(35, 1).\nknows(36, 2).\nknows(3, 4).\nstaff(1).\ntop(3).\nboss(1, 2).\nboss(2, 3).\n"
)
EDITS = {
    "a non-number": ("age(5, 35).", "age(5, unknown)."),
    "an open fact": ("knows(3, 4).", "knows(37, _)."),
    "a cycle": ("boss(2, 3).", "boss(2, 3).\nboss(8, 9).\nboss(9, 8)."),
    "a new row": ("knows(3, 4).", "knows(3, 4).\nknows(39, 9)."),
    "a rule": ("knows(3, 4).", "knows(X, 4) :- nonvar(X), X > 37."),
}


@pytest.mark.parametrize("edit", EDITS)
def test_edited_data_gives_the_written_answers(project, edit):
    project.write(RULES)
    data = project.write(DATA, "data.pl")
    goals = "old(P, Q).\nchain(X, Y).\nchain(3, Y).\n"
    project.optimise(goals)
    assert project.plans_run()
    edited = project.write(DATA.replace(*EDITS[edit]), "edited.pl")
    reload = f"copy_file('{edited}', '{data}'), consult('{data}').\n"
    for way in ("emitted", "omi"):
        project.write(DATA, "data.pl")
        reloaded = project.run(way, goals + reload + goals)[-3:]
        for after, written in zip(reloaded, project.run("written", goals), strict=True):
            assert sorted(after["answers"]) == sorted(written["answers"])
    project.agree(goals, any_order=["old", "chain"])


def test_a_table_made_dynamic_is_noticed(project):
    project.write("two(X, Y) :- left(X), right(Y), few(Y), link(X, Y).\nfew(2).\nfew(15).\nFACTS")
    project.optimise("two(X, Y).")
    goals = "two(X, Y).\ndynamic(few/1), assertz(few(28)).\ntwo(X, Y)."
    assert len(project.agree(goals, any_order=["two"])[-1]["answers"]) == 3


def test_first_gives_one_of_the_written_answers(project, root):
    project.write((root / "programs" / "access.pl").read_text())
    goals = (root / "queries" / "access.pl").read_text()
    assert "may_read/2" in project.optimise(goals, "--first")
    assert "with its clauses in the order [3," in project.output.read_text()
    goals = "".join(f"once(may_read(u{n}, d{n})).\n" for n in range(1, 25))
    project.agree(goals, ways=["emitted"])


def test_repeated_calls_are_remembered_within_one_query(project):
    project.write(
        "fib(0, 0).\nfib(1, 1).\n"
        "fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, G), fib(B, H), F is G + H.\n"
    )
    project.optimise("fib(16, F).\nfib(17, F).")
    assert project.run("emitted", "fib(90, F).")[0]["answers"] == ["fib(90,2880067194370816120)"]


def test_a_thin_wrapper_gains_what_its_callee_would(project):
    project.write("PAIRnamed(X, N) :- pair(X, _), name_of(X, N).\nname_of(3, c).\nFACTS")
    assert "named/2" in project.optimise("named(X, N).")
    project.agree("named(X, N).")


def test_explain_gives_orders_costs_and_reasons(project):
    project.write("PAIRchoice(X) :-\n    left(X),\n    link(X, _),\n    !.\nFACTS")
    text = project.command("explain", SAMPLE + "choice(X).").stdout
    assert "old: left(X), right(Y), link(X, Y)" in text
    assert "new: link(X, Y), " in text
    assert "main.pl:5 keeps the first answer" in text


@pytest.mark.parametrize(
    "rules",
    [
        "t(K) :- a(K, Y), b(Y), Y > 1.",
        "t(K) :- h(K).\nh(K) :- a(K, Y), b(Y), Y > 1.",
        "t(K) :- h(K, Y), Y > 1.\nh(K, Y) :- a(K, Y), b(Y).",
        "t(K) :- ( a(K, Y), b(Y), Y > 1 ; K = no ).",
        "t(K) :- a(K, Y), b(Y), \\+ 1 is Y mod 2.",
        "t(K) :- a(K, Y), b(Y), ends(Y).\nends(900).\nends(foo) :- ends(foo).",
    ],
    ids=["own body", "callee", "before the test", "branch", "negated", "loop"],
)
def test_a_ground_tabled_call_still_ends_at_its_first_answer(project, rules):
    facts = "".join(f"a({key}, {n}).\n" for key in "pqr" for n in range(1000))
    project.write(f":- table t/1.\n{rules}\nPAIRb(foo).\nb(900).\n{facts}a(r, foo).\nFACTS")
    project.optimise(SAMPLE * 20 + "t(p).\nt(q).")
    assert project.plans_run()
    project.agree("t(r).")
