"""Fitting the ranker, which scores one candidate goal at a time.

score(x) = direct . x + sum of output * max(0, bias + inputs . x) over the hidden units. Prolog
computes the features and runs the network; here it learns to give the teacher's choice the
highest score, by a softmax over each decision's candidates.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pybridge.control.encoding import Array

MOST_DECISIONS = 12_000


def fit_ranker(
    decisions: Sequence[Mapping[str, Any]],
    start: Mapping[str, Any],
    *,
    stiffness: float = 3.0,
    steps: int = 120,
) -> dict[str, Any]:
    """Adapt the weights `start`. `stiffness` holds them back where there are few decisions."""
    from scipy.optimize import minimize
    from threadpoolctl import threadpool_limits

    if not decisions:
        return dict(start)
    decisions = decisions[:: len(decisions) // MOST_DECISIONS + 1]
    features = np.array([row for one in decisions for row in one["candidates"]], dtype=float)
    counts = np.array([len(one["candidates"]) for one in decisions])
    firsts = np.cumsum(counts) - counts
    chosen = firsts + np.array([one["chosen"] for one in decisions])
    width = features.shape[1]
    biased = np.hstack([np.ones((len(features), 1)), features])
    initial = np.concatenate([start["direct"], np.ravel(start["hidden"])])

    def loss(weights: Array) -> tuple[float, Array]:
        direct, hidden = weights[:width], weights[width:].reshape(-1, width + 2)
        active = np.maximum(0, biased @ hidden[:, 1:].T)
        scores = features @ direct + active @ hidden[:, 0]
        scores -= np.repeat(np.maximum.reduceat(scores, firsts), counts)
        odds = np.exp(scores)
        totals = np.add.reduceat(odds, firsts)
        error = odds / np.repeat(totals, counts)
        error[chosen] -= 1
        inner = (error[:, None] * hidden[:, 0] * (active > 0)).T @ biased
        slope = np.concatenate([error @ features, np.c_[error @ active, inner].ravel()])
        drift = weights - initial
        total = np.log(totals).sum() - scores[chosen].sum() + stiffness * drift @ drift / 2
        return float(total), slope + stiffness * drift

    with threadpool_limits(1):  # Threads change the order of sums, and so the model's bytes.
        found = minimize(loss, initial, jac=True, method="L-BFGS-B", options={"maxiter": steps}).x
    found = found.round(4)
    return {
        "direct": found[:width].tolist(),
        "hidden": found[width:].reshape(-1, width + 2).tolist(),
    }
