"""Programs that a careless reordering breaks, and programs of the kinds that users report."""

import re
from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parent / "cases").glob("*/*.queries"))
MUST_GAIN = {"cryptarithm", "label_first", "late_unify", "map_colour", "selective_join", "zebra"}


@pytest.mark.parametrize("queries", CASES, ids=lambda path: path.stem)
def test_case_keeps_its_answers(project, queries):
    project.write(queries.with_suffix(".pl").read_text(encoding="utf-8"))
    goals = queries.read_text(encoding="utf-8")
    samples = goals.partition("% unseen")[0]
    summary = project.optimise(samples)
    project.agree(goals, any_order=re.findall(r"^\w+", samples, re.MULTILINE))
    if queries.stem in MUST_GAIN:
        assert "Changed" in summary
        assert project.plans_run()
