"""`creek sample`."""

from pathlib import Path
from typing import Any

import click

from pybridge.cli import options
from pybridge.cli.record import show
from pybridge.cli.terminal import progress
from pybridge.optimiser.collecting import sample


@click.command("sample")
@options.program
@click.argument("predicate", metavar="NAME/ARITY")
@click.option("-n", "--count", type=click.IntRange(1, 1_000_000), default=100, show_default=True)
@click.option("--given", metavar="+,-,-", help="Which arguments to give.  [default: at random]")
@click.option("--seed", type=int, default=0, show_default=True)
@options.time_limit
@click.option("-o", "--output", type=options.FILE, help="[default: standard output]")
def command(program: Path, predicate: str, output: Path | None, **settings: Any) -> None:
    """Draw random queries from the answers of a predicate, or of a goal."""
    with progress() as report:
        queries = sample(program, predicate, output, report=report, **settings)
    show(queries, output)
