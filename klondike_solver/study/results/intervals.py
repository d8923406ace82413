"""95% confidence intervals."""

from math import sqrt
from typing import NamedTuple

_Z = 1.959963984540054
"""The normal distribution's 97.5th percentile."""


class Interval(NamedTuple):
    low: float
    high: float


def wilson(wins: int, deals: int) -> Interval:
    """For a proportion (Wilson 1927)."""
    centre = (wins + _Z**2 / 2) / (deals + _Z**2)
    reach = _Z * sqrt(wins * (deals - wins) / deals + _Z**2 / 4) / (deals + _Z**2)
    return Interval(centre - reach if wins else 0.0, centre + reach if wins < deals else 1.0)


def paired_difference(gained: int, lost: int, deals: int) -> Interval:
    """For (gained - lost) / deals, a difference of paired proportions (Bonett and Price 2012).

    It is the normal interval after adding one gain and one loss, which keeps it honest when there
    are few of either.
    """
    gains, losses = (gained + 1) / (deals + 2), (lost + 1) / (deals + 2)
    centre = gains - losses
    reach = _Z * sqrt((gains + losses - centre**2) / (deals + 2))
    return Interval(max(-1.0, centre - reach), min(1.0, centre + reach))


def mean_interval(mean: float, deviation: float, count: int) -> Interval:
    """The normal interval for a mean."""
    reach = _Z * deviation / sqrt(count)
    return Interval(mean - reach, mean + reach)
