"""Timing the columns of one case in fresh processes, in interleaved rounds."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypedDict

from bench.optimiser.case import Case
from bench.optimiser.processes import RunError, run_prolog

SCRIPT = Path(__file__).with_name("run_queries.pl")
# A column whose processes have taken this long gets no further round.
ROUNDS_SECONDS = 6
# Room for loading, which the limit does not cover, and for a busy machine.
SPARE_SECONDS = 120

# How run_queries.pl runs a column. `runner` is "native", "planned" (a compiled peer), "planner"
# (with `method`) or "omi" (with `omi` and `options`). `again` asks for a second run as well.
Job = Mapping[str, object]


@dataclass(frozen=True)
class Settings:
    rounds: int
    limit: float


class Answers(TypedDict):
    query: str
    count: int
    summary: str  # A digest of all answers, or the text of the first.


@dataclass
class Timing:
    """CPU seconds, summed over the queries' best runs. `over` marks the limit as a lower bound."""

    seconds: float | None = None
    again: float | None = None
    load: float | None = None
    over: bool = False
    failure: str | None = None
    processes: int = 0
    notes: list[str] = field(default_factory=list)
    answers: list[Answers] | None = None


def run_job(case: Case, job: Job, limit: float, scratch: Path, *, answers: bool) -> dict[str, Any]:
    training, unseen, result = (scratch / f"job.{part}" for part in ("training", "unseen", "json"))
    training.write_text(case.training, encoding="utf-8")
    unseen.write_text(case.unseen, encoding="utf-8")
    result.unlink(missing_ok=True)
    whole = {
        "program": case.program,
        "wanted": case.wanted,
        "tabled": case.tabled,
        "training": training,
        "unseen": unseen,
        "result": result,
        "limit": limit,
        "answers": answers,
        "again": False,
        **job,
    }
    words = [json.dumps(whole, default=str)]
    cost = run_prolog(SCRIPT, "run_queries", words, SPARE_SECONDS + 10 * limit)
    if not result.exists():
        raise RunError("the program halted")
    return {**json.loads(result.read_text(encoding="utf-8")), "wall": cost.seconds}


def time_columns(
    case: Case, jobs: Mapping[str, Job], settings: Settings, scratch: Path
) -> dict[str, Timing]:
    runs: dict[str, list[dict[str, Any]]] = {column: [] for column in jobs}
    failures = {}
    for _ in range(settings.rounds):
        for column, done in runs.items():
            if column in failures or not worth_repeating(done):
                continue
            try:
                done.append(run_job(case, jobs[column], settings.limit, scratch, answers=not done))
            except RunError as error:
                failures[column] = str(error)
    return {
        column: Timing(failure=failures[column])
        if column in failures
        else summarise(done, settings.limit)
        for column, done in runs.items()
    }


def worth_repeating(runs: list[dict[str, Any]]) -> bool:
    return all(run["first"] for run in runs) and sum(run["wall"] for run in runs) < ROUNDS_SECONDS


def summarise(runs: list[dict[str, Any]], limit: float) -> Timing:
    timing = Timing(
        seconds=best_total(runs, "first"),
        again=best_total(runs, "again"),
        load=min(run["load"] for run in runs),
        processes=len(runs),
        answers=runs[0]["answers"],
    )
    if timing.seconds is None:
        timing.seconds, timing.over = limit, True
    elif timing.answers is None:
        return Timing(failure="its answers could not be collected in time")
    elif not timing.answers:
        return Timing(failure="no query is unseen")
    elif not any(run["training"] for run in runs):
        timing.notes.append("its training queries were cut short at the limit")
    return timing


def best_total(runs: list[dict[str, Any]], phase: str) -> float | None:
    finished = [run[phase] for run in runs if run[phase]]
    return sum(map(min, zip(*finished, strict=True))) if finished else None
