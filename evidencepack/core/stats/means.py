"""The interval for the mean of a bounded score, whether its items are independent, clustered or weighted.

Each limit is a quantile of the Beta distribution that matches the sample after one unit is appended at that end of
the scale. An independent item is a unit of size 1, so one formula serves every case. See docs/method.md.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import betainc, betaincinv

from evidencepack.core.stats.arrays import Codes, Flags, Floats, totals_by

ALPHA = 0.05

Scale = tuple[float, float]
SCORES: Scale = (0, 1)
DIFFERENCES: Scale = (-1, 1)


@dataclass(frozen=True)
class Allowance:
    """What a corrected mean allows for the items that no person has checked. Each array has one entry per group.

    The appended unit is one more label, so it also stands for its share of unchecked items, and says that they were
    predicted as wrongly as they could be.
    """

    labels: Floats
    size: Floats
    """That of the unchecked items for which one label stands."""
    above: Floats
    below: Floats
    """How far the highest prediction lies above the mean, and the lowest below it."""

    @property
    def negated(self) -> Self:
        return replace(self, above=self.below, below=self.above)

    def minus(self, other: "Allowance") -> "Allowance":
        labels, size = np.minimum(self.labels, other.labels), np.maximum(self.size, other.size)
        return Allowance(labels, size, self.above + other.below, self.below + other.above)


@dataclass(frozen=True)
class Means:
    """The sums from which a mean's interval follows. Each array has one entry per group."""

    scale: Scale
    mean: Floats
    units: Floats
    size: Floats
    """Σ size, over the units."""
    size_squares: Floats
    residual_squares: Floats
    """Σ residual², where a unit's residual is its total − mean × its size."""
    sized_residuals: Floats
    """Σ size × residual."""
    appended: Floats
    """The size of the unit that is appended."""
    past_low: Floats | float = 0
    past_high: Floats | float = 0
    """How far the appended unit's total lies beyond each end of the scale. Only a corrected mean has any."""

    @property
    def low(self) -> Floats:
        return self._limit(*self.scale)

    @property
    def high(self) -> Floats:
        return self._limit(*reversed(self.scale))

    @property
    def standard_error(self) -> Floats:
        return np.sqrt(self.residual_squares) / self.size

    @property
    def p_of_zero(self) -> Floats:
        """The level at which the interval touches zero."""
        tails = np.minimum(self._tail_past_zero(*self.scale), self._tail_past_zero(*reversed(self.scale)))
        return np.asarray(np.minimum(1.0, 2 * tails))

    def allowing(self, allowance: Allowance | None) -> Self:
        """For a mean of stand-ins. With no judge, the interval becomes that of the labels alone."""
        if allowance is None:
            return self
        return replace(
            self,
            mean=np.round(self.mean, 14).clip(*self.scale),
            units=np.minimum(self.units, allowance.labels),
            size_squares=self.size_squares + self.size * allowance.size,
            appended=self.appended + allowance.size,
            past_low=allowance.size * allowance.above,
            past_high=allowance.size * allowance.below,
        )

    def grown(self, factors: Floats) -> Self:
        """The same pattern of scores in a sample that many times as large."""
        return replace(
            self,
            units=self.units * factors,
            size=self.size * factors,
            size_squares=self.size_squares * factors,
            residual_squares=self.residual_squares * factors,
            sized_residuals=self.sized_residuals * factors,
        )

    def _limit(self, end: float, other_end: float) -> Floats:
        a, b, varies = self._beta(end, other_end)
        return end + (other_end - end) * np.where(varies, betaincinv(a, b, ALPHA / 2), 0.0)

    def _tail_past_zero(self, end: float, other_end: float) -> Floats:
        a, b, varies = self._beta(end, other_end)
        return np.where(varies, betainc(a, b, end / (end - other_end)), 1.0)

    def _beta(self, end: float, other_end: float) -> tuple[Floats, Floats, Flags]:
        """The Beta's parameters, on a scale from `end` (0) to `other_end` (1). Unless it varies, the limit is `end`."""
        size = self.size + self.appended
        past = self.past_low if end < other_end else -self.past_high
        distance = ((self.mean - end) * self.size - past) / size
        shift = self.mean - end - distance
        squares = self.residual_squares + 2 * shift * self.sized_residuals + shift**2 * self.size_squares
        squares += (self.appended * distance + past) ** 2
        variance = (self.units + 1) / (self.units + 2) * squares / (size * (other_end - end)) ** 2
        mean = distance / (other_end - end)
        varies = (variance > 0) & (variance < mean * (1 - mean))
        concentration = mean * (1 - mean) / np.where(varies, variance, 1.0) - 1
        return mean * concentration, (1 - mean) * concentration, varies


class Design:
    """How items fall into groups, such as slices, and within a group into independent units.

    Codes count from 0 and skip no group. Weights are positive. Built once, it serves every candidate and pair.
    """

    def __init__(self, groups: Codes, clusters: Codes | None = None, weights: Floats | None = None) -> None:
        self._groups = groups
        self._weights = weights
        self._unit_of_item: Codes | None = None
        self._group_of_unit = groups
        if clusters is not None:
            _, firsts, self._unit_of_item = np.unique(
                groups * (clusters.max() + 1) + clusters, return_index=True, return_inverse=True
            )
            self._group_of_unit = groups[firsts]
        self._sizes = self._unit_totals(np.ones(len(groups)))
        self._units = self._group_totals(np.ones(len(self._sizes)))
        self._size = self._group_totals(self._sizes)
        self._size_squares = self._group_totals(self._sizes**2)
        if weights is None:
            self._appended = self._size_squares / self._size
        else:
            self._appended = np.zeros(len(self._size))
            np.maximum.at(self._appended, self._group_of_unit, self._sizes)

    @classmethod
    def whole(cls, items: int, clusters: Codes | None = None, weights: Floats | None = None) -> Self:
        """All items as one group."""
        return cls(np.zeros(items, np.intp), clusters, weights)

    @property
    def groups(self) -> Codes:
        return self._groups

    @property
    def units(self) -> Codes:
        """Each item's unit."""
        return np.arange(len(self._groups)) if self._unit_of_item is None else self._unit_of_item

    @property
    def weights(self) -> Floats:
        return np.ones(len(self._groups)) if self._weights is None else self._weights

    def count(self, chosen: Flags | None = None) -> Codes:
        """How many items each group has, or how many of the chosen ones."""
        return np.bincount(self._groups if chosen is None else self._groups[chosen], minlength=len(self._size))

    def means(self, values: Floats, scale: Scale = SCORES) -> Means:
        totals = self._unit_totals(values)
        mean = self._group_totals(totals) / self._size
        residuals = totals - mean[self._group_of_unit] * self._sizes
        return Means(
            scale=scale,
            mean=mean,
            units=self._units,
            size=self._size,
            size_squares=self._size_squares,
            residual_squares=self._group_totals(residuals**2),
            sized_residuals=self._group_totals(self._sizes * residuals),
            appended=self._appended,
        )

    def _unit_totals(self, values: Floats) -> Floats:
        weighted = values if self._weights is None else values * self._weights
        return weighted if self._unit_of_item is None else totals_by(self._unit_of_item, weighted)

    def _group_totals(self, per_unit: Floats) -> Floats:
        return totals_by(self._group_of_unit, per_unit)
