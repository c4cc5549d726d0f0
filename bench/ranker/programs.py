"""Seeded programs of several kinds for the shipped ranker to learn from, with their queries."""

import random
from collections.abc import Callable
from itertools import combinations, permutations

Generated = tuple[str, str]


def _rule(head: str, goals: list[str]) -> str:
    return f"{head} :- {', '.join(goals)}.\n"


def _facts(name: str, rows: set[tuple[object, ...]]) -> str:
    return "".join(f"{name}({', '.join(map(str, row))}).\n" for row in sorted(rows))


def _graph(dice: random.Random, size: int) -> list[tuple[int, int]]:
    """Each new node joins some neighbouring old ones, as the regions of a map do."""
    edges = {(0, 1)}
    for node in range(2, size):
        a, b = dice.choice(sorted(edges))
        common = [
            c for c in range(node) if {(min(a, c), max(a, c)), (min(b, c), max(b, c))} <= edges
        ]
        joined = [a, b, *dice.sample(common, min(len(common), 1))][
            : dice.choice([1, 2, 2, 2, 3, 3])
        ]
        edges |= {(other, node) for other in joined}
    return dice.sample(sorted(edges), len(edges))


def colouring(dice: random.Random) -> Generated:
    size, colours = dice.randint(5, 11), [f"c{n}" for n in range(4)]
    names = ", ".join(f"R{node}" for node in range(size))
    edges = _graph(dice, size)
    if dice.random() < 0.7:
        goals = [f"differ(R{a}, R{b})" for a, b in edges]
        data = _facts("differ", set(permutations(colours, 2)))
    else:
        goals = [f"colour(R{node})" for node in range(size)] + [f"R{a} \\== R{b}" for a, b in edges]
        data = _facts("colour", {(colour,) for colour in colours})
    queries = ""
    while queries.count("\n") < 12:
        given = {
            n: dice.choice(colours)
            for n in dice.sample(range(size), dice.randint(1, size // 2 + 1))
        }
        if all(given.get(a, a) != given.get(b, b) for a, b in edges):
            queries += f"goal({', '.join(given.get(node, '_') for node in range(size))}).\n"
    return _rule(f"goal({names})", goals) + data, queries


def _database(dice: random.Random) -> tuple[list[int], list[tuple[str, list[int]]], str]:
    """Domain sizes, relations with the domain of each column, and their facts."""
    sizes = [dice.choice([4, 10, 30, 100, 300]) for _ in range(dice.randint(2, 4))]
    relations, text = [], ""
    for number in range(dice.randint(5, 8)):
        columns = [dice.randrange(len(sizes)) for _ in range(dice.choice([1, 2, 2, 2, 3]))]
        count = max(
            2, int(max(sizes[column] for column in columns) * dice.choice([0.2, 0.7, 2, 5]))
        )
        skew = dice.choice([1, 1, 2])
        rows: set[tuple[object, ...]] = {
            tuple(int(sizes[column] * dice.random() ** skew) for column in columns)
            for _ in range(count)
        }
        relations.append((f"r{number}", columns))
        text += _facts(f"r{number}", rows)
    return sizes, relations, text


def joins(dice: random.Random) -> Generated:
    sizes, relations, data = _database(dice)
    rules, queries = "", ""
    for number in range(4):
        variables = {"X0": dice.choice(relations)[1][0]}
        goals: list[str] = []
        for _ in range(dice.randint(3, 10)):
            name, columns = dice.choice(
                [r for r in relations if set(r[1]) & set(variables.values())]
            )
            link = dice.choice(
                [n for n, column in enumerate(columns) if column in variables.values()]
            )
            arguments = []
            for place, column in enumerate(columns):
                old = [variable for variable, domain in variables.items() if domain == column]
                if place == link or (old and dice.random() < 0.3):
                    arguments.append(dice.choice(old))
                elif sizes[column] <= 10 and dice.random() < 0.4:
                    arguments.append(str(dice.randrange(sizes[column] // 2)))
                else:
                    arguments.append(f"X{len(variables)}")
                    variables[arguments[-1]] = column
            goals.append(f"{name}({', '.join(arguments)})")
        goals = dice.sample(goals, len(goals))
        pairs = list(combinations(variables, 2))
        goals += [f"{a} < {b}" for a, b in dice.sample(pairs, min(len(pairs), dice.randint(0, 2)))]
        head = list(variables)[:3]
        rules += _rule(f"goal{number}({', '.join(head)})", goals)
        for given in head:
            for _ in range(6):
                value = str(int(sizes[variables[given]] * dice.random() ** 2))
                queries += (
                    f"goal{number}({', '.join(value if v == given else '_' for v in head)}).\n"
                )
    return rules + data, queries


KINDS: list[Callable[[random.Random], Generated]] = [colouring, joins, joins]


def generated(seed: int) -> Generated:
    return KINDS[seed % len(KINDS)](random.Random(seed))
