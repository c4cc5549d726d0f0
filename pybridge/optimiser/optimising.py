"""Optimising: Prolog tunes and writes the program, and fresh processes check the result."""

import math
import os
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from pybridge.bridge.worker import Report
from pybridge.errors import CreekError
from pybridge.optimiser.jobs import (
    RUN_TIME_LIMIT,
    TIME_LIMIT,
    FilePath,
    Options,
    as_list,
    job_request,
    run_prolog_job,
)
from pybridge.optimiser.results import Explanation, Optimisation, explanations
from pybridge.optimiser.runs import Baseline, Run, fastest, install

BUDGET = 25.0
RUN_BUDGET = 45.0  # Each trial of a goal is a whole run.
TUNING_SHARE = 0.7  # The rest of the budget is for the last check of the queries.
LEAST_GAIN = 1.05
LEAST_RUN_GAIN = 1.08  # Runs of one program differ by nearly this much.
CLEAR_RUN_GAIN = 1.3  # A smaller one is timed again,
RETIMING = 2.0  # for about so many seconds.
MUCH_MORE = 2
COLD_START = 1e-6  # What reaching a plan costs a query that finds none of it in the cache.


def explain(
    program: FilePath,
    queries: FilePath | None = None,
    *,
    goal: str | Sequence[str] = (),
    arguments: Sequence[str] = (),
    budget: float | None = None,
    options: Options | None = None,
    page: FilePath | None = None,
    report: Report | None = None,
) -> list[Explanation]:
    """What `optimise` would do to each predicate, and why, the dearest first.

    With `page`, also write that as a web page.
    """
    pages = [] if page is None else [Path(page)]
    request = _request(program, queries, goal, arguments, options, pages)
    predicates = explain_request(request, budget, report)
    for path in pages:
        from pybridge.optimiser.page import write_page

        write_page(path, "explain", program=Path(program), predicates=predicates)
    return predicates


def explain_request(
    request: Mapping[str, Any], budget: float | None = None, report: Report | None = None
) -> list[Explanation]:
    with _scratch(request) as placed:
        return explanations(_tune(placed, [], _budget(request, budget), report))


def optimise(
    program: FilePath,
    queries: FilePath | None = None,
    output: FilePath | None = None,
    *,
    goal: str | Sequence[str] = (),
    arguments: Sequence[str] = (),
    budget: float | None = None,
    jobs: int = 2,
    options: Options | None = None,
    report: Report | None = None,
) -> Optimisation:
    """Write a faster program with the same answers, or the program as it is.

    It is tuned on a real run of `goal`, with the script's `arguments`, or on sample `queries`.
    """
    if output is None:
        raise CreekError("name the output to write")
    request = _request(program, queries, goal, arguments, options, [Path(output)])
    seconds = _budget(request, budget)
    final = Path(output).parent.resolve() / Path(output).name
    with _scratch(request) as placed:
        optimised = _from_run if "goals" in request else _from_queries
        result, drafts = optimised(placed, final, seconds, jobs, report)
        files = install(drafts)
    if os.access(program, os.X_OK) and final.is_file():  # A script stays one.
        shutil.copymode(program, final)
    return replace(result, files=files)


def _request(
    program: FilePath,
    queries: FilePath | None,
    goal: str | Sequence[str],
    arguments: Sequence[str],
    options: Options | None,
    outputs: Sequence[Path] = (),
) -> dict[str, Any]:
    goals, options = as_list(goal), options or Options()
    if bool(goals) == (queries is not None):
        raise CreekError("give either a goal to run (--goal) or sample queries (--queries)")
    if not goals:
        if arguments:
            raise CreekError("a script's arguments need --goal")
        return job_request(program, queries, options, outputs)
    if options.first or options.any_order:
        raise CreekError("--first and --any-order concern sample queries; a run keeps its output")
    if options.time_limit == TIME_LIMIT:
        options = replace(options, time_limit=RUN_TIME_LIMIT)
    request = job_request(program, None, options, outputs)
    return request | {"goals": goals, "arguments": as_list(arguments)}


def _budget(request: Mapping[str, Any], budget: float | None) -> float:
    if budget is None:
        return RUN_BUDGET if "goals" in request else BUDGET
    if not 0 < budget < 1e7:
        raise CreekError(f"the budget must be some seconds, not {budget}")
    return budget


@contextmanager
def _scratch(request: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """Add the places of trials: in a scratch folder, or beside a program that must stay home."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        beside = Path(request["program"]).parent.resolve() / f".creek-{scratch.name}.pl"
        places = {"scratch": str(scratch), "trial": str(scratch / "trial.pl")}
        try:
            yield {**request, **places, "beside": str(beside), "prefix": str(scratch / "trial-")}
        finally:
            if beside.exists():
                beside.unlink()


def _drafts(request: Mapping[str, Any], places: Sequence[Path]) -> list[dict[str, Any]]:
    """For each place the program with its rewrites, and then without."""
    return [
        {"output": str(place), "plans": plans, "prefix": f"{request['prefix']}{number}-"}
        for number, (plans, place) in enumerate(product([True, False], places))
    ]


def _tune(
    request: Mapping[str, Any],
    drafts: Sequence[Mapping[str, Any]],
    budget: float,
    report: Report | None,
) -> Any:
    if "goals" in request:
        job, extra = "optimise_run", {"budget": budget, "run": request}
    else:
        job, extra = "optimise", {"budget": TUNING_SHARE * budget}
    return run_prolog_job(job, job, {**request, **extra, "drafts": drafts}, report)


def _result(reply: Mapping[str, Any]) -> Optimisation:
    gain = reply.get("any_order_gain") or 0
    return Optimisation(
        explanations(reply),
        reply["changed"],
        reply["reordered"],
        files=[],
        out_of_budget=reply["late"],
        obstacle=reply["obstacle"],
        any_order_gain=gain if gain >= MUCH_MORE else None,
        run_once=reply.get("run_once"),
        caveats=tuple(reply.get("caveats", ())),
    )


def _from_run(
    request: Mapping[str, Any], final: Path, budget: float, _jobs: int, report: Report | None
) -> tuple[Optimisation, Any]:
    reply = _tune(request, _drafts(request, [final]), budget, report)
    for_trial, optimised, unchanged = reply["drafts"]
    result = _result(reply)
    if result.changed and not result.run_once:
        if report:
            report("Timing the output", 0, 1)
        result = _timed(result, request, install(for_trial)[-1])
    return result, optimised if result.changed else unchanged


def _timed(result: Optimisation, request: Mapping[str, Any], trial: Path) -> Optimisation:
    written = Baseline(request)
    trials = [written.trial(trial)]
    if (
        trials[0]
        and not request["by_count"]
        and written.seconds < CLEAR_RUN_GAIN * trials[0].seconds
    ):
        for _ in range(min(4, math.ceil(RETIMING / (2 * written.seconds)))):
            written.repeat()
            trials.append(written.trial(trial))
    if not written.runs:
        return _without_rewrites(result, "the written program does not run in a plain swipl")
    if None in trials:
        return _without_rewrites(result, "the last check found that the output does something else")
    before, after = fastest(written.runs), fastest([one for one in trials if one])
    speedup = before.seconds / after.seconds
    if not _pays(before, after):
        return _without_rewrites(result, f"with the rewrites, the run was {speedup:.2f}x as fast")
    checked = len(trials) if written.steady else 0
    return replace(
        result, checked=checked, speedup=speedup, seconds=(before.seconds, after.seconds)
    )


def _pays(before: Run, after: Run) -> bool:
    """A run that has already repaid the longer load will gain more on larger work."""
    return before.seconds >= LEAST_RUN_GAIN * after.seconds or (
        before.seconds >= after.seconds
        and before.after_loading >= LEAST_RUN_GAIN * after.after_loading
    )


def _without_rewrites(result: Optimisation, obstacle: str) -> Optimisation:
    return replace(result, changed=[], reordered=[], obstacle=obstacle)


def _from_queries(
    request: Mapping[str, Any], final: Path, budget: float, jobs: int, report: Report | None
) -> tuple[Optimisation, Any]:
    started = time.monotonic()
    trial = Path(request["trial"])
    reply = _tune(request, _drafts(request, [trial, final]), budget, report)
    for_trial, optimised, unchanged_for_trial, unchanged = reply["drafts"]
    result = _result(reply)
    checking = {
        **request,
        "numbers": reply["repeatable"],
        "reordered": result.reordered,
        "seconds": max(0.5, (budget - (time.monotonic() - started)) / 5),
    }
    if report:
        report("Checking the output", 0, 1)
    if result.changed and reply["repeatable"] is not None:
        install(for_trial)
        result = _checked(result, checking, trial, jobs)
    elsewhere = final.parent != Path(request["program"]).parent.resolve()
    if result.obstacle and reply["repeatable"] is not None and elsewhere:
        install(unchanged_for_trial)
        if isinstance(failure := _runs(checking | {"program": str(trial)}), CreekError):
            raise CreekError(f"the program does not run from another folder: {failure}")
    return result, optimised if result.changed else unchanged


def _checked(
    result: Optimisation, request: Mapping[str, Any], trial: Path, jobs: int
) -> Optimisation:
    from joblib import Parallel, delayed

    written, planned = Parallel(n_jobs=jobs, prefer="threads")(
        delayed(_runs)({**request, "program": program})
        for program in (request["program"], str(trial))
    )
    obstacle = _obstacle(written, planned)
    if obstacle:
        return _without_rewrites(result, obstacle)
    both = list(zip(written, planned, strict=False))
    before, after = (sum(run[side]["seconds"] for run in both) for side in (0, 1))
    speedup = before / after if after else None
    slight = before < LEAST_GAIN * (after + COLD_START * len(both))
    if speedup is not None and slight and len(written) >= len(planned):
        obstacle = (
            f"the plans measured only {speedup:.2f}x as fast on the sample queries"
            if speedup < LEAST_GAIN
            else "the plans save under a microsecond a query, which reaching them would cost"
        )
        return _without_rewrites(result, obstacle)
    return replace(result, checked=len(both), speedup=speedup)


def _runs(request: Mapping[str, Any]) -> Any:
    try:
        return run_prolog_job("verify", "run_queries", request)
    except CreekError as error:
        return error


def _obstacle(written: Any, planned: Any) -> str | None:
    if isinstance(written, CreekError):
        raise written
    if isinstance(planned, CreekError):
        return f"the last check failed: {planned}"
    for before, after in zip(written, planned, strict=False):
        if before["digest"] != after["digest"]:
            return f"the last check found other answers for {before['query']}"
    return None
