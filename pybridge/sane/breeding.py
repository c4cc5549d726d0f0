"""Credit, crossover and mutation. Every array here is ranked, best first, and changed in place."""

import numpy as np
from numpy.typing import NDArray

from pybridge.sane.networks import Floats, Indices
from pybridge.sane.settings import Settings


def neuron_fitness(
    blueprints: Indices, fitness: NDArray[np.float64], settings: Settings
) -> NDArray[np.float64]:
    """For each neuron, the summed fitness of the best networks it served in; 0 if none."""
    networks = len(blueprints)
    served = np.zeros((settings.neurons, networks), dtype=bool)
    served[blueprints, np.arange(networks)[:, None]] = True
    neuron, network = np.divmod(np.flatnonzero(served), networks)
    # The pairs are grouped by neuron, best network first: keep the start of each group.
    credited = np.ones(len(neuron), dtype=bool)
    credited[settings.credited :] = neuron[settings.credited :] != neuron[: -settings.credited]
    totals = np.bincount(neuron[credited], fitness[network[credited]], settings.neurons)
    return totals.astype(np.float64)


def breed_neurons(
    labels: Indices, weights: Floats, settings: Settings, rng: np.random.Generator
) -> None:
    """Give each elite neuron a crossed child and a copy, then mutate all but the elite."""
    elite = settings.elite_neurons
    mates, own_part = _matings(elite, settings.connections, rng)
    crossed, copied = _child_places(np.arange(elite), settings.neurons)
    for genes in (labels, weights):
        genes[crossed] = np.where(own_part, genes[:elite], genes[mates])
        genes[copied] = genes[:elite]

    sites = _sites(labels[elite:], settings.label_mutation, rng)
    labels[elite:][sites] = rng.integers(settings.labels, size=len(sites[0]))

    sites = _sites(weights[elite:], settings.weight_mutation, rng)
    old = weights[elite:][sites]
    nudged = old + rng.normal(0, settings.mutation_spread, len(old))
    weights[elite:][sites] = np.where(rng.random(len(old)) < settings.sign_flip, -old, nudged)


def breed_blueprints(blueprints: Indices, settings: Settings, rng: np.random.Generator) -> None:
    """Give each elite blueprint two crossed children, then mutate all but the elite."""
    elite = settings.elite_blueprints
    mates, own_part = _matings(elite, settings.hidden, rng)
    first, second = _child_places(np.arange(elite), settings.blueprints)
    blueprints[first] = np.where(own_part, blueprints[:elite], blueprints[mates])
    blueprints[second] = np.where(own_part, blueprints[mates], blueprints[:elite])

    others = blueprints[elite:]
    sites = _sites(others, settings.adoption, rng)
    parents = others[sites]
    children = np.where(rng.random(len(parents)) < 0.5, *_child_places(parents, settings.neurons))
    others[sites] = np.where(parents < settings.elite_neurons, children, parents)

    sites = _sites(others, settings.pointer_mutation, rng)
    others[sites] = rng.integers(settings.neurons, size=len(sites[0]))


def _matings(
    elite: int, length: int, rng: np.random.Generator
) -> tuple[Indices, NDArray[np.bool_]]:
    """A better mate for each of the elite (any, for the best), and its side of a one-point cut."""
    better = np.arange(elite)
    better[0] = elite
    cuts = rng.integers(1, max(length, 2), size=(elite, 1))
    return rng.integers(better), np.arange(length) < cuts


def _child_places(parents: Indices, size: int) -> tuple[Indices, Indices]:
    """Children replace the worst, two for each parent."""
    return size - 1 - 2 * parents, size - 2 - 2 * parents


def _sites(genes: Indices | Floats, rate: float, rng: np.random.Generator) -> tuple[Indices, ...]:
    """The positions of a random share of `genes`."""
    chosen = np.flatnonzero(rng.random(genes.size, dtype=np.float32) < rate)
    return np.unravel_index(chosen, genes.shape)
