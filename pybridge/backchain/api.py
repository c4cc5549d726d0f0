"""Evolve a prover for an axiom file, and prove goals with it."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pybridge.backchain.evolution import Stage
from pybridge.backchain.theory import Theory
from pybridge.backchain.training import Evolution, Options, Progress, train
from pybridge.bridge.engine import call

__all__ = [
    "AxiomProof",
    "Evolution",
    "Stage",
    "Step",
    "Suggestion",
    "evolve",
    "prove_from_axioms",
    "read_theory",
]


@dataclass(frozen=True)
class Step:
    goal: str
    rule: str
    axiom: int
    """Counted from 1, in the order of the file."""
    formula: str
    leaves: str | None
    """The goal left to prove, if any."""


@dataclass(frozen=True)
class Suggestion:
    rule: str
    axiom: int
    score: float
    valid: bool


@dataclass(frozen=True)
class AxiomProof:
    goal: str
    status: Literal["theorem", "unknown"]
    """`unknown` says that the three rules cannot reach the goal, not that it is false."""
    steps: tuple[Step, ...]
    abandoned: int
    """Steps tried and given up: 0 if following the network greedily was enough."""
    suggestions: dict[str, tuple[Suggestion, ...]]
    """If asked for: every move, best first, for each goal of the proof."""
    model: Path | None
    """None if there was no model, so that a network was evolved in memory."""
    seconds: float
    text: str


def read_theory(axioms: Path | str) -> Theory:
    """Ask Prolog, once, for every valid step from the axioms in a file."""
    return Theory(call("backchain/requests", "describe_axioms", {"file": str(axioms)}))


def evolve(
    axioms: Path | str,
    output: Path | str | None = None,
    *,
    seed: int = 0,
    incremental: bool = True,
    brainstorm: bool = True,
    generations: int | None = None,
    resume: bool = False,
    progress: Progress | None = None,
) -> Evolution:
    """Evolve a network and save it to `output`, by default the axiom file's name with `.model`.

    `generations` limits the multi-step stage. With `resume`, only that stage runs, from the
    population in `output`. `progress` is told the stage, and its generations so far and at most.
    """
    options = Options(seed, incremental, brainstorm, generations, resume)
    model = None if output is None else Path(output)
    return train(read_theory(axioms), Path(axioms), model, options, progress)


def prove_from_axioms(
    axioms: Path | str, goal: str, *, model: Path | str | None = None, suggestions: bool = False
) -> AxiomProof:
    """Find and check a proof of `goal` by QED, modus ponens and modus tollens.

    Without `model`, use the one that `evolve` writes by default, or else evolve one in memory.
    """
    started = time.perf_counter()
    request = {
        "file": str(axioms),
        "goal": goal,
        "model": None if model is None else str(model),
        "suggestions": suggestions,
    }
    reply = call("backchain/requests", "prove_goal", request)
    return AxiomProof(
        goal=reply["goal"],
        status=reply["status"],
        steps=tuple(Step(**step) for step in reply["steps"]),
        abandoned=reply["abandoned"],
        suggestions={
            advice["goal"]: tuple(Suggestion(**move) for move in advice["moves"])
            for advice in reply["suggestions"]
        },
        model=None if reply["model"] is None else Path(reply["model"]),
        seconds=time.perf_counter() - started,
        text=reply["text"],
    )
