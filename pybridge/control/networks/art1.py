"""ART1 made supervised by the paper's three changes.

1. Each category is linked to a selection.
2. If a category resonates but its selection is wrong, vigilance rises just past its match.
3. If nothing resonates in use, the bottom-up weights act as a competitive network.

Inputs are complement-coded, so that no pattern is a subset of another. An input with gain g
counts as g copies of itself; whole gains keep every overlap exact.
"""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from pybridge.control.encoding import Array, TrainingSet
from pybridge.control.networks.interface import Network, Shapes

VIGILANCE = 0.9
HIGHEST_GAIN = 8
CHOICE = 0.5  # Among templates that a pattern contains, the largest wins.


@dataclass(frozen=True)
class Art1(Network):
    SHAPES: ClassVar[Shapes] = {
        "gains": ("inputs",),
        "templates": ("categories", 2, "inputs"),
        "selections": ("categories", "outputs"),
    }

    gains: Array
    templates: Array
    selections: Array

    @classmethod
    def fit(cls, training: TrainingSet, seed: int) -> Self:
        """Learn until a pass changes nothing, at which point every pattern is recalled exactly."""
        gains = np.ceil(HIGHEST_GAIN * training.relevance())
        selections, labels = np.unique(training.targets, axis=0, return_inverse=True)
        categories = _Categories(training.inputs, gains, labels.ravel())
        order = np.random.default_rng(seed).permutation(len(training.inputs))
        while sum(categories.learn(row) for row in order):
            pass
        templates = np.array(categories.templates).reshape(len(categories.links), 2, len(gains))
        return cls(gains, templates > 0, selections[categories.links])

    def respond(self, inputs: Array) -> Array:
        templates = (self.templates * self.gains).reshape(len(self.templates), -1)
        overlaps = _complement_coded(inputs) @ templates.T
        activations = _bottom_up(overlaps, templates.sum(axis=1))
        resonant = overlaps >= VIGILANCE * float(self.gains.sum())
        competing = resonant | ~resonant.any(axis=1, keepdims=True)
        chosen: Array = self.selections[np.where(competing, activations, -1).argmax(axis=1)]
        return chosen


class _Categories:
    """The categories while they learn, with each one's overlap with every pattern."""

    def __init__(self, inputs: Array, gains: Array, labels: Array) -> None:
        self.patterns, self.gains, self.labels = (
            _complement_coded(inputs),
            np.tile(gains, 2),
            labels,
        )
        self.baseline = VIGILANCE * float(gains.sum())
        self.templates: list[Array] = []
        self.links: list[int] = []
        self.sizes = np.zeros(len(inputs))
        self.overlaps = np.zeros((len(inputs), len(inputs)), np.float32)

    def learn(self, row: int) -> bool:
        """Present one pattern, and say whether a template changed."""
        pattern, count = self.patterns[row], len(self.templates)
        overlaps = self.overlaps[row, :count]
        activations = _bottom_up(overlaps, self.sizes[:count])
        least = self.baseline
        while (resonant := overlaps >= least).any():
            winner = int(np.where(resonant, activations, -1).argmax())
            if self.links[winner] == self.labels[row]:
                changes = bool(overlaps[winner] < self.sizes[winner])
                if changes:
                    self._store(winner, self.templates[winner] * pattern)
                return changes
            least = float(overlaps[winner]) + 1
        if count == len(self.sizes):
            self.sizes = np.pad(self.sizes, (0, count))
            self.overlaps = np.pad(self.overlaps, ((0, 0), (0, count)))
        self.templates.append(pattern * self.gains)
        self.links.append(self.labels[row])
        self._store(count, self.templates[count])
        return True

    def _store(self, category: int, template: Array) -> None:
        self.templates[category] = template
        self.sizes[category] = template.sum()
        self.overlaps[:, category] = self.patterns @ template


def _complement_coded(inputs: Array) -> Array:
    return np.hstack([inputs, 1 - inputs])


def _bottom_up(overlaps: Array, sizes: Array) -> Array:
    return overlaps / (CHOICE + sizes.astype(np.float64))
