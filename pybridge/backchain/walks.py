"""Following many networks greedily, all at once, through the remembered steps."""

from dataclasses import dataclass

import numpy as np

from pybridge.backchain.encoding import move_scores
from pybridge.backchain.theory import INVALID, PROVED, Theory
from pybridge.sane.networks import Floats, Indices, Networks


@dataclass(frozen=True, eq=False)
class Walks:
    """Arrays by network and starting goal."""

    steps: Indices
    """The length of the proof; 0 where there is none."""
    inferred: Indices
    """How many rules and axioms were rightly named on the way: two for each valid step."""


def step_limit(theory: Theory) -> int:
    """A walk any longer has met some literal twice, and a greedy one then loops for ever."""
    return len(theory.literals)


def choose(theory: Theory, goals: Indices, net_outputs: Floats, *, brainstorm: bool) -> Indices:
    """Each network's move for each goal: its best valid one if it may brainstorm, else its best."""
    scores = move_scores(net_outputs, len(theory.rules))
    if brainstorm:
        scores += np.where(theory.leads_to[goals] == INVALID, np.float32(-np.inf), np.float32(0))
    moves: Indices = scores.argmax(axis=-1)
    return moves


def policy(theory: Theory, networks: Networks, *, brainstorm: bool) -> Indices:
    """Each network's move for each of the theory's open goals."""
    goals = theory.open_goals
    net_outputs = networks.net_outputs(theory.patterns[goals])
    return choose(theory, goals, net_outputs, brainstorm=brainstorm)


def follow(theory: Theory, moves: Indices, starts: Indices) -> Walks:
    """Walk from each of `starts` by the `moves` of a `policy`, never backing up."""
    goals = theory.open_goals
    proved, stuck = len(goals), len(goals) + 1
    # Two spare places at the end take PROVED and INVALID, which are negative.
    place = np.full(theory.goals + 2, stuck)
    place[goals], place[PROVED] = np.arange(len(goals)), proved

    following = np.empty((len(moves), stuck + 1), dtype=np.intp)
    following[:, :proved] = place[theory.leads_to[goals, moves]]
    following[:, proved:] = proved, stuck
    rule, axiom = np.divmod(moves, len(theory.axioms))
    valid, rows = theory.valid[goals], np.arange(len(goals))
    credit = np.zeros_like(following)
    credit[:, :proved] = valid.any(axis=2)[rows, rule]
    credit[:, :proved] += valid.any(axis=1)[rows, axiom]

    network = np.arange(len(moves))[:, None]
    here = np.tile(place[starts], (len(moves), 1))
    steps, inferred = np.zeros_like(here), np.zeros_like(here)
    for _ in range(step_limit(theory)):
        if not (walking := here < proved).any():
            break
        steps += walking
        inferred += credit[network, here]
        here = following[network, here]
    return Walks(np.where(here == proved, steps, 0), inferred)


def random_policy(theory: Theory, rankings: int, *, brainstorm: bool) -> Indices:
    """Like `policy`, for outputs drawn at random: the baseline that a network has to beat."""
    shape = rankings, len(theory.open_goals), theory.outputs
    outputs = np.random.default_rng(0).standard_normal(shape, dtype=np.float32)
    return choose(theory, theory.open_goals, outputs, brainstorm=brainstorm)
