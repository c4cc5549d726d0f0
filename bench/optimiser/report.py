"""The benchmark's tables, and the same figures as JSON."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict

import click

from bench.optimiser.columns import PEERS, Row
from bench.optimiser.ratios import Ratio, fastest, mean_ratio, ratio
from bench.optimiser.timing import Timing
from pybridge.cli.terminal import print_table

LABELS = {
    "written": "written",
    "expert": "expert",
    "warren": "Warren*",
    "popper": "Popper*",
    "omi": "OMI",
    "omi-warm": "OMI warm",
    "no-network": "OMI, no network",
    "emitted": "emitted",
    "emitted-warm": "emitted warm",
    "peer": "better peer",
}
LEGEND = """\
* Our implementations of these methods, written from descriptions of them.
A ratio A / B is A's time divided by B's. Warm is a second run of the same queries."""
CASE_RATIOS = (
    ("expert", "emitted"),
    ("peer", "emitted"),
    ("written", "emitted"),
    ("omi", "emitted"),
    ("omi-warm", "emitted-warm"),
    ("expert", "peer"),
)
CONJUNCTION_RATIOS = (("peer", "omi"), ("no-network", "omi"), ("written", "peer"))
ABSENT = "-"

Pairs = Sequence[tuple[str, str]]


def figure(row: Row, column: str) -> Timing | None:
    """A measured column, or one that is derived from them."""
    if column == "peer":
        return fastest(row.timings.get(peer) for peer in PEERS)
    timing = row.timings.get(column.removesuffix("-warm"))
    if timing and column.endswith("-warm"):
        return Timing(seconds=timing.again, failure=timing.failure)
    return timing


def duration(seconds: float | None) -> str:
    if seconds is None:
        return ABSENT
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def time_cell(timing: Timing | None) -> str:
    if timing is None:
        return ABSENT
    if timing.failure:
        return "failed"
    return f"> {timing.seconds:g} s" if timing.over else duration(timing.seconds)


def print_times(title: str, rows: Sequence[Row], columns: Sequence[str]) -> None:
    print_table(
        title,
        ["case", *(LABELS[column] for column in columns)],
        ([row.name, *(time_cell(figure(row, column)) for column in columns)] for row in rows),
    )


def ratios_of(rows: Sequence[Row], pairs: Pairs) -> dict[str, dict[str, Ratio]]:
    """The known ratios, by heading and then by case."""
    return {
        f"{LABELS[above]} / {LABELS[below]}": {
            row.name: found
            for row in rows
            if (found := ratio(figure(row, above), figure(row, below)))
        }
        for above, below in pairs
    }


def mean_cell(known: Mapping[str, Ratio], count: int) -> str:
    mean = mean_ratio(known.values())
    if mean is None:
        return ABSENT
    return str(mean) if len(known) == count else f"{mean} ({len(known)} of {count})"


def print_ratios(groups: Mapping[str, Sequence[Row]], pairs: Pairs) -> None:
    """Each group of cases gets its own geometric mean, and so do all of them together."""
    every = [row for rows in groups.values() for row in rows]
    lines = []

    def add_mean(label: str, rows: Sequence[Row]) -> None:
        means = (mean_cell(known, len(rows)) for known in ratios_of(rows, pairs).values())
        lines.append([f"geometric mean, {label}", *means])

    for label, rows in groups.items():
        table = ratios_of(rows, pairs).values()
        for row in rows:
            lines.append([row.name, *(str(known.get(row.name, ABSENT)) for known in table)])
        add_mean(label, rows)
    if len(groups) > 1:
        add_mean("all", every)
    print_table("Ratios", ["case", *ratios_of(every, pairs)], lines)


def print_costs(rows: Sequence[Row]) -> None:
    def wall(command: str) -> Callable[[Row], str]:
        return lambda row: duration(row.costs[command].seconds) if command in row.costs else ABSENT

    def memory(row: Row) -> str:
        return f"{row.costs['optimise'].megabytes:.0f} MB" if "optimise" in row.costs else ABSENT

    def load(column: str) -> Callable[[Row], str]:
        return lambda row: duration(row.timings.get(column, Timing()).load)

    cells = {
        "optimise": wall("optimise"),
        "peak memory": memory,
        "train": wall("train"),
        "load written": load("written"),
        "load emitted": load("emitted"),
    }
    print_table(
        "Wall time of the commands, memory of the largest process, and CPU time to load",
        ["case", *cells],
        ([row.name, *(cell(row) for cell in cells.values())] for row in rows),
    )


def print_cases(groups: Mapping[str, Sequence[Row]]) -> None:
    rows = [row for group in groups.values() for row in group]
    columns = ("written", "expert", *PEERS, "omi", "omi-warm", "emitted")
    print_times("CPU time of the first run of the unseen queries", rows, columns)
    print_ratios(groups, CASE_RATIOS)
    print_costs(rows)


def print_conjunctions(rows: Sequence[Row], title: str) -> None:
    print_times(title, rows, ("written", *PEERS, "omi", "no-network"))
    print_ratios({"both uses" if len(rows) > 1 else "one use": rows}, CONJUNCTION_RATIOS)


def print_remarks(rows: Sequence[Row]) -> None:
    click.echo(LEGEND)
    for row in rows:
        for column, timing in row.timings.items():
            for remark in [f"failed: {timing.failure}"] if timing.failure else timing.notes:
                click.echo(f"{row.name}, {LABELS[column]}: {remark}")


def as_json(rows: Sequence[Row], pairs: Pairs) -> dict[str, object]:
    cases = {row.name: asdict(row) for row in rows}
    for case in cases.values():
        for timing in case["timings"].values():
            answers = timing["answers"]
            timing["answers"] = answers and sum(found["count"] for found in answers)
    ratios = {
        heading: {
            "cases": {name: asdict(each) for name, each in known.items()},
            "geometric_mean": (mean := mean_ratio(known.values())) and asdict(mean),
        }
        for heading, known in ratios_of(rows, pairs).items()
    }
    return {"rows": cases, "ratios": ratios}
