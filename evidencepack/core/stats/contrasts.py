"""Whether a group of items scores lower than all the other items.

The test melds the two intervals: its p-value is the chance that the Beta behind the group's upper limit exceeds the
Beta behind the lower limit of the rest. On independent right/wrong scores that is exactly Fisher's one-sided test.
"""

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from scipy.special import betainc, betaincinv, ndtr

from evidencepack.core.stats.arrays import Codes, Floats, totals_by
from evidencepack.core.stats.means import SCORES, Means

_NODES, _WEIGHTS = hermegauss(24)
_LEVELS, _MASSES = ndtr(_NODES), _WEIGHTS / _WEIGHTS.sum()


class Rests:
    """For each of two or more groups, all the items outside it. The work does not grow with the number of groups."""

    def __init__(self, groups: Codes, clusters: Codes | None) -> None:
        self._clusters = np.arange(len(groups)) if clusters is None else clusters
        # A part is what one group holds of one cluster.
        _, firsts, self._part_of_item = np.unique(
            self._clusters * (groups.max() + 1) + groups, return_index=True, return_inverse=True
        )
        self._group_of_part, self._cluster_of_part = groups[firsts], self._clusters[firsts]
        self._sizes = self._split(np.ones(len(groups)))
        whole, _, left = self._sizes
        self._units = len(whole) - totals_by(self._group_of_part, (left == 0).astype(np.float64))
        self._size = len(groups) - np.bincount(groups).astype(np.float64)
        self._size_squares = self._products(self._sizes, self._sizes)

    def means(self, values: Floats) -> Means:
        totals = self._split(values)
        whole, before, left = totals
        mean = np.clip((whole.sum() - totals_by(self._group_of_part, before - left)) / self._size, 0, 1)
        crossed = self._products(totals, self._sizes)
        squares = self._products(totals, totals) - 2 * mean * crossed + mean**2 * self._size_squares
        return Means(
            scale=SCORES,
            mean=mean,
            units=self._units,
            size=self._size,
            size_squares=self._size_squares,
            residual_squares=np.maximum(squares, 0),
            sized_residuals=crossed - mean * self._size_squares,
            appended=self._size_squares / self._size,
        )

    def _split(self, values: Floats) -> tuple[Floats, Floats, Floats]:
        """Each cluster's total; and for each part, its cluster's total with the part and without it."""
        whole = totals_by(self._clusters, values)
        before = whole[self._cluster_of_part]
        return whole, before, before - totals_by(self._part_of_item, values)

    def _products(self, a: tuple[Floats, Floats, Floats], b: tuple[Floats, Floats, Floats]) -> Floats:
        """Σ a × b over the clusters, once each group has been taken out of them."""
        return np.asarray((a[0] * b[0]).sum() - totals_by(self._group_of_part, a[1] * b[1] - a[2] * b[2]))


def p_of_lower(groups: Means, rests: Means) -> Floats:
    """The one-sided p-value that each group's mean is lower than its rest's. It is 1 where the mean is no lower."""
    own, others = groups._beta(1, 0), rests._beta(0, 1)
    lower = (groups.mean < rests.mean - 1e-9) & own[2] & others[2]
    # The group's Beta measures the distance from 1 and the rest's from 0, so they overlap when their sum is below 1.
    betas = np.array([own[:2], others[:2]])[:, :, lower, None]
    a, b = betas[:, 0], betas[:, 1]
    variances = a * b / ((a + b) ** 2 * (a + b + 1))
    # Summing over the narrower of the two keeps the integrand smooth.
    narrow, wide = np.where(variances[0] < variances[1], betas, betas[::-1])
    p = np.ones(len(lower))
    p[lower] = (betainc(wide[0], wide[1], 1 - betaincinv(narrow[0], narrow[1], _LEVELS)) * _MASSES).sum(axis=1)
    return p
