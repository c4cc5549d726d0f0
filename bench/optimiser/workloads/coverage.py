"""Coverage of generated rules on the mutagenesis data, as in a cross-validation."""

from pathlib import Path
from random import Random

from bench.optimiser.case import clauses, copy_rules, write_queries
from bench.optimiser.workloads.learner import rule_bodies
from bench.optimiser.workloads.molecules import read_molecules

RULE_COUNT = 20
FOLDS = range(1, 11)


def write(folder: Path) -> None:
    random = Random(1)
    molecules = read_molecules(folder / "data" / "mutagenesis" / "molecules.pl")
    bodies = rule_bodies(molecules, random, RULE_COUNT, range(4, 13))
    rules = {f"r{number}": body for number, body in enumerate(bodies, 1)}
    copy_rules(__file__, folder)
    with (folder / "coverage.pl").open("a", encoding="utf-8") as program:
        # The far end of a bond often occurs nowhere else.
        program.write(":- style_check(-singleton).\n\n")
        program.write(
            clauses(
                f"active({rule}, M) :-\n    " + ",\n    ".join(body) for rule, body in rules.items()
            )
        )
    write_queries(
        folder / "coverage.queries",
        ([f"coverage({rule}, {fold}, P, N)" for fold in random.sample(FOLDS, 2)] for rule in rules),
    )
