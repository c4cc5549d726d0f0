"""Molecules as the mutagenesis data describes them: atm/5, bond/4 and mutagenic/2."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import NamedTuple

from bench.optimiser.workloads.facts import read_facts

LOAD_MUTAGENESIS = [
    ":- ensure_loaded('data/mutagenesis/molecules')",
    ":- ensure_loaded('data/mutagenesis/labels')",
]
SYNTHETIC_COUNT = 200
# What may hang on a synthetic ring: element, atom type, usual charge, and weight of the choice.
SUBSTITUENTS = (("h", 3, 0.14, 12), ("n", 38, 0.8, 2), ("o", 45, -0.3, 1), ("cl", 93, -0.15, 1))


class Atom(NamedTuple):
    element: str
    type: str
    charge: float


class Bond(NamedTuple):
    start: str
    end: str
    type: str


@dataclass
class Molecule:
    atoms: dict[str, Atom] = field(default_factory=dict)
    bonds: list[Bond] = field(default_factory=list)


def read_molecules(file: Path) -> list[Molecule]:
    facts = read_facts(file)
    molecules: dict[str, Molecule] = defaultdict(Molecule)
    for name, atom, element, atom_type, charge in facts["atm"]:
        molecules[name].atoms[atom] = Atom(element, atom_type, float(charge))
    for name, *bond in facts["bond"]:
        molecules[name].bonds.append(Bond(*bond))
    return list(molecules.values())


def synthetic_facts(random: Random) -> list[str]:
    molecules = {
        f"m{number}": synthetic_molecule(f"m{number}", random) for number in range(SYNTHETIC_COUNT)
    }
    return [
        *(
            f"atm({name}, {atom}, {element}, {atom_type}, {charge:.3f})"
            for name, molecule in molecules.items()
            for atom, (element, atom_type, charge) in molecule.atoms.items()
        ),
        *(
            f"bond({name}, {', '.join(bond)})"
            for name, molecule in molecules.items()
            for bond in molecule.bonds
        ),
        *(f"mutagenic({name}, {random.choice(['yes', 'no'])})" for name in molecules),
    ]


def synthetic_molecule(name: str, random: Random) -> Molecule:
    """A chain of rings with substituents. It only resembles chemistry."""
    molecule = Molecule()

    def add_atom(element: str, atom_type: int, charge: float) -> str:
        atom = f"{name}_{len(molecule.atoms)}"
        molecule.atoms[atom] = Atom(element, str(atom_type), random.gauss(charge, 0.05))
        return atom

    link = None
    for _ in range(random.randint(1, 3)):
        atom_type, bond_type = random.choices([(22, "7"), (27, "7"), (10, "1")], [6, 2, 1])[0]
        ring = [add_atom("c", atom_type, -0.1) for _ in range(random.choice([5, 6, 6, 6]))]
        molecule.bonds += [Bond(ring[at - 1], atom, bond_type) for at, atom in enumerate(ring)]
        if link:
            molecule.bonds.append(Bond(link, ring[0], "1"))
        link = ring[-1]
        for carbon in ring[1:-1]:
            weights = [weight for *_, weight in SUBSTITUENTS]
            element, atom_type, charge, _ = random.choices(SUBSTITUENTS, weights)[0]
            atom = add_atom(element, atom_type, charge)
            molecule.bonds.append(Bond(carbon, atom, "1"))
            if element == "n":
                molecule.bonds += [Bond(atom, add_atom("o", 40, -0.4), "2") for _ in range(2)]
    return molecule
