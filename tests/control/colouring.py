"""A map-colouring task with an exact teacher, for testing how the networks generalise."""

import random
from functools import cache
from itertools import product

import numpy as np

COLOURS = 4
BORDERS = ((0, 1), (0, 2), (0, 4), (0, 5), (1, 2), (1, 3), (1, 4), (1, 5), (2, 3), (2, 5), (4, 5))


def sizes(borders=BORDERS):
    return {"literal": {"goals": len(borders), "positions": 2, "options": len(borders)}}


def queries(count, seed, borders=BORDERS):
    """Each region's colour, or None. Colours are named in order of appearance."""
    generator = random.Random(seed)
    for _ in range(count):
        names = {}
        yield tuple(
            names.setdefault(generator.randrange(COLOURS), len(names))
            if generator.random() < 0.4
            else None
            for _ in range(np.max(borders) + 1)
        )


def situation(query, borders=BORDERS):
    terms = [
        ["variable", COLOURS + region] if colour is None else ["atom", colour]
        for region, colour in enumerate(query)
    ]
    goals = [[terms[a], terms[b]] for a, b in borders]
    return {"kind": "literal", "site": "map", "goals": goals, "options": len(goals)}


@cache
def solution_counts(query, borders=BORDERS):
    """For each subset of the goals, as a bit mask, how many solutions it has."""
    choices = [range(COLOURS) if colour is None else [colour] for colour in query]
    colourings = np.array(list(product(*choices)))
    met = sum((colourings[:, a] != colourings[:, b]) << bit for bit, (a, b) in enumerate(borders))
    counts = np.bincount(met, minlength=1 << len(borders))
    for bit in range(len(borders)):
        halves = counts.reshape(-1, 2, 1 << bit)
        halves[:, 0] += halves[:, 1]
    subsets = np.arange(len(counts))
    for region, choice in enumerate(choices):
        mentions = sum(1 << bit for bit, border in enumerate(borders) if region in border)
        counts[subsets & mentions == 0] //= len(choice)
    return counts


def cost(query, order, borders=BORDERS):
    """The partial solutions met when the goals run in this order."""
    return int(solution_counts(query, borders)[np.cumsum(1 << np.array(order))].sum())


@cache
def best_order(query, borders=BORDERS):
    counts = solution_counts(query, borders)
    bits = 1 << np.arange(len(borders))
    done = np.arange(len(counts))[:, None] & bits > 0
    onward = counts.astype(float)
    for size in reversed(range(len(borders))):
        subsets = np.flatnonzero(done.sum(axis=1) == size)
        onward[subsets] += np.where(done[subsets], np.inf, onward[subsets[:, None] | bits]).min(1)
    order, subset = [], 0
    for _ in borders:
        order.append(int(np.where(done[subset], np.inf, onward[subset | bits]).argmin()))
        subset |= 1 << order[-1]
    return order


def example(query, borders=BORDERS):
    return {**situation(query, borders), "order": best_order(query, borders), "weight": 1.0}
