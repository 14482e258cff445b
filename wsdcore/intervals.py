"""95% confidence intervals for shares."""

from math import hypot, sqrt
from typing import NamedTuple

Z = 1.959964


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def share_of(hits: int, trials: int) -> Estimate:
    """Wilson's score interval, which holds for few trials and for shares near 0 or 1."""
    centre = (hits + Z * Z / 2) / (trials + Z * Z)
    reach = Z * sqrt(hits * (trials - hits) / trials + Z * Z / 4) / (trials + Z * Z)
    return Estimate(hits / trials, max(0, centre - reach), min(1, centre + reach))


def difference(one: Estimate, other: Estimate) -> Estimate:
    """Newcombe's hybrid score interval, for two independent shares."""
    gap = one.value - other.value
    below, above = (
        hypot(one.value - one.low, other.high - other.value),
        hypot(one.high - one.value, other.value - other.low),
    )
    return Estimate(gap, gap - below, gap + above)
