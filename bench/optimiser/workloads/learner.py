"""Rule bodies of the kind that a top-down learner tests.

As in a learner that starts from a bottom clause, each body describes a connected piece of one
example, with variables for its atoms and constants for elements and types. Its goals stand in
the order in which they were added, so each shares a variable with an earlier one.
"""

import math
from collections import deque
from collections.abc import Sequence
from random import Random

from bench.optimiser.workloads.molecules import Bond, Molecule

RING_SHARE = 1 / 3
CONSTANT_SHARE = 0.7
CHARGE_TEST_SHARE = 0.3


def rule_bodies(
    molecules: Sequence[Molecule], random: Random, count: int, lengths: range
) -> list[list[str]]:
    """Distinct bodies about the molecule `M`."""
    bodies: list[list[str]] = []
    while len(bodies) < count:
        length = random.choice(lengths)
        body = grow_body(random.choice(molecules), random, length)
        if len(body) == length and body not in bodies:
            bodies.append(body)
    return bodies


def grow_body(molecule: Molecule, random: Random, length: int) -> list[str]:
    variables: dict[str, str] = {}
    undescribed: list[str] = []

    def variable(atom: str) -> str:
        if atom not in variables:
            variables[atom] = f"A{len(variables)}"
            undescribed.append(atom)
        return variables[atom]

    def perhaps(constant: str) -> str:
        return constant if random.random() < CONSTANT_SHARE else "_"

    def describe(atom: str) -> list[str]:
        undescribed.remove(atom)
        element, atom_type, charge = molecule.atoms[atom]
        goal = f"atm(M, {variables[atom]}, {element}, {perhaps(atom_type)}, {{}})"
        if random.random() >= CHARGE_TEST_SHARE:
            return [goal.format("_")]
        value = f"Q{variables[atom]}"
        at_least = f"{value} >= {math.floor(20 * charge) / 20}"
        at_most = f"{value} =< {math.ceil(20 * charge) / 20}"
        return [goal.format(value), random.choice([at_least, at_most])]

    seed = random.choice(molecule.bonds)
    ring = ring_through(seed, molecule) if random.random() < RING_SHARE else []
    unused = list(molecule.bonds)
    variable(seed.start)
    body = describe(seed.start)
    while len(body) < length:
        near = [bond for bond in unused if bond.start in variables or bond.end in variables]
        in_ring = [bond for bond in near if bond in ring]
        must_close = len(body) + sum(bond in unused for bond in ring) + 1 >= length
        if undescribed and not (in_ring and must_close) and (not near or random.random() < 0.5):
            body += describe(random.choice(undescribed))
        elif near:
            unused.remove(bond := random.choice(in_ring or near))
            ends = f"{variable(bond.start)}, {variable(bond.end)}"
            body.append(f"bond(M, {ends}, {perhaps(bond.type)})")
        else:
            break
    return body


def ring_through(bond: Bond, molecule: Molecule) -> list[Bond]:
    """The smallest ring that holds `bond`, or no bonds if it lies in none."""
    paths = {bond.start: [bond]}
    queue = deque([bond.start])
    while queue and bond.end not in paths:
        atom = queue.popleft()
        for other in molecule.bonds:
            if other != bond and atom in (other.start, other.end):
                neighbour = other.end if atom == other.start else other.start
                if neighbour not in paths:
                    paths[neighbour] = [*paths[atom], other]
                    queue.append(neighbour)
    return paths.get(bond.end, [])
