"""`make bench-poles`: double pole balancing with velocities, a published check of SANE."""

import math

import click
import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray

from bench.sane.cart import State, advance, upright
from bench.sane.intervals import count, estimate
from pybridge.cli.terminal import print_table
from pybridge.sane import Networks, Population, Settings

PUBLISHED_EVALUATIONS = 12_600
BALANCED = 100_000
MOST_FORCE = 10.0
SCALES = np.array([4.8, 2, 0.52, 2, 0.52, 2])
SETTINGS = Settings(inputs=6, outputs=1, hidden=10, blueprints=200, keep_champion=False)

# Arrays pay only while many carts are up, and the first to stay up for good ends the run.
FEW_CARTS, STEPS_TOGETHER = 10, 1000


def balance(networks: Networks, tilt: float, goal: int = BALANCED) -> NDArray[np.float64]:
    """The steps for which each network keeps both poles up, until one reaches `goal`."""
    steps = np.zeros(len(networks))
    up = np.arange(len(networks))
    states = np.zeros((6, len(networks)))
    states[2] = tilt
    for _ in range(min(goal, STEPS_TOGETHER)):
        if len(up) <= FEW_CARTS:
            break
        forces = _forces(networks.select(up), states.T)
        states = np.array(advance(list(states), forces, np))
        standing = upright(list(states))
        up, states = up[standing], states[:, standing]
        steps[up] += 1
    for index, state in zip(up, states.T, strict=True):
        left = goal - int(steps[index])
        steps[index] += _balance_one(networks.select(index), state.tolist(), left)
        if steps[index] == goal:
            break
    return steps


def _balance_one(network: Networks, state: State, limit: int) -> int:
    for step in range(limit):
        state = advance(state, float(_forces(network, np.array([state]))[0]), math)
        if not upright(state):
            return step
    return limit


def _forces(networks: Networks, states: NDArray[np.float64]) -> NDArray[np.float64]:
    outputs = networks.outputs((states / SCALES)[:, None, :])[:, 0, 0]
    return MOST_FORCE * (2 * outputs.astype(np.float64) - 1)


def evaluations(seed: int, tilt: float, generations: int) -> tuple[int, bool]:
    """Networks tried, counting the last generation in full, and whether one succeeded."""
    population = Population.random(SETTINGS, seed)
    run = population.evolve(lambda networks: balance(networks, tilt), generations)
    solved = any(generation.best_fitness == BALANCED for generation in run)
    return population.generation * SETTINGS.blueprints, solved


@click.command(context_settings={"show_default": True})
@click.option("--runs", type=click.IntRange(min=2), default=20)
@click.option("--degrees", type=float, multiple=True, default=(1, 4.5), help="The starting tilt.")
@click.option("--generations", type=click.IntRange(min=1), default=500, help="Then a run fails.")
@click.option("--jobs", default=-1, help="Processes; -1 is one a core.")
def main(runs: int, degrees: tuple[float, ...], generations: int, jobs: int) -> None:
    """Count the networks that SANE tries before one balances two poles for 100,000 steps."""
    rows = [("Published", "", f"{PUBLISHED_EVALUATIONS:,}", "")]
    for tilt in degrees:
        outcomes = Parallel(jobs)(
            delayed(evaluations)(seed, math.radians(tilt), generations) for seed in range(runs)
        )
        tried, solved = zip(*outcomes, strict=True)
        figures = count(list(solved)), f"{estimate(tried):,.0f}", f"{np.median(tried):,.0f}"
        rows.append((f"Long pole at {tilt:g} degrees", *figures))
    header = ["", "Solved", "Mean evaluations", "Median"]
    print_table("Double pole balancing; a failed run counts with all it tried", header, rows)


if __name__ == "__main__":
    main()
