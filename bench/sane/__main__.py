"""`make sane`: the paper's experiment over ten seeds."""

import time
from pathlib import Path

import click
from joblib import Parallel, delayed

from bench.sane.curves import draw_curves
from bench.sane.experiment import SETUPS, Setup, Trial, run_trial
from bench.sane.tables import print_report
from pybridge.backchain.evolution import Budget
from pybridge.cli.terminal import note, progress


@click.command(context_settings={"show_default": True})
@click.option("--seeds", type=click.IntRange(min=2), default=10)
@click.option("--jobs", default=-1, help="Processes; -1 is one a core.")
@click.option("--plot", type=click.Path(path_type=Path), default="build/sane-curves.png")
def main(seeds: int, jobs: int, plot: Path) -> None:
    """Run the experiment of Desai and Miikkulainen, print its tables and draw its curves."""
    started = time.perf_counter()
    # The slowest set goes first, so that no core idles at the end.
    work = [(setup, seed) for setup in reversed(SETUPS) for seed in range(seeds)]
    results: dict[Setup, list[Trial]] = {setup: [] for setup in SETUPS}
    trials = Parallel(jobs, return_as="generator")(
        delayed(run_trial)(setup, seed, Budget()) for setup, seed in work
    )
    with progress() as report:
        for done, ((setup, _), trial) in enumerate(zip(work, trials, strict=True), start=1):
            results[setup].append(trial)
            report(setup.title, done, len(work))
    print_report(results)
    draw_curves(results, plot)
    note(f"Wrote {plot}. Took {time.perf_counter() - started:.0f} s.")


if __name__ == "__main__":
    main()
