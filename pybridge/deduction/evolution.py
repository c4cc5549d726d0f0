"""`make evolve-prover`: evolve the network that ranks the prover's steps.

Evolution is incremental: implication, then all connectives, then quantifiers. It brainstorms: the
steps that logic rules out are passed over, and a network loses nothing by liking them.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from pybridge.bridge.installation import prolog_library
from pybridge.cli.terminal import note
from pybridge.deduction.states import Stage, StateGraph, Theorem, features
from pybridge.files import write_atomically
from pybridge.sane import Networks, Population, Settings

SHIPPED = prolog_library() / "creek" / "deduction" / "search" / "network.weights"
FORMAT = 1


@dataclass(frozen=True)
class Era:
    """Generations on one batch of theorems. A new batch undoes what was learnt by rote."""

    theorems: Mapping[Stage, int]
    generations: int


CURRICULUM = [
    Era({"implication": 150}, 30),
    *[Era({"implication": 50, "connectives": 350}, 40)] * 2,
    *[Era({"implication": 50, "connectives": 350, "quantifiers": 200}, 40)] * 6,
]
VALIDATION: Mapping[Stage, int] = {"implication": 150, "connectives": 900, "quantifiers": 550}


def settings() -> Settings:
    return Settings(
        inputs=len(features()),
        outputs=1,
        hidden=12,
        connections=20,
        neurons=400,
        initial_spread=0.3,
        mutation_spread=0.2,
        weight_mutation=0.1,
        adoption=0.3,
        centred=True,
    )


def fitness(
    graph: StateGraph, theorems: Sequence[Theorem], networks: Networks
) -> NDArray[np.float64]:
    """Par over the length of the first proof, averaged with more weight on longer proofs."""
    par = np.array([theorem.par for theorem in theorems])
    scores = par / graph.proof_lengths(networks, theorems)
    return np.asarray(np.average(scores, axis=1, weights=np.sqrt(par)))


def evolve(
    curriculum: Sequence[Era],
    validation: Mapping[Stage, int],
    seed: int,
    report: Callable[[str], None] = lambda text: None,
) -> Networks:
    """The best, on theorems of their own, of the champions of the later generations.

    The theorems have the seeds from 0 upwards, whatever `seed` the population has.
    """
    population = Population.random(settings(), seed)
    champions: list[Networks] = []
    for number, era in enumerate(curriculum, start=1):
        with closing(StateGraph()) as graph:
            judge = partial(fitness, graph, list(_opened(graph, era.theorems, number)))
            generations = list(population.evolve(judge, era.generations))
        champions += [generation.best for generation in generations]
        report(
            f"{number} of {len(curriculum)} ({', '.join(era.theorems)}): best fitness "
            f"{generations[0].best_fitness:.3f} to {generations[-1].best_fitness:.3f}; "
            f"{graph.visits:,} visits to {graph.expansions:,} states"
        )
    finalists = _stacked(champions[len(champions) // 2 :])
    with closing(StateGraph()) as graph:
        scores = fitness(graph, list(_opened(graph, validation, 0)), finalists)
    report(f"validation: best fitness {scores.max():.3f}")
    return finalists.select(int(scores.argmax()))


def weights_file(network: Networks) -> bytes:
    """The Prolog facts that ranking.pl reads."""
    lines = [
        "% Written by `make evolve-prover`: unit(OutputWeight, InputWeights) for each tanh unit.",
        f"format({FORMAT}).",
    ]
    for inputs, output in zip(network.input_weights[0].T, network.output_weights[0], strict=True):
        weights = ", ".join(
            f"{feature.name}-({weight:.6f})"
            for feature, weight in zip(features(), inputs, strict=True)
            if weight
        )
        if output[0]:
            lines.append(f"unit({output[0]:.6f}, [{weights}]).")
    return "\n".join([*lines, ""]).encode()


def _opened(graph: StateGraph, counts: Mapping[Stage, int], seed: int) -> Iterator[Theorem]:
    for stage, count in counts.items():
        yield from graph.open(stage, seed, count)


def _stacked(networks: Sequence[Networks]) -> Networks:
    return Networks(
        np.concatenate([network.input_weights for network in networks]),
        np.concatenate([network.output_weights for network in networks]),
        networks[0].centred,
    )


@click.command(context_settings={"show_default": True})
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), default=SHIPPED)
@click.option("--seed", type=click.IntRange(min=0), default=0)
def main(output: Path, seed: int) -> None:
    """Evolve the prover's network on generated theorems."""
    write_atomically(output, weights_file(evolve(CURRICULUM, VALIDATION, seed, note)))
    note(f"Wrote {output}.")


if __name__ == "__main__":
    main()
