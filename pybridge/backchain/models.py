"""A model file is a SANE population, with the axioms that it was evolved for."""

from itertools import zip_longest
from pathlib import Path

from pybridge.backchain.theory import Theory
from pybridge.errors import CreekError
from pybridge.sane import Population


def default_model(axioms: Path) -> Path:
    return axioms.with_suffix(".model")


def save_model(path: Path, population: Population, theory: Theory) -> None:
    population.save(path, {"axioms": theory.axioms})


def load_model(path: Path, theory: Theory, source: Path) -> Population:
    """Output units stand for axioms by number, so even their order has to be the same."""
    population, notes = Population.load(path)
    if "axioms" not in notes:
        raise CreekError(f"{path} was not written by creek evolve")
    pairs = zip_longest(notes["axioms"], theory.axioms, fillvalue="(none)")
    for number, (evolved_for, given) in enumerate(pairs, start=1):
        if evolved_for != given:
            raise CreekError(
                f"{path} was evolved for other axioms: axiom {number} is {evolved_for} there, "
                f"but {given} in {source}; run creek evolve again"
            )
    return population
