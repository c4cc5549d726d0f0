"""`make bench-prover`: proofs, their length and their cost, beside nd-prover's."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

import click

from bench.prover import peer
from bench.prover.cases import Case, from_folder, generated
from bench.prover.tables import Measurement, print_peer_comparison, print_ranking_comparison
from pybridge.cli.terminal import progress
from pybridge.deduction.api import Ranking, prove
from pybridge.errors import CreekError

TIME_LIMIT = 10
BASELINES: tuple[Ranking, ...] = ("heuristic", "random")
EXERCISES = [
    "p -> q, ~q |- ~p",
    "|- ((p -> q) -> p) -> p",
    "Ax(Fx -> Gx), Ex(Fx & Hx) |- Ex(Gx & Hx)",
    "AxEyRxy |- EyAxRxy",
]


@click.command(context_settings={"show_default": True})
@click.argument("folder", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--count", default=50, help="Without a FOLDER, generated theorems of each kind.")
@click.option("--indexed", is_flag=True, help="Skip nd-prover where an index.tsv says it fails.")
@click.option("--peer/--no-peer", "with_peer", default=True, help="Have nd-prover search too.")
@click.option("--rankings/--no-rankings", default=True, help="Run the baseline rankings too.")
def main(folder: Path | None, count: int, indexed: bool, with_peer: bool, rankings: bool) -> None:
    """Measure the prover on the TPTP problems under FOLDER, or on generated theorems."""
    try:
        cases = from_folder(folder) if folder else generated(count)
    except CreekError as error:
        raise click.ClickException(str(error)) from None
    prove(EXERCISES[-1])  # Neither side is charged for loading its code.
    measurements = []
    with progress() as report:
        for done, case in enumerate(cases):
            report(case.group, done, len(cases))
            rival = with_peer and not (indexed and case.peer_proves is False)
            measurements.append(_measured(case, rival, rankings))
    print_peer_comparison(measurements)
    for baseline in BASELINES:
        print_ranking_comparison(measurements, baseline)
    for exercise in EXERCISES:
        click.echo(f'creek prove "{exercise}", whole process: {_process_seconds(exercise):.2f} s')
    sys.exit(any(each.faulty for each in measurements))


def _measured(case: Case, rival: bool, rankings: bool) -> Measurement:
    measured = Measurement(case, prove(case.problem, time_limit=TIME_LIMIT))
    if not measured.is_theorem:
        measured.peer_refutes = peer.refutes(measured.ours, TIME_LIMIT)
    elif rival:
        measured.peer = peer.prove(measured.ours, TIME_LIMIT)
    if measured.proved:
        measured.opinion = peer.opinion(measured.ours)
        for ranking in BASELINES if rankings else ():
            measured.baselines[ranking] = prove(
                case.problem, time_limit=TIME_LIMIT, ranking=ranking
            )
    return measured


def _process_seconds(sequent: str) -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        command = [str(Path(sys.executable).with_name("creek")), "prove", sequent]
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


if __name__ == "__main__":
    main()
