"""`make bench-paper`: train on each example, and count resolutions on its sets of queries."""

import tempfile
from pathlib import Path

import pybridge
from pybridge.cli.terminal import print_table

ROOT = Path(__file__).parents[2]
# For each training set: the program and queries of each row, and whether one answer is enough.
EXPERIMENTS = [
    (["mapcolor:mapcolor", "mapcolor:mapcolor.new", "mapcolor_similar:mapcolor_similar"], False),
    (["mapcolor:mapcolor", "mapcolor:mapcolor.new", "mapcolor_similar:mapcolor_similar"], True),
    (["south_america:south_america", "south_america:south_america.new"], False),
    (["tree_del:tree_del", "tree_del:tree_del.new"], False),
    (["access:access", "access:access.new"], True),
]
COLUMNS = ["prolog", "backprop", "art1", "som", "ranker", "most_bound", "fewest_answers", "table"]


def _files(pair: str) -> tuple[Path, Path]:
    program, queries = pair.split(":")
    return ROOT / "programs" / f"{program}.pl", ROOT / "queries" / f"{queries}.pl"


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        model = Path(scratch, "paper.model")
        for pairs, first in EXPERIMENTS:
            options = pybridge.Options(first=first)
            default = pybridge.train(*_files(pairs[0]), model, options=options).default
            for pair in pairs:
                result = pybridge.compare(*_files(pair), [model], options=options)
                best = result.strategies["optimal"].resolutions
                rows.append(
                    [
                        pair.partition(":")[2] + (", first" if first else ""),
                        f"{result.unseen_share:.0%}",
                        f"{best:,}" + ("" if result.exhaustive else "*"),
                        *(f"{result.strategies[name].resolutions / best:.2f}" for name in COLUMNS),
                        default,
                    ]
                )
    print_table(
        "Resolutions, as a ratio to the optimal (* best found)",
        ["queries", "unseen", "optimal", *COLUMNS, "default"],
        rows,
    )


if __name__ == "__main__":
    main()
