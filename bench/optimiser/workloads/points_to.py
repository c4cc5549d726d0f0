"""Questions for the points-to analysis, about the part of HMMER that handles models and traces.

The whole of HMMER takes too long for a query to be timed from empty tables.
"""

import re
import shutil
from pathlib import Path
from random import Random

from bench.optimiser.case import write_clauses, write_queries
from bench.optimiser.workloads.facts import read_facts

# A local variable's name starts with that of its function.
IN_PART = re.compile(r"'?[A-Za-z0-9]*(Plan7|Trace)")
BETWEEN_VARIABLES = ("direct_flow", "ext_return", "load", "store")
QUERIES_OF_A_KIND = 4


def write(folder: Path) -> None:
    write_case(folder, "points_to", sample_loads=True)


def write_unsampled(folder: Path) -> None:
    """The dearest question is about a predicate that no sample calls."""
    write_case(folder, "points_to_unsampled", sample_loads=False)


def write_case(folder: Path, case: str, *, sample_loads: bool) -> None:
    facts = read_facts(folder / "data" / "hmmer_pointer_flow" / "facts.pl")
    shared = {variable for variable, _ in facts["global_object"]}
    part = {
        name: [
            row
            for row in rows
            if all(
                variable in shared or IN_PART.match(variable)
                for variable in row[: 2 if name in BETWEEN_VARIABLES else 1]
            )
        ]
        for name, rows in facts.items()
        if name != "function_object"
    }
    shutil.copyfile(Path(__file__).with_suffix(".pl"), folder / f"{case}.pl")
    write_clauses(
        folder / "points_to_facts.pl",
        (f"{name}({', '.join(row)})" for name, rows in part.items() for row in rows),
    )
    random = Random(1)

    def some(relation: str) -> list[list[str]]:
        return random.sample(part[relation], QUERIES_OF_A_KIND)

    write_queries(
        folder / f"{case}.queries",
        [
            [f"points_to({value}, Object)" for value, _ in some("load")],
            [f"points_to(Var, {cell})" for _, cell in some("stack_alloc")],
            [f"reaches({variable}, Object)" for (variable,) in some("escape_ptr")],
            [f"c_pointer_store(Value, {address})" for _, address in some("store")],
            [f"c_pointer_load(Value, {address})" for _, address in some("load") if sample_loads],
            ["c_pointer_store(Value, Address)", "c_pointer_load(Value, Address)"],
        ],
    )
