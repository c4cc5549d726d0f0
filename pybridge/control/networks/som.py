"""Kohonen's feature map: trained on situation and selection, matched on the situation alone.

The map is MiniSom's. Its training loop takes minutes here, so `train_in_batches` replaces it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from pybridge.control.encoding import Array, TrainingSet
from pybridge.control.networks.interface import Network, Shapes

SIDE = 30
EPOCHS = 350
FIRST_RADIUS, LAST_RADIUS = 10.0, 0.3
SELECTION_SHARE = 4.0  # The selection part's variance, as a multiple of the situation part's.


@dataclass(frozen=True)
class FeatureMap(Network):
    """Keeps the units that won a training situation. The others hold blends of unlike orders."""

    SHAPES: ClassVar[Shapes] = {
        "relevance": ("inputs",),
        "situations": ("units", "inputs"),
        "selections": ("units", "outputs"),
        "u_matrix": (SIDE, SIDE),
        "hits": (SIDE, SIDE),
    }

    relevance: Array
    situations: Array
    selections: Array
    u_matrix: Array
    hits: Array

    @classmethod
    def fit(cls, training: TrainingSet, seed: int) -> Self:
        from minisom import MiniSom

        relevance = training.relevance()
        situations = training.inputs * relevance
        stretch = (SELECTION_SHARE * _spread(situations) / _spread(training.targets)) ** 0.5
        data = np.hstack([situations, stretch * training.targets]).astype(np.float64)
        som = MiniSom(SIDE, SIDE, data.shape[1], random_seed=seed)
        som.random_weights_init(data)
        radii = np.geomspace(FIRST_RADIUS, LAST_RADIUS, EPOCHS)
        train_in_batches(som, data, training.importance, radii)
        units = som.get_weights().reshape(SIDE * SIDE, -1).astype(np.float32)
        matched, completed = np.hsplit(units, [len(relevance)])
        hits = np.bincount(_nearest(matched, situations), minlength=SIDE * SIDE)
        with np.errstate(invalid="ignore"):  # MiniSom divides a flat map by zero.
            u_matrix = np.nan_to_num(som.distance_map(scaling="mean")).astype(np.float32)
        won = hits > 0
        return cls(
            relevance, matched[won], completed[won] / stretch, u_matrix, hits.reshape(SIDE, SIDE)
        )

    def respond(self, inputs: Array) -> Array:
        return np.take(self.selections, _nearest(self.situations, inputs * self.relevance), axis=0)


def train_in_batches(som: Any, data: Array, importance: Array, radii: Iterable[float]) -> None:
    """For each radius, one epoch of MiniSom's `train_batch_offline` at learning rate 1.

    Every unit is then a weighted mean of the data, so the winners follow from the data's inner
    products, and an epoch costs the same however long the vectors are.
    """
    weights = som.get_weights()
    side, count = len(weights), len(data)
    products = importance[:, None] * (data @ data.T)
    winners = _nearest(weights.reshape(side * side, -1), data)
    gaps = np.abs(np.subtract.outer(np.arange(side), np.arange(side)))
    for radius in radii:
        # A Gaussian acts on rows and columns separately. The floor keeps far units defined.
        line = np.maximum(som.neighborhood((0, 0), radius)[0], 1e-100)[gaps]
        rows, columns = np.divmod(winners, side)
        shares = (line[:, None, rows] * (line[:, columns] * importance)).reshape(-1, count)
        totals = shares.sum(axis=1, keepdims=True)
        shares /= totals
        gathered = np.zeros((side * side, count))
        for winner, row in zip(winners, products, strict=True):
            gathered[winner] += row
        spread = line @ (line @ gathered.reshape(side, side, count)).reshape(side, -1)
        inner = spread.reshape(-1, count) / totals
        inner -= np.einsum("un,un->u", shares, inner)[:, None] / 2
        winners = inner.argmax(axis=0)
    weights[:] = (shares @ data).reshape(weights.shape)


def _nearest(units: Array, vectors: Array) -> Array:
    closeness = vectors @ units.T - np.einsum("ui,ui->u", units, units) / 2
    winners: Array = closeness.argmax(axis=1)
    return winners


def _spread(vectors: Array) -> float:
    return float(vectors.var(axis=0).sum()) or 1.0
