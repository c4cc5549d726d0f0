"""The two populations of SANE, neurons and the blueprints that combine them, and their cycle."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pybridge.files import load_arrays, save_arrays
from pybridge.sane.breeding import breed_blueprints, breed_neurons, neuron_fitness
from pybridge.sane.networks import Floats, Indices, Networks
from pybridge.sane.settings import Settings

Fitness = Callable[[Networks], ArrayLike]
"""Scores a whole generation: one finite number, zero or more, for each network."""

_KIND, _VERSION = "SANE population", 1


@dataclass(frozen=True, eq=False)
class Generation:
    """What one generation achieved."""

    number: int
    """Counted from 1, over the population's whole life."""
    fitness: NDArray[np.float64]
    best: Networks
    """The fittest network, as a stack of one."""

    @property
    def best_fitness(self) -> float:
        return float(self.fitness.max())


@dataclass(eq=False)
class Population:
    """Once a generation has been scored, neurons and blueprints are stored best first.

    A fitness function that draws its random examples from `rng` is saved and resumed with it.
    """

    settings: Settings
    labels: Indices
    """Shape (neurons, connections): inputs are numbered first, then outputs."""
    weights: Floats
    """Shaped like `labels`. Genes of one neuron with the same label add up."""
    blueprints: Indices
    """Shape (blueprints, hidden): pointers to neurons."""
    rng: np.random.Generator
    generation: int = 0

    @classmethod
    def random(cls, settings: Settings, seed: int | Sequence[int]) -> "Population":
        rng = np.random.default_rng(seed)
        genes = (settings.neurons, settings.connections)
        return cls(
            settings,
            rng.integers(settings.labels, size=genes),
            rng.normal(0, settings.initial_spread, genes).astype(np.float32),
            rng.integers(settings.neurons, size=(settings.blueprints, settings.hidden)),
            rng,
        )

    def copy(self) -> "Population":
        """An independent twin, which evolves as this one would."""
        return copy.deepcopy(self)

    def networks(self) -> Networks:
        """The network of every blueprint."""
        return self._build(self.blueprints)

    def champion(self) -> Networks:
        """The last generation's best blueprint; with `keep_champion`, exactly its network."""
        return self._build(self.blueprints[:1])

    def evolve(self, fitness: Fitness, generations: int) -> Iterator[Generation]:
        """Score and breed, lazily, one generation for each item. Stop whenever you like."""
        for _ in range(generations):
            networks = self.networks()
            scores = np.asarray(fitness(networks), dtype=np.float64)
            self.breed(scores)
            yield Generation(self.generation, scores, networks.select(_ranking(scores)[0]))

    def breed(self, fitness: NDArray[np.float64]) -> None:
        """Replace this generation by the next, given the fitness of each of `networks()`."""
        if fitness.shape != (self.settings.blueprints,):
            raise ValueError(f"expected one fitness for each network, not shape {fitness.shape}")
        if not np.all(np.isfinite(fitness) & (fitness >= 0)):
            raise ValueError("fitness must be finite and not negative: an unused neuron scores 0")
        self._rank(fitness)
        breed_neurons(self.labels, self.weights, self.settings, self.rng)
        breed_blueprints(self.blueprints, self.settings, self.rng)
        self.generation += 1

    def save(self, path: Path, notes: Mapping[str, Any] | None = None) -> None:
        """Write everything needed to resume, and any `notes` that JSON can hold."""
        meta = {
            "settings": asdict(self.settings),
            "generation": self.generation,
            "rng": self.rng.bit_generator.state,
            "notes": dict(notes or {}),
        }
        arrays: dict[str, NDArray[Any]] = {
            "labels": self.labels,
            "weights": self.weights,
            "blueprints": self.blueprints,
        }
        save_arrays(path, _KIND, _VERSION, meta, arrays)

    @classmethod
    def load(cls, path: Path) -> tuple["Population", dict[str, Any]]:
        """A saved population, which carries on as if never stopped, and its notes."""
        meta, arrays = load_arrays(path, _KIND, _VERSION)
        rng = np.random.default_rng()
        rng.bit_generator.state = meta["rng"]
        genes = arrays["labels"], arrays["weights"], arrays["blueprints"]
        return cls(Settings(**meta["settings"]), *genes, rng, meta["generation"]), meta["notes"]

    def _rank(self, fitness: NDArray[np.float64]) -> None:
        ranking = _ranking(fitness)
        blueprints = self.blueprints[ranking]
        credit = neuron_fitness(blueprints, fitness[ranking], self.settings)
        if self.settings.keep_champion:
            credit[blueprints[0]] += credit.max() + 1
        order = np.argsort(-credit, kind="stable")
        self.labels, self.weights = self.labels[order], self.weights[order]
        new_place = np.empty_like(order)
        new_place[order] = np.arange(len(order))
        self.blueprints = new_place[blueprints]

    def _build(self, blueprints: Indices) -> Networks:
        neurons, width, inputs = self.settings.neurons, self.settings.labels, self.settings.inputs
        cells = self.labels + width * np.arange(neurons)[:, None]
        dense = np.bincount(cells.ravel(), self.weights.ravel(), neurons * width)
        units = dense.astype(np.float32).reshape(neurons, width).take(blueprints, axis=0)
        incoming, outgoing = units[:, :, :inputs].transpose(0, 2, 1), units[:, :, inputs:]
        return Networks(incoming, outgoing, self.settings.centred)


def _ranking(fitness: NDArray[np.float64]) -> Indices:
    """Best first. Children are stored last and win ties, which keeps a plateau from stalling."""
    return np.argsort(fitness, kind="stable")[::-1]
