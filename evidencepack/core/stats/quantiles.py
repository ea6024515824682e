"""Intervals for quantiles, from order statistics. They assume nothing about the distribution's shape."""

from bisect import bisect_right

from scipy.special import bdtr

from evidencepack.core.stats.arrays import Floats
from evidencepack.core.stats.means import ALPHA


def quantile_limits(ordered: Floats, share: float) -> tuple[float | None, float | None]:
    """The limits for the quantile below which `share` lies. A limit is None when there are too few values."""
    from_bottom, from_top = _rank(len(ordered), share), _rank(len(ordered), 1 - share)
    return float(ordered[from_bottom - 1]) if from_bottom else None, float(ordered[-from_top]) if from_top else None


def _rank(values: int, share: float) -> int:
    """The highest rank, from 1, whose value lies above the quantile in at most 2.5% of samples. 0 if none does."""
    return bisect_right(range(values), ALPHA / 2, key=lambda below: bdtr(below, values, share))


def has_upper_limit(values: int, share: float) -> bool:
    return _rank(values, 1 - share) > 0
