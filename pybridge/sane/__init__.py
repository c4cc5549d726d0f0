"""Symbiotic, Adaptive Neuro-Evolution (Moriarty and Miikkulainen), for any task.

    population = Population.random(Settings(inputs=6, outputs=1), seed=0)
    for generation in population.evolve(fitness, generations=100):
        if generation.best_fitness >= enough:
            break
    scores = population.champion().net_outputs(patterns)[0]

`fitness` takes a whole generation as `Networks` and returns one number, zero or more, for each.
To evolve incrementally, call `evolve` again with a harder fitness, after `merge` if the earlier
skills were learnt by separate populations.
"""

from pybridge.sane.merging import merge
from pybridge.sane.networks import Networks, sigmoid
from pybridge.sane.population import Fitness, Generation, Population
from pybridge.sane.settings import Settings

__all__ = ["Fitness", "Generation", "Networks", "Population", "Settings", "merge", "sigmoid"]
