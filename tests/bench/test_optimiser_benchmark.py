import json
from random import Random

import pytest
from click.testing import CliRunner

from bench.optimiser.__main__ import main
from bench.optimiser.ratios import Ratio, mean_ratio, ratio
from bench.optimiser.timing import Timing
from bench.optimiser.workloads.learner import rule_bodies
from bench.optimiser.workloads.molecules import synthetic_molecule

FACTS = "edge(a, b). edge(b, c). edge(b, d). edge(c, d).\n"
RULE = "two(X, Z) :- edge(X, Y), edge(Y, Z).\n"
QUERIES = "two(b, Z).\n% unseen\ntwo(a, Z).\ntwo(a, W).\ntwo(b, Z).\ntwo(X, c).\n"


@pytest.fixture
def bench(tmp_path):
    """Run one small case with this expert rule; give the command's result and the timings."""

    def run(expert, columns, *options, queries=QUERIES):
        (tmp_path / "tiny.pl").write_text(FACTS + RULE)
        (tmp_path / "tiny.expert.pl").write_text(FACTS + expert)
        (tmp_path / "tiny.queries").write_text(queries)
        figures = tmp_path / "figures.json"
        words = ["--cases", tmp_path, "--only", "tiny", "--columns", columns, "--rounds", 1]
        result = CliRunner().invoke(main, list(map(str, [*words, "--json", figures, *options])))
        return result, json.loads(figures.read_text())["cases"]["rows"]["tiny"]["timings"]

    return run


def test_columns_agree_on_the_distinct_unseen_queries(bench):
    result, timings = bench(RULE, "written,expert,warren,popper")
    assert result.exit_code == 0, result.output
    assert [timing["answers"] for timing in timings.values()] == [3] * 4


def test_other_answers_fail_a_column(bench):
    result, timings = bench("two(a, c). two(a, e).\n", "written,expert")
    assert result.exit_code == 1
    assert "tiny, expert: failed: its 2 answers to two(a," in result.output
    assert timings["expert"]["seconds"] is None


@pytest.mark.parametrize(("end", "valid"), [("d", True), ("e", False)])
def test_a_first_answer_may_differ_but_must_be_valid(bench, end, valid):
    queries = "% first\n% unseen\ntwo(a, Z).\n"
    result, _ = bench(f"two(a, {end}).\n", "expert", queries=queries)
    assert (result.exit_code == 0) == valid
    assert ("is no answer of the written program" not in result.output) == valid


def test_an_endless_column_shows_the_limit(bench):
    result, timings = bench("two(_, _) :- repeat, fail.\n", "expert", "--limit", 0.1)
    assert timings["expert"]["over"]
    assert "> 0.1 s" in result.output


def test_a_bound_carries_into_the_mean():
    bounded = ratio(Timing(seconds=8, over=True), Timing(seconds=1))
    assert str(mean_ratio([bounded, Ratio(2)])) == "> 4x"
    assert mean_ratio([bounded, Ratio(2, "<")]) is None


def test_learned_bodies_are_seeded_and_some_are_cyclic():
    molecules = [synthetic_molecule("m", Random(1))]
    bodies = rule_bodies(molecules, Random(2), 40, range(6, 16))
    assert bodies == rule_bodies(molecules, Random(2), 40, range(6, 16))
    assert all(6 <= len(body) <= 15 for body in bodies)
    spare_bonds = set()
    for body in bodies:
        bonds = [goal.split(", ")[1:3] for goal in body if goal.startswith("bond")]
        spare_bonds.add(len(bonds) + 1 - len({atom for bond in bonds for atom in bond}))
    assert min(spare_bonds) == 0 < max(spare_bonds)
