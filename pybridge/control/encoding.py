"""From situations to vectors: microfeatures, the triangle matrix, and the site.

The nominal inputs are numbered in that order. There can be over 100,000 and few are ever on, so a
situation is a list of input numbers until training has shown which inputs are worth a column.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pybridge.control.situation import TYPE_PATHS, Example, Situation, Size

Array = NDArray[Any]

MICROFEATURES = tuple(dict.fromkeys(name for path in TYPE_PATHS.values() for name in path))
_FEATURES_OF = {name: sorted(map(MICROFEATURES.index, path)) for name, path in TYPE_PATHS.items()}
TYPES, IDENTITIES, SITES = range(3)
LEAST_RELEVANCE = 0.05  # An input that matters only with others must still tell situations apart.


def site_name(situation: Situation) -> str:
    # Goals without arguments set no input, so only their number tells such situations apart.
    return f"{situation.site}#{situation.options}"


@dataclass(frozen=True)
class Layout:
    """Numbers the nominal inputs."""

    size: Size
    sites: tuple[str, ...]

    @cached_property
    def starts(self) -> tuple[int, int, int]:
        """The first input of each block."""
        slots = self.size.goals * self.size.positions
        types = slots * len(MICROFEATURES)
        return 0, types, types + slots * (slots - 1) // 2

    @property
    def inputs(self) -> int:
        return self.starts[SITES] + len(self.sites)

    def blocks(self, inputs: Array) -> Array:
        return np.searchsorted(self.starts, inputs, side="right") - 1

    def marks(self, situation: Situation) -> list[tuple[int, int]]:
        """The pairs of slots that hold identical terms, counted from 0."""
        slots_of = defaultdict(list)
        for slot, (_, identity) in self._terms(situation):
            slots_of[identity].append(slot)
        return [pair for slots in slots_of.values() for pair in combinations(slots, 2)]

    def active(self, situation: Situation) -> Array:
        """The inputs that are on, in rising order."""
        on = [
            slot * len(MICROFEATURES) + feature
            for slot, (name, _) in self._terms(situation)
            for feature in _FEATURES_OF[name]
        ]
        triangle = self.starts[IDENTITIES]
        on += [triangle + high * (high - 1) // 2 + low for low, high in self.marks(situation)]
        if (site := site_name(situation)) in self.sites:
            on.append(self.starts[SITES] + self.sites.index(site))
        return np.sort(np.array(on, np.int64))

    def _terms(self, situation: Situation) -> Iterable[tuple[int, tuple[str, int]]]:
        width = self.size.positions
        for number, goal in enumerate(situation.goals):
            yield from enumerate(goal[:width], number * width)


@dataclass(frozen=True)
class Encoder:
    """Keeps the inputs that varied in training: input `kept[i]` feeds column `columns[i]`.

    Inputs of one block that always agreed in training share a column, which holds their mean. A
    variable that occurs in six goals then counts no more than one that occurs in two.
    """

    layout: Layout
    kept: Array
    columns: Array

    @classmethod
    def fit(cls, layout: Layout, patterns: Sequence[Array]) -> Self:
        inputs = np.concatenate(patterns)
        rows = np.repeat(np.arange(len(patterns)), [len(pattern) for pattern in patterns])
        seen, numbers, counts = np.unique(inputs, return_inverse=True, return_counts=True)
        rows_of = np.split(rows[np.argsort(numbers, kind="stable")], np.cumsum(counts)[:-1])
        varying = np.flatnonzero(counts < len(patterns))
        column_of: dict[tuple[int, bytes], int] = {}
        columns = [
            column_of.setdefault((block, rows_of[number].tobytes()), len(column_of))
            for number, block in zip(varying, layout.blocks(seen[varying]), strict=True)
        ]
        return cls(layout, seen[varying], np.array(columns, np.int64))

    @classmethod
    def checked(cls, layout: Layout, kept: Array, columns: Array) -> Self:
        """Raise ValueError unless `fit` could have made these arrays."""
        if not (
            kept.dtype == columns.dtype == np.int64
            and kept.shape == columns.shape == (kept.size,)
            and (np.diff(kept, prepend=-1, append=layout.inputs) > 0).all()
            and np.array_equal(used := np.unique(columns), np.arange(len(used)))
        ):
            raise ValueError("the inputs do not fit the layout")
        return cls(layout, kept, columns)

    @cached_property
    def _members(self) -> Array:
        return np.bincount(self.columns)

    @property
    def width(self) -> int:
        return len(self._members)

    def blocks(self) -> Array:
        """The block of each column."""
        return self.layout.blocks(self.kept[np.unique(self.columns, return_index=True)[1]])

    def encode(self, patterns: Sequence[Array]) -> Array:
        """One row for each list of active inputs."""
        vectors = np.zeros((len(patterns), self.width), np.float32)
        if self.width:
            for vector, pattern in zip(vectors, patterns, strict=True):
                places = np.searchsorted(self.kept, pattern) % len(self.kept)
                columns = self.columns[places[self.kept[places] == pattern]]
                vector[:] = np.bincount(columns, minlength=self.width) / self._members
        return vectors


@dataclass(frozen=True)
class TrainingSet:
    """A row for each distinct situation."""

    inputs: Array
    targets: Array
    importance: Array  # Positive, with mean 1.
    blocks: Array  # TYPES, IDENTITIES or SITES for each input column.

    def relevance(self) -> Array:
        """How much of the targets' variance each input explains alone, from near 0 up to 1.

        Unweighted, a match counts two chance equalities of constants above one bound variable.
        """
        inputs = self.inputs - self.inputs.mean(axis=0)
        targets = self.targets - self.targets.mean(axis=0)
        explained = np.square(inputs.T @ targets).sum(axis=1) / np.square(inputs).sum(axis=0)
        relevance: Array = np.maximum(explained / (explained.max(initial=0) or 1), LEAST_RELEVANCE)
        return relevance


def qualifications(order: Sequence[int], outputs: int) -> Array:
    """1 for the first option, falling evenly; 0 for outputs that stand for no option."""
    target = np.zeros(outputs, np.float32)
    target[list(order)] = np.linspace(1, 0, len(order), endpoint=False)
    return target


def prepare(size: Size, examples: Sequence[Example]) -> tuple[Encoder, TrainingSet]:
    """Merge equal situations. Each keeps its heaviest order: a blend of good orders can be bad."""
    layout = Layout(size, tuple(sorted({site_name(example.situation) for example in examples})))
    votes: dict[bytes, dict[tuple[int, ...], float]] = defaultdict(lambda: defaultdict(float))
    heaviest = max(example.weight for example in examples) or 1
    for example in examples:
        pattern = layout.active(example.situation).tobytes()
        votes[pattern][example.order] += example.weight / heaviest
    patterns = [np.frombuffer(pattern, np.int64) for pattern in votes]
    orders = [max(weights, key=weights.__getitem__) for weights in votes.values()]
    weights = np.array([sum(weights.values()) for weights in votes.values()])
    # Weights can span many powers of ten, and the light situations must still be learned.
    importance = weights + (weights.mean() or 1)
    encoder = Encoder.fit(layout, patterns)
    return encoder, TrainingSet(
        inputs=encoder.encode(patterns),
        targets=np.array([qualifications(order, size.options) for order in orders]),
        importance=importance / importance.mean(),
        blocks=encoder.blocks(),
    )
