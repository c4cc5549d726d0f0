"""A column's time counts only if its answers are right."""

from dataclasses import replace
from pathlib import Path

from bench.optimiser.case import Case
from bench.optimiser.processes import RunError
from bench.optimiser.timing import Answers, Timing, run_job

QUERY_LENGTH = 80


def check_answers(
    case: Case, timings: dict[str, Timing], limit: float, scratch: Path
) -> dict[str, Timing]:
    """Fail each column that differs from the first one that ended, normally the written one."""
    ended = {column: timing.answers for column, timing in timings.items() if timing.answers}
    if not ended:
        return timings
    reference, expected = next(iter(ended.items()))
    checked = dict(timings)
    for column, answers in ended.items():
        fault = difference(answers, expected, reference, first=case.first)
        if case.first and not fault:
            fault = invalid_answer(case, answers, limit, scratch)
        if fault:
            checked[column] = Timing(failure=fault)
    if len(ended) == 1 and reference != "written" and not case.first:
        checked[reference].notes.append("no other column ended, so its answers are unchecked")
    return checked


def difference(
    answers: list[Answers], expected: list[Answers], reference: str, *, first: bool
) -> str | None:
    for found, wanted in zip(answers, expected, strict=True):
        if found["count"] != wanted["count"] or not (
            first or found["summary"] == wanted["summary"]
        ):
            return (
                f"its {found['count']} answers to {found['query'][:QUERY_LENGTH]} "
                f"are not the {wanted['count']} of the {reference} column"
            )
    return None


def invalid_answer(case: Case, answers: list[Answers], limit: float, scratch: Path) -> str | None:
    """Put first answers to the written program, which can test one even if it cannot find one."""
    claims = replace(case, training="", unseen="".join(found["summary"] for found in answers))
    try:
        verdicts = run_job(claims, {"runner": "native"}, limit, scratch, answers=True)["answers"]
    except RunError as error:
        return f"its answers could not be checked: {error}"
    if verdicts is None:
        return "the written program did not confirm its answers in time"
    for verdict in verdicts:
        if not verdict["count"]:
            return f"{verdict['query'][:QUERY_LENGTH]} is no answer of the written program"
    return None
