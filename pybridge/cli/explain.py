"""`creek explain`."""

from pathlib import Path
from typing import Any

import click

from pybridge.cli import options
from pybridge.cli.terminal import progress
from pybridge.optimiser.jobs import Options
from pybridge.optimiser.optimising import Case, explain


@click.command("explain")
@options.samples
@options.budget
def command(program: Path, queries: Path, budget: float, **settings: Any) -> None:
    """Show what `creek optimise` would do to each clause, and why."""
    with progress() as report:
        clauses = explain(
            program, queries, budget=budget, options=Options(**settings), report=report
        )
    for clause in clauses:
        which = f"clause {clause.clause}" if clause.clause else "its clauses"
        click.echo(f"{clause.predicate}, {which}, line {clause.line}")
        for reason in clause.reasons:
            click.echo(f"  {reason}")
        for case in clause.cases:
            _print(case)
        click.echo()
    if not clauses:
        click.echo("No clause has goals to order.")


def _print(case: Case) -> None:
    calls = f"{case.calls:,} sample calls" if case.calls else "not in the samples"
    before = ("over " if case.at_least else "") + _duration(case.before)
    if case.kept and case.after is not None:
        click.echo(f"  {case.pattern} ({calls}): {before} -> {_duration(case.after)}")
        click.echo(f"    old: {', '.join(case.written)}")
        click.echo(f"    new: {', '.join(case.planned)}")
        if case.rewrites:
            click.echo(f"    with: {', '.join(case.rewrites)}")
    elif case.after is None:
        click.echo(f"  {case.pattern} ({calls}): stays, as no order ended soon enough to time")
    else:
        click.echo(
            f"  {case.pattern} ({calls}): stays at {before}, "
            f"as the best allowed plan takes {_duration(case.after)}"
        )


def _duration(seconds: float) -> str:
    return f"{seconds * 1e3:,.1f} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.1f} µs"
