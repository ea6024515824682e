"""One mean under many variations of its sample at once. Each `Means` here has one entry per variation.

An interval needs only six sums, so a variation costs a few additions and never another pass over the items.
"""

from dataclasses import replace

import numpy as np

from evidencepack.core.stats.arrays import Codes, Floats, totals_by
from evidencepack.core.stats.means import Design, Means, Scale


class Recounted:
    """Each unit lies in a block, and variation v counts block b `counts[v, b]` times."""

    def __init__(self, design: Design, block_of_item: Codes, counts: Floats) -> None:
        self._design, self._counts = design, counts
        self._units, self._weights = design.units, design.weights
        self._sizes = totals_by(self._units, self._weights)
        self._blocks = np.zeros(len(self._sizes), np.intp)
        self._blocks[self._units] = block_of_item
        self._shape = [self._sum(part) for part in (np.ones(len(self._sizes)), self._sizes, self._sizes**2)]

    def _sum(self, per_unit: Floats) -> Floats:
        return self._counts @ totals_by(self._blocks, per_unit, self._counts.shape[1])

    def means(self, values: Floats, scale: Scale) -> Means:
        base = self._design.means(values, scale)
        residuals = totals_by(self._units, self._weights * (values - base.mean))
        sums = [self._sum(part) for part in (residuals, residuals**2, residuals * self._sizes)]
        return _recentred(base, [*self._shape, *sums], base.appended)


class Reweighted:
    """Variation v multiplies the weight of the items in group `groups[v]` by `factors[v]`, which may be 0."""

    def __init__(self, design: Design, group_of_item: Codes, groups: Codes, factors: Floats) -> None:
        self._design, self._groups, self._changes = design, groups, factors - 1
        self._weights = design.weights
        self._length = int(max(group_of_item.max(), groups.max())) + 1
        # A cluster may span groups, so the sums run over the parts that clusters and groups cut each other into.
        parts, self._part_of_item = np.unique(design.units * self._length + group_of_item, return_inverse=True)
        self._unit_of_part, self._group_of_part = np.divmod(parts, self._length)
        self._sizes = totals_by(self._part_of_item, self._weights)
        is_whole_unit = np.bincount(self._unit_of_part)[self._unit_of_part] == 1
        units = self._unit_of_part[-1] + 1 - (factors == 0) * self._by_group(is_whole_unit.astype(np.float64))
        self._shape = [units, self._sum(self._sizes), self._products(self._sizes, self._sizes)]
        largest = np.zeros(self._length)
        np.maximum.at(largest, self._group_of_part, self._sizes)
        self._largest = largest[groups] * factors * (factors > 1)

    def _by_group(self, per_part: Floats) -> Floats:
        return totals_by(self._group_of_part, per_part, self._length)[self._groups]

    def _sum(self, per_part: Floats) -> Floats:
        return np.asarray(per_part.sum() + self._changes * self._by_group(per_part))

    def _products(self, x: Floats, y: Floats) -> Floats:
        """Σ over units of (the unit's x) × (the unit's y)."""
        unit_x, unit_y = (totals_by(self._unit_of_part, part)[self._unit_of_part] for part in (x, y))
        crossed = self._by_group(unit_x * y + x * unit_y)
        return np.asarray((unit_x * y).sum() + self._changes * crossed + self._changes**2 * self._by_group(x * y))

    def means(self, values: Floats, scale: Scale) -> Means:
        base = self._design.means(values, scale)
        residuals = totals_by(self._part_of_item, self._weights * (values - base.mean))
        sums = [self._sum(residuals), self._products(residuals, residuals), self._products(residuals, self._sizes)]
        return _recentred(base, [*self._shape, *sums], np.maximum(base.appended, self._largest))


def _recentred(base: Means, sums: list[Floats], appended: Floats) -> Means:
    """From sums of residuals about the base's mean. A variation that leaves no item keeps the base's figures."""
    as_measured = [base.units, base.size, base.size_squares, np.zeros(1), base.residual_squares, base.sized_residuals]
    units, size, size_squares, residuals, squares, sized = (
        np.where(sums[0] > 0, varied, kept) for varied, kept in zip(sums, as_measured, strict=True)
    )
    shift = residuals / size
    return replace(
        base,
        # Rounding puts a mean of nothing but 0s or 1s exactly at the end of its scale.
        mean=np.round(base.mean + shift, 12).clip(*base.scale),
        units=units,
        size=size,
        size_squares=size_squares,
        residual_squares=np.maximum(0, squares - 2 * shift * sized + shift**2 * size_squares),
        sized_residuals=sized - shift * size_squares,
        appended=appended,
    )
