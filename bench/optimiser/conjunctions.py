"""Conjunctions that run once, as in a rule learner, so that planning is part of their time."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from bench.optimiser.case import Case, read_case, write_clauses, write_queries
from bench.optimiser.columns import PEERS, Row, measure_jobs, omi_job
from bench.optimiser.timing import Job, Settings
from bench.optimiser.workloads.learner import rule_bodies
from bench.optimiser.workloads.molecules import LOAD_MUTAGENESIS, read_molecules, synthetic_facts

UNSEEN_COUNT = 200
WARM_UP_COUNT = 50
# One process runs all the conjunctions, so it gets this many times the limit of a case.
LIMIT_FACTOR = 4
USES = {
    "conjunctions_all": "{}",
    "conjunctions_coverage": "aggregate_all(count, (mutagenic(M, _), \\+ \\+ ({})), Covered)",
}
JOBS: dict[str, Job] = {
    "written": {"runner": "native"},
    **{method: {"runner": "planner", "method": method} for method in PEERS},
    "omi": omi_job(""),
    "no-network": omi_job("network(none)"),
}


def on_mutagenesis(folder: Path) -> bool:
    return (folder / "data" / "mutagenesis").is_dir()


def write_conjunctions(use: str, folder: Path) -> Case:
    """Both uses get the same bodies. The training queries are the warm-up."""
    program = folder / f"{use}.pl"
    if on_mutagenesis(folder):
        write_clauses(program, LOAD_MUTAGENESIS)
        molecules = read_molecules(folder / "data" / "mutagenesis" / "molecules.pl")
    else:
        write_clauses(program, synthetic_facts(Random(1)))
        molecules = read_molecules(program)
    bodies = rule_bodies(molecules, Random(2), WARM_UP_COUNT + UNSEEN_COUNT, range(6, 16))
    queries = program.with_suffix(".queries")
    goals = [USES[use].format(", ".join(body)) for body in bodies]
    write_queries(queries, [goals], training_share=WARM_UP_COUNT / len(goals))
    return read_case(queries)


def measure_conjunctions(
    case: Case, columns: Sequence[str], settings: Settings, scratch: Path
) -> Row:
    jobs = {column: job for column, job in JOBS.items() if column in columns}
    settings = replace(settings, limit=LIMIT_FACTOR * settings.limit)
    return Row(case.name, measure_jobs(case, jobs, settings, scratch))
