"""The scorer, which ranks the steps of a search. Prolog measures their features and runs it.

A training row is a pair of siblings side by side, and its targets say which did better.
"""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from pybridge.control.encoding import Array, TrainingSet
from pybridge.control.networks.interface import Network, Shapes

HIDDEN = 4
WIDTHS = (12, 12, 6, 3)  # The sets of one to four features that are worth running.
BEAM = 4
SHORTLIST = 8
CHARGE = 0.15  # A feature that doubles the cost of a step must cut the loss by a tenth.
LUCK = 4  # The best of a hundred features orders this many pairs by chance.
PRIOR = 40  # Fewer pairs than this say little, and a quarter are taken to be misordered.
HIDDEN_MARGIN = 0.8  # Hidden units must misorder this share of what the direct weights do.
STEP = 100  # What a good step takes off the score, so that Prolog can add a cost for each.


@dataclass(frozen=True)
class Scorer(Network):
    """priority(x) = direct . x + sum of output * max(0, bias + weights . x) over the units."""

    SHAPES: ClassVar[Shapes] = {"direct": ("features",), "units": (HIDDEN, "parameters")}

    direct: Array
    units: Array  # Rows of output, bias and weights; all zero unless they validate better.

    @classmethod
    def fit(cls, training: TrainingSet, seed: int) -> Self:
        better, worse = np.hsplit(training.inputs, 2)
        half = len(better) // 2
        if half > 50 and better.shape[1] > 1:
            plain, deep = (
                design(better[:half], worse[:half], seed)._misordered(better[half:], worse[half:])
                for design in (cls._linear, cls._layered)
            )
            if deep < HIDDEN_MARGIN * plain:
                return cls._layered(better, worse, seed)
        return cls._linear(better, worse, seed)

    @classmethod
    def _linear(cls, better: Array, worse: Array, _seed: int = 0) -> Self:
        return cls(_regression(better - worse), np.zeros((HIDDEN, better.shape[1] + 2)))

    @classmethod
    def _layered(cls, better: Array, worse: Array, seed: int) -> Self:
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.neural_network import MLPClassifier

        rows = np.vstack([better, worse])
        centre, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-9
        learner = MLPClassifier((HIDDEN,), solver="lbfgs", alpha=1, max_iter=60, random_state=seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            learner.fit((rows - centre) / spread, np.repeat([1, 0], len(better)))
        weights = learner.coefs_[0] / spread[:, None]
        biases = learner.intercepts_[0] - centre @ weights
        return cls(np.zeros(len(centre)), np.c_[learner.coefs_[1], biases, weights.T])

    def respond(self, inputs: Array) -> Array:
        return np.column_stack([self._priority(steps) for steps in np.hsplit(inputs, 2)])

    def _priority(self, steps: Array) -> Array:
        active = np.maximum(0, self.units[:, 1] + steps @ self.units[:, 2:].T)
        priorities: Array = steps @ self.direct + active @ self.units[:, 0]
        return priorities

    def _misordered(self, better: Array, worse: Array) -> float:
        return float(1 - np.sign(self._priority(better) - self._priority(worse)).mean()) / 2


def _regression(differences: Array) -> Array:
    from sklearn.linear_model import LogisticRegression

    spread = np.sqrt(np.square(differences).mean(axis=0)) + 1e-9
    rows = np.vstack([differences, -differences]) / spread
    learner = LogisticRegression(C=30 / len(rows), fit_intercept=False, solver="liblinear")
    learner.fit(rows, np.repeat([1, 0], len(differences)))
    weights: Array = learner.coef_[0] / spread
    return weights


def _feature_sets(differences: Array, costs: Array, step_cost: float) -> Iterator[tuple[int, ...]]:
    """Grow the best few sets by one feature at a time, charging each for its cost."""
    scaled = differences / (np.sqrt(np.square(differences).mean(axis=0)) + 1e-9)
    alike = np.abs(scaled.T @ scaled) > 0.999 * len(scaled)
    rank = np.argsort(np.argsort(costs, kind="stable"))
    repeats = (alike & (rank[:, None] > rank)).any(axis=1)  # Each says what a cheaper one does.
    beam: dict[tuple[int, ...], Array] = {(): np.zeros(len(scaled))}
    for width in WIDTHS:
        tried = {}
        for chosen, margins in beam.items():
            prices = CHARGE * np.log(step_cost + costs[list(chosen)].sum() + costs)
            errors = np.exp(-np.logaddexp(0, margins))
            curvature = (errors * (1 - errors)) @ np.square(scaled) + 1
            hopes = np.square(errors @ scaled) / curvature / np.logaddexp(0, -margins).sum()
            fresh = [one for one in np.argsort(prices - hopes) if not repeats[one]]
            for feature in [int(one) for one in fresh if one not in chosen][: width + SHORTLIST]:
                grown = tuple(sorted((*chosen, feature)))
                if grown not in tried:
                    found = scaled[:, grown] @ _regression(scaled[:, grown])
                    tried[grown] = np.log(np.logaddexp(0, -found).mean()) + prices[feature], found
        best = sorted(tried, key=lambda grown: tried[grown][0])
        yield from best[:width]
        beam = {grown: tried[grown][1] for grown in best[:BEAM]}


def fit_scorers(
    values: Array, decisions: Sequence[Sequence[int]], costs: Array, step_cost: float
) -> list[dict[str, Any]]:
    """Scorers worth measuring, as Prolog runs them: the lowest score goes first.

    `values` has a row for each step. `decisions` counts the good and then the bad rows of each.
    """
    from threadpoolctl import threadpool_limits

    pairs, start = [], 0
    for good, bad in decisions:
        pairs += [
            (start + one, start + good + other) for one in range(good) for other in range(bad)
        ]
        start += good + bad
    better, worse = (values[list(rows)] for rows in zip(*pairs, strict=True))
    targets, importance = np.tile([1.0, 0.0], (len(pairs), 1)), np.ones(len(pairs))
    scorers = []
    with threadpool_limits(1):
        for features in map(list, _feature_sets(better - worse, costs, step_cost)):
            inputs = np.hstack([better[:, features], worse[:, features]])
            blocks = np.zeros(inputs.shape[1])
            fitted = Scorer.fit(TrainingSet(inputs, targets, importance, blocks), 0)
            scorers.append(_for_prolog(fitted, features, inputs))
            if fitted.units.any():
                plain = Scorer._linear(better[:, features], worse[:, features])
                scorers.append(_for_prolog(plain, features, inputs))
    return scorers


def _for_prolog(scorer: Scorer, features: list[int], inputs: Array) -> dict[str, Any]:
    gaps = np.abs(np.diff(scorer.respond(inputs)))
    usual = np.median(gaps[gaps > 1e-9]) if (gaps > 1e-9).any() else 1
    scale = -2 * STEP / usual  # A bad step adds as much as a good one takes off.
    units = scorer.units[scorer.units[:, 0] != 0]
    units[:, 0] *= scale
    weights = [
        round(one) if abs(one) > 10 else round(one, 4) for one in (scale * scorer.direct).tolist()
    ]
    wrong = len(inputs) * scorer._misordered(*np.hsplit(inputs, 2)) + LUCK * len(features)
    errors = (wrong + PRIOR / 4) / (len(inputs) + PRIOR)
    return {
        "features": features,
        "weights": weights,
        "units": units.round(4).tolist(),
        "errors": round(min(errors, 0.5), 4),
    }
