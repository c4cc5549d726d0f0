"""Getting sample queries, from a real run or from a predicate's own answers."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pybridge.bridge.worker import Report
from pybridge.errors import CreekError
from pybridge.files import refuse_overwrite, write_atomically
from pybridge.optimiser.jobs import TIME_LIMIT, FilePath, Options, job_request, run_prolog_job


@dataclass(frozen=True)
class QueryFile:
    text: str
    count: int
    caveat: str | None


def record(
    program: FilePath,
    goal: str,
    output: FilePath | None = None,
    *,
    predicates: Sequence[str] = (),
    load: Sequence[FilePath] = (),
    arguments: Sequence[str] = (),
    limit: int = 100,
    time_limit: float = 600,
    report: Report | None = None,
) -> QueryFile:
    """Run `goal` once, and collect up to `limit` distinct calls of each of `predicates`."""
    outputs = [] if output is None else [Path(output)]
    for path in outputs:
        refuse_overwrite(path, map(Path, load))
    request = job_request(program, None, Options(time_limit=time_limit), outputs) | {
        "goal": goal,
        "predicates": list(predicates),
        "load": list(map(str, load)),
        "arguments": list(arguments),
        "limit": limit,
    }
    reply = run_prolog_job("record", "record_calls", request, report)
    if not reply["queries"]:
        chosen = ", ".join(predicates) or "a predicate without side effects"
        raise CreekError(f"{goal} made no call of {chosen} that could be written to a file")
    caveat = None if reply["succeeded"] else f"{goal} failed; its calls until then are recorded"
    text = "".join(reply["keep_order"] + reply["queries"])
    return _saved(QueryFile(text, len(reply["queries"]), caveat), outputs)


def sample(
    program: FilePath,
    predicate: str,
    output: FilePath | None = None,
    *,
    count: int = 100,
    given: str | None = None,
    seed: int = 0,
    time_limit: float = TIME_LIMIT,
    report: Report | None = None,
) -> QueryFile:
    """Draw queries from the answers of `predicate`, a NAME/ARITY or a goal.

    `given` has a `+` (given) or `-` (asked for) for each argument. Without it, each query is
    given a random choice of them, but never all.
    """
    outputs = [] if output is None else [Path(output)]
    request = job_request(program, None, Options(time_limit=time_limit), outputs)
    reply = run_prolog_job("sample", "sample_answers", request | {"predicate": predicate}, report)
    if not reply["answers"]:
        raise CreekError(f"{predicate} gave no answer to draw from in {time_limit:g} s")
    dice = random.Random(seed)
    text = "".join(_query(dice.choice(reply["answers"]), given, dice) for _ in range(count))
    caveat = None if reply["complete"] else f"drawn from the first answers of {predicate} only"
    return _saved(QueryFile(text, count, caveat), outputs)


def _query(answer: Mapping[str, Any], given: str | None, dice: random.Random) -> str:
    parts, size = answer["parts"], len(answer["parts"])
    if given is None:
        shown = set(dice.sample(range(size), dice.randint(min(1, size), max(min(1, size), size - 1))))
    else:
        signs = [sign for sign in given if sign not in ", "]
        if len(signs) != size or not set(signs) <= {"+", "-"}:
            raise CreekError(f"--given needs one + or - for each of {size} arguments: {given!r}")
        shown = {place for place, sign in enumerate(signs) if sign == "+"}
    filled = [part if place in shown else "_" for place, part in enumerate(parts)]
    text = "".join(map(str.__add__, map(str, answer["pieces"]), [*filled, ""]))
    return text + (".\n" if text.endswith(")") else " .\n")


def _saved(queries: QueryFile, outputs: Sequence[Path]) -> QueryFile:
    for path in outputs:
        write_atomically(path, queries.text.encode())
    return queries
