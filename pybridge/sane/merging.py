"""Joining populations that learnt separate skills."""

from collections.abc import Sequence

import numpy as np

from pybridge.sane.population import Population


def merge(populations: Sequence[Population], seed: int | Sequence[int]) -> Population:
    """One population of the same size, with an equal share of the best of each.

    Each brings its best blueprints and the neurons that those use, the best blueprint's first.
    A pointer to a neuron left behind moves to a random one from the same population.
    """
    if not populations:
        raise ValueError("there are no populations to merge")
    settings = populations[0].settings
    if any(population.settings != settings for population in populations):
        raise ValueError("only populations with the same settings can be merged")
    if len(populations) > min(settings.blueprints, settings.neurons):
        raise ValueError("there are more populations to merge than places in one")

    merged = Population.random(settings, seed)
    for share, source in enumerate(populations):
        neuron_places = np.arange(share, settings.neurons, len(populations))
        blueprint_places = np.arange(share, settings.blueprints, len(populations))
        blueprints = source.blueprints[: len(blueprint_places)]

        wanted = np.concatenate([blueprints.ravel(), np.arange(settings.neurons)])
        _, first_mention = np.unique(wanted, return_index=True)
        kept = np.argsort(first_mention)[: len(neuron_places)]
        merged.labels[neuron_places] = source.labels[kept]
        merged.weights[neuron_places] = source.weights[kept]

        new_place = merged.rng.choice(neuron_places, size=settings.neurons)
        new_place[kept] = neuron_places
        merged.blueprints[blueprint_places] = new_place[blueprints]
    return merged
