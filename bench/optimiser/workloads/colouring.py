"""First four-colourings of real maps: one clause, with a goal for each border as listed."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import permutations
from pathlib import Path
from random import Random

from bench.optimiser.case import write_clauses, write_queries
from bench.optimiser.workloads.facts import read_facts
from pybridge.errors import CreekError

COLOURS = ("red", "green", "blue", "yellow")
FIXED_COUNTS = range(2, 7)
ATTEMPTS = 1000


def write_us_states(folder: Path) -> None:
    write(folder, "us_states", "us_state_border", query_count=24)


def write_world(folder: Path) -> None:
    write(folder, "world", "territory_border", query_count=12)


def write(folder: Path, name: str, relation: str, query_count: int) -> None:
    borders = read_facts(folder / "data" / "maps" / f"{name}.pl")[relation]
    neighbours = defaultdict(list)
    for one, other in borders:
        neighbours[one].append(other)
        neighbours[other].append(one)
    regions = sorted(neighbours)
    head = f"colouring({', '.join(region.capitalize() for region in regions)})"
    goals = (f"next({one.capitalize()}, {other.capitalize()})" for one, other in borders)
    write_clauses(
        folder / f"{name}.pl",
        [
            *(f"next({one}, {other})" for one, other in permutations(COLOURS, 2)),
            f"\n{head} :-\n    " + ",\n    ".join(goals),
        ],
    )
    random = Random(1)
    queries = []
    for _ in range(query_count):
        # Fixing part of a real colouring makes sure that the query has an answer.
        colours = some_colouring(neighbours, random)
        fixed = random.sample(regions, random.choice(FIXED_COUNTS))
        arguments = (colours[region] if region in fixed else "_" for region in regions)
        queries.append(f"colouring({', '.join(arguments)})")
    write_queries(folder / f"{name}.queries", [queries], first=True)


def some_colouring(neighbours: Mapping[str, list[str]], random: Random) -> dict[str, str]:
    """Colour the region with the fewest choices next, and start again at a dead end."""
    for _ in range(ATTEMPTS):
        choices = {region: list(COLOURS) for region in neighbours}
        colours = {}
        while choices and all(choices.values()):
            region = min(choices, key=lambda each: (len(choices[each]), -len(neighbours[each])))
            colours[region] = random.choice(choices.pop(region))
            for other in neighbours[region]:
                if colours[region] in choices.get(other, []):
                    choices[other].remove(colours[region])
        if not choices:
            return colours
    raise CreekError(f"found no four-colouring of the map in {ATTEMPTS} attempts")
