"""Ratios of times, some of which are known only to be over the limit."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import geometric_mean

from bench.optimiser.timing import Timing


@dataclass(frozen=True)
class Ratio:
    """`bound` is ">" or "<" if the true ratio lies beyond `value`, and empty if it is `value`."""

    value: float
    bound: str = ""

    def __str__(self) -> str:
        figure = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        return f"{self.bound} {figure}x".strip()


def ratio(above: Timing | None, below: Timing | None) -> Ratio | None:
    if not (above and below and above.seconds and below.seconds) or (above.over and below.over):
        return None
    return Ratio(above.seconds / below.seconds, ">" if above.over else "<" if below.over else "")


def fastest(timings: Iterable[Timing | None]) -> Timing | None:
    measured = [timing for timing in timings if timing and timing.seconds]
    return min(measured, key=lambda timing: (timing.over, timing.seconds), default=None)


def mean_ratio(ratios: Iterable[Ratio]) -> Ratio | None:
    """The geometric mean. Bounds in both directions leave it unknown."""
    known = list(ratios)
    bounds = {each.bound for each in known} - {""}
    if not known or len(bounds) > 1:
        return None
    return Ratio(geometric_mean(each.value for each in known), "".join(bounds))
