"""95% confidence intervals over seeds."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats


@dataclass(frozen=True)
class Estimate:
    mean: float
    margin: float

    @property
    def positive(self) -> bool:
        """The whole interval is above zero."""
        return self.mean - self.margin > 0

    def __format__(self, spec: str) -> str:
        return f"{self.mean:{spec}} ± {self.margin:{spec}}"


def estimate(samples: ArrayLike) -> Estimate:
    """The mean of two or more samples, with Student's interval."""
    values = np.asarray(samples, dtype=float)
    error = values.std(ddof=1) / np.sqrt(len(values))
    return Estimate(float(values.mean()), float(stats.t.ppf(0.975, len(values) - 1) * error))


def proportion(outcomes: list[bool]) -> str:
    """A count, with the exact binomial interval of its share."""
    low, high = stats.binomtest(sum(outcomes), len(outcomes)).proportion_ci()
    return f"{count(outcomes)} ({low:.0%} to {high:.0%})"


def count(outcomes: list[bool]) -> str:
    return f"{sum(outcomes)}/{len(outcomes)}"
