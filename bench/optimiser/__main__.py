"""python -m bench.optimiser: time the optimiser beside its peers."""

import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bench.optimiser import catalogue, conjunctions, report
from bench.optimiser.case import Case
from bench.optimiser.columns import CASE_COLUMNS, Row, measure_case
from bench.optimiser.timing import Settings
from pybridge.bridge.installation import dotted, find_swipl
from pybridge.cli.terminal import note
from pybridge.errors import CreekError
from pybridge.files import write_atomically

COLUMNS = tuple(dict.fromkeys([*CASE_COLUMNS, *conjunctions.JOBS]))
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)

Measure = Callable[[Case, Sequence[str], Settings, Path], Row]


def split_columns(_context: click.Context, _option: click.Parameter, text: str) -> list[str]:
    columns = text.split(",")
    if unknown := [column for column in columns if column not in COLUMNS]:
        raise click.BadParameter(
            f"no column is named {unknown[0]}; choose from {', '.join(COLUMNS)}"
        )
    return columns


@click.command(context_settings={"show_default": True})
@click.option("--cases", type=FOLDER, help="Run these cases in place of shop and flights.")
@click.option("--data", type=FOLDER, help="The folder of data sets that the workloads need.")
@click.option(
    "--only",
    multiple=True,
    metavar="NAME",
    help="Run this case alone; repeatable. 'conjunctions' names both uses of the conjunctions.",
)
@click.option(
    "--columns", default=",".join(COLUMNS), callback=split_columns, help="The columns to run."
)
@click.option("--rounds", type=click.IntRange(1), default=3, help="Most processes for a column.")
@click.option(
    "--limit",
    type=click.FloatRange(0, min_open=True),
    default=3,
    help="CPU seconds for the unseen queries of a case.",
)
@click.option(
    "--json",
    "json_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the figures to this file as well.",
)
@click.option(
    "--write",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the generated cases into this folder, and time nothing.",
)
def main(
    cases: Path | None,
    data: Path | None,
    only: tuple[str, ...],
    columns: list[str],
    rounds: int,
    limit: float,
    json_file: Path | None,
    write: Path | None,
) -> None:
    """Time written, expert, peer and optimised orders on queries that were not trained on.

    A case is CASE.pl, CASE.queries and perhaps CASE.expert.pl. Queries above a `% unseen` line
    are for training; a `% first` line asks for any one answer. The exit status is 1 if a column
    fails or gives wrong answers.
    """
    with TemporaryDirectory() as temporary:
        folder = (write or Path(temporary)).resolve()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            catalogue.link_data(folder, data)
            programs, uses = generate(cases, only, folder)
            if write:
                for case in programs + uses:
                    click.echo(case.program)
                return
            settings = Settings(rounds, limit)
            rows = measure_each(measure_case, programs, columns, settings)
            use_rows = measure_each(conjunctions.measure_conjunctions, uses, columns, settings)
            show(programs, rows, use_rows, folder)
            if json_file:
                save(json_file, rows, use_rows)
        except (CreekError, OSError) as error:
            raise click.ClickException(str(error)) from None
    sys.exit(any(timing.failure for row in rows + use_rows for timing in row.timings.values()))


def generate(
    cases: Path | None, only: Sequence[str], folder: Path
) -> tuple[list[Case], list[Case]]:
    uses = list(conjunctions.USES)
    wanted = [name for word in only for name in (uses if word == "conjunctions" else [word])]
    outside = catalogue.outside_cases(cases)
    names = catalogue.choose(outside, wanted, uses)
    return (
        catalogue.make_cases([name for name in names if name not in uses], outside, folder),
        [conjunctions.write_conjunctions(name, folder) for name in names if name in uses],
    )


def measure_each(
    measure: Measure, cases: Sequence[Case], columns: Sequence[str], settings: Settings
) -> list[Row]:
    rows = []
    for case in cases:
        note(f"Timing {case.name}")
        with TemporaryDirectory() as scratch:
            rows.append(measure(case, columns, settings, Path(scratch)))
    return rows


def show(cases: Sequence[Case], rows: list[Row], use_rows: list[Row], folder: Path) -> None:
    click.echo(f"SWI-Prolog {dotted(find_swipl().version)}\n")
    groups: dict[str, list[Row]] = {}
    for case, row in zip(cases, rows, strict=True):
        groups.setdefault("generated" if case.program.parent == folder else "given", []).append(row)
    if groups:
        report.print_cases(groups)
    if use_rows:
        data = "mutagenesis" if conjunctions.on_mutagenesis(folder) else "synthetic molecules"
        title = f"CPU time of {conjunctions.UNSEEN_COUNT} conjunctions on {data}, planning included"
        report.print_conjunctions(use_rows, title)
    report.print_remarks(rows + use_rows)


def save(file: Path, rows: list[Row], use_rows: list[Row]) -> None:
    figures = {
        "swipl": dotted(find_swipl().version),
        "cases": report.as_json(rows, report.CASE_RATIOS),
        "conjunctions": report.as_json(use_rows, report.CONJUNCTION_RATIOS),
    }
    write_atomically(file, json.dumps(figures, indent=2).encode())


if __name__ == "__main__":
    main()
