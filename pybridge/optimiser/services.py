"""What a Prolog job asks of Python."""

import random
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pybridge.bridge.worker import tell_parent
from pybridge.errors import CreekError

if TYPE_CHECKING:
    from pybridge.optimiser.runs import Baseline

_baseline: "Baseline | None" = None  # A worker serves one job.


def progress(request: Mapping[str, Any]) -> None:
    tell_parent(request)


def expect(request: Mapping[str, Any]) -> None:
    tell_parent(request)


def measure(request: Mapping[str, Any]) -> float | None:
    """The seconds that a draft takes for the user's goals, or nothing if it does something else."""
    from pybridge.optimiser.runs import Baseline, install

    global _baseline
    _baseline = _baseline or Baseline(request["run"])
    run = _baseline.trial(install(request["files"])[-1])
    return run.seconds if run else None


def draw(request: Mapping[str, Any]) -> list[tuple[int, list[bool]]]:
    """For each query, the number of an answer and which of its parts to give.

    Prolog's own random numbers differ from one build to the next.
    """
    dice = random.Random(request["seed"])
    answers = list(enumerate(request["sizes"], start=1))
    return [
        (number, _given_parts(size, request["given"], dice))
        for number, size in (dice.choice(answers) for _ in range(request["count"]))
    ]


def _given_parts(size: int, given: str | None, dice: random.Random) -> list[bool]:
    if given is None:
        count = dice.randint(1, size - 1) if size > 1 else dice.randint(0, size)
        shown = dice.sample(range(size), count)
        return [place in shown for place in range(size)]
    signs = [sign for sign in given if sign not in ", "]
    if len(signs) != size or not set(signs) <= {"+", "-"}:
        raise CreekError(f"--given needs one + or - for each of {size} arguments: {given!r}")
    return [sign == "+" for sign in signs]
