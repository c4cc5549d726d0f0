"""The paper's localist input, and how its outputs rank the moves."""

from collections.abc import Sequence

import numpy as np

from pybridge.sane.networks import Floats, sigmoid

SPARE_UNITS = 3
"""Left of the negation unit in a literal's group; the paper keeps them for extensions."""
OUTPUT_GAIN = 0.1
"""Without it, the sum over a hundred or more hidden units saturates every output."""


def encode(codes: Sequence[Sequence[int]], atoms: int) -> Floats:
    """Three equal groups of units a goal: antecedent, connective, and consequent or lone literal.

    In a literal's group the atoms run from the right, and negation follows the last of them.
    """
    groups = np.zeros((len(codes), 3, SPARE_UNITS + 1 + atoms), dtype=np.float32)
    for units, code in zip(groups, codes, strict=True):
        units[1, 0] = len(code) == 2
        for group, literal in zip((2, 0), reversed(code), strict=False):
            atom, negated = divmod(literal, 2)
            units[group, -1 - atom] = 1
            units[group, SPARE_UNITS] = negated
    return groups.reshape(len(codes), -1)


def activations(net_outputs: Floats) -> Floats:
    return sigmoid(net_outputs * np.float32(OUTPUT_GAIN))


def move_scores(net_outputs: Floats, rules: int) -> Floats:
    """A move scores the sum of its rule's and its axiom's outputs, taken before the sigmoid."""
    scores = net_outputs[..., :rules, None] + net_outputs[..., None, rules:]
    return scores.reshape(*net_outputs.shape[:-1], -1)
