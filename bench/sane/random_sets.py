"""Whether `creek evolve` finds every shortest proof on axiom sets that it was not tuned on."""

import random
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
from joblib import Parallel, delayed

from bench.sane.intervals import count
from pybridge.backchain.api import Evolution, evolve, prove_from_axioms, read_theory
from pybridge.cli.terminal import print_table


def random_axioms(seed: int, atoms: int, axioms: int) -> str:
    """A chain through all atoms, so that proofs are long, then detours, loops and dead ends."""
    rng = random.Random(seed)
    chain = [rng.choice(("", "~")) + f"p{number}" for number in rng.sample(range(atoms), atoms)]
    links = list(pairwise(chain))
    while len(links) < axioms - 1:
        start, end = rng.sample(chain, 2)
        links.append(("~" + start if rng.random() < 0.25 else start, end))
    # Half are written as their contrapositives, which take modus tollens.
    formulas = [rng.choice((f"{a} -> {b}", f"~{b} -> ~{a}")) for a, b in links] + chain[:1]
    rng.shuffle(formulas)
    return "".join(f"axiom(({formula})).\n" for formula in formulas)


def check_set(seed: int, atoms: int, axioms: int) -> tuple[bool, Evolution, float]:
    """Whether Prolog then proves every provable goal greedily and shortest; and the seconds."""
    with TemporaryDirectory() as folder:
        file = Path(folder) / "axioms.pl"
        file.write_text(random_axioms(seed, atoms, axioms))
        started = time.perf_counter()
        evolution = evolve(file)
        seconds = time.perf_counter() - started
        theory = read_theory(file)
        proofs = [prove_from_axioms(file, theory.text(int(goal))) for goal in theory.provable]
    lengths = [len(proof.steps) + proof.abandoned for proof in proofs]
    return lengths == list(theory.shortest[theory.provable]), evolution, seconds


@click.command(context_settings={"show_default": True})
@click.option("--sets", type=click.IntRange(min=1), default=30)
@click.option("--atoms", type=click.IntRange(min=2), default=8)
@click.option("--axioms", type=click.IntRange(min=2), default=16)
@click.option("--jobs", default=-1, help="Processes; -1 is one a core.")
def main(sets: int, atoms: int, axioms: int, jobs: int) -> None:
    """Evolve a prover for each of some random axiom sets, with the default options."""
    outcomes = Parallel(jobs)(delayed(check_set)(seed, atoms, axioms) for seed in range(sets))
    perfect, evolutions, seconds = zip(*outcomes, strict=True)
    rows = [
        ("Sets with every proof greedy and shortest", count(list(perfect))),
        ("Provable goals", sum(each.provable for each in evolutions)),
        ("... with a choice of step", sum(each.with_choice for each in evolutions)),
        ("Shortest proofs, evolved", sum(each.shortest for each in evolutions)),
        ("Shortest proofs, random ranking", round(sum(e.random_shortest for e in evolutions))),
        ("Seconds to evolve, mean and most", f"{np.mean(seconds):.1f}, {max(seconds):.1f}"),
    ]
    print_table(f"Random sets of {atoms} atoms and {axioms} axioms", ["", ""], rows)


if __name__ == "__main__":
    main()
