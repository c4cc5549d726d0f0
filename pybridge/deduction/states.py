"""The remembered states of the search, and whole generations of networks walking them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

from pybridge.bridge import engine
from pybridge.sane import Networks

Stage = Literal["implication", "connectives", "quantifiers"]
STAGES: tuple[Stage, ...] = ("implication", "connectives", "quantifiers")
Indices = NDArray[np.intp]

_PROLOG = "deduction/training/states"
_WORD = 64
_UNEXPANDED = -1


@dataclass(frozen=True)
class Feature:
    name: str
    scale: int


@dataclass(frozen=True)
class Theorem:
    start: int
    """Its first state."""
    par: int
    """The lines, after the premises, of a proof that has been shortened."""


@cache
def features() -> tuple[Feature, ...]:
    return tuple(Feature(**feature) for feature in engine.call(_PROLOG, "feature_list", {}))


def generate(stage: Stage, seed: int, count: int) -> list[str]:
    """Random valid sequents, as text."""
    sequents: list[str] = engine.call(
        _PROLOG, "generate", {"stage": stage, "seed": seed, "count": count}
    )
    return sequents


class _Column:
    """An array that grows at its end."""

    def __init__(self, dtype: DTypeLike, *shape: int) -> None:
        self._store = np.zeros((1024, *shape), dtype)
        self.size = 0

    @property
    def values(self) -> NDArray[Any]:
        return self._store[: self.size]

    def append(self, value: Any) -> None:
        if self.size == len(self._store):
            self._store = np.concatenate([self._store, np.zeros_like(self._store)])
        self._store[self.size] = value
        self.size += 1


class StateGraph:
    """States with their valid steps, and steps with the states that they leave open.

    Prolog expands a state when the first network reaches it, and never again.
    """

    def __init__(self) -> None:
        self._scales = np.array([feature.scale for feature in features()], np.float32)
        self._theorems: list[int] = []
        self._keys: list[tuple[int, int]] = []
        self._states: dict[tuple[int, int], int] = {}
        self._first_step, self._step_count = _Column(np.intp), _Column(np.intp)
        self._inputs = _Column(np.float32, len(self._scales))
        self._lines, self._cited = _Column(np.intp), _Column(np.uint64, 2)
        self._first_child, self._child_count = _Column(np.intp), _Column(np.intp)
        self._children = _Column(np.intp)
        self.expansions = 0
        self.visits = 0

    def open(self, stage: Stage, seed: int, count: int) -> list[Theorem]:
        """Generate `count` theorems, and keep those that take some proving."""
        request = {"stage": stage, "seed": seed, "count": count}
        opened = engine.call(_PROLOG, "open_theorems", request)
        self._theorems += [reply["theorem"] for reply in opened]
        return [Theorem(self._state(reply["theorem"], 1), reply["par"]) for reply in opened]

    def close(self) -> None:
        engine.call(_PROLOG, "close_theorems", {"theorems": self._theorems})

    def proof_lengths(self, networks: Networks, theorems: Sequence[Theorem]) -> NDArray[np.float64]:
        """The lines of each network's first proof of each theorem, shaped (networks, theorems).

        A network that is far over par, or comes to a dead end, gets infinity.
        """
        shape = len(networks), len(theorems)
        allowed = np.tile([1.5 * theorem.par + 6 for theorem in theorems], len(networks))
        lines = np.zeros(allowed.size)
        cited = np.zeros((allowed.size, 2), np.uint64)
        walkers = np.arange(allowed.size)
        states = np.tile([theorem.start for theorem in theorems], len(networks))
        while len(walkers):
            self._expand(states)
            lines[walkers[self._step_count.values[states] == 0]] = np.inf
            going = lines[walkers] < np.inf
            walkers, states = walkers[going], states[going]
            steps = self._choices(networks, walkers // len(theorems), states)
            np.add.at(lines, walkers, self._lines.values[steps])
            np.bitwise_or.at(cited, walkers, self._cited.values[steps])

            counts = self._child_count.values[steps]
            walkers = np.repeat(walkers, counts)
            states = self._children.values[_ranges(self._first_child.values[steps], counts)]
            lines[lines + np.bincount(walkers, minlength=lines.size) > allowed] = np.inf
            going = lines[walkers] < np.inf
            walkers, states = walkers[going], states[going]
        shared = np.unpackbits(cited.view(np.uint8), axis=1).sum(axis=1)
        total: NDArray[np.float64] = (lines + shared).reshape(shape)
        return total

    def _choices(self, networks: Networks, walking: Indices, states: Indices) -> Indices:
        """The best step of each state, to the network walking it. `walking` is sorted."""
        self.visits += len(states)
        counts = self._step_count.values[states]
        steps = _ranges(self._first_step.values[states], counts)
        if not len(steps):
            return steps
        edges = np.concatenate([[0], np.cumsum(counts)])
        bounds = edges[np.searchsorted(walking, np.arange(len(networks) + 1))]
        scores = np.empty(len(steps), np.float32)
        for network in np.flatnonzero(np.diff(bounds)):
            own = slice(bounds[network], bounds[network + 1])
            inputs = self._inputs.values.take(steps[own], axis=0)
            scores[own] = networks.select(network).net_outputs(inputs)[0, :, 0]
        best = np.repeat(np.maximum.reduceat(scores, edges[:-1]), counts)
        # Of equals the first wins, as in the search.
        tied = np.where(scores == best, steps, np.iinfo(np.intp).max)
        chosen: Indices = np.minimum.reduceat(tied, edges[:-1])
        return chosen

    def _state(self, theorem: int, number: int) -> int:
        key = theorem, number
        if key not in self._states:
            self._states[key] = len(self._keys)
            self._keys.append(key)
            self._first_step.append(_UNEXPANDED)
            self._step_count.append(0)
        return self._states[key]

    def _expand(self, states: Indices) -> None:
        new = np.unique(states[self._first_step.values[states] == _UNEXPANDED])
        if not len(new):
            return
        self.expansions += len(new)
        request = {"states": json.dumps([self._keys[state] for state in new])}
        expansions = json.loads(engine.call(_PROLOG, "expand_states", request))
        for state, steps in zip(new, expansions, strict=True):
            self._first_step.values[state] = self._lines.size
            self._step_count.values[state] = len(steps)
            for inputs, lines, cited, children in steps:
                self._inputs.append(inputs / self._scales)
                self._lines.append(lines)
                self._cited.append(divmod(cited, 1 << _WORD))
                self._first_child.append(self._children.size)
                self._child_count.append(len(children))
                for child in children:
                    self._children.append(self._state(self._keys[state][0], child))


def _ranges(starts: Indices, counts: Indices) -> Indices:
    """The ranges start..start+count, one after another."""
    before = np.cumsum(counts) - counts
    ranges: Indices = np.repeat(starts - before, counts) + np.arange(counts.sum())
    return ranges
