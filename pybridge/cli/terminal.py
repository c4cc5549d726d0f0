"""What every command shows: results on standard output, the rest on standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

Report = Callable[[str, int, int], None]
PIPE_WIDTH = 200


def note(text: str) -> None:
    click.echo(text, err=True)


@contextmanager
def progress() -> Iterator[Report]:
    """Yield `report(label, done, total)`, which draws a bar on a terminal and nowhere else."""
    if not sys.stderr.isatty():
        yield lambda label, done, total: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda label, done, total: bar.update(
            task, description=escape(label), completed=done, total=total
        )


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table whose first column holds names and whose others hold figures."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for index, name in enumerate(header):
        table.add_column(Text(name), justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    click.echo(title)
    Console(width=None if sys.stdout.isatty() else PIPE_WIDTH).print(table)
    click.echo()
