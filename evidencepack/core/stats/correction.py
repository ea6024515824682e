"""A judge's mean, corrected toward what people would have given, from a random sample of their labels.

This is prediction-powered inference with a tuned slope. Every item gets a stand-in for its human label. The stand-ins'
mean is the corrected figure and their spread is its error, so slices, weights, clusters and pairs need no method of
their own. See docs/method.md.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evidencepack.core.stats.arrays import Codes, Flags, Floats, totals_by
from evidencepack.core.stats.means import DIFFERENCES, SCORES, Allowance, Design, Means

# A group with no label counts as having this share labelled, which widens its interval to the whole scale.
_NEXT_TO_NONE = 1e-12
# A judge's rare errors are skewed: with none in n labels the exact limit is 3.69 / n, and a symmetric one 2.96 / n.
_SKEW = 0.25


@dataclass(frozen=True, eq=False)
class Values:
    """One value for each item of a design. With an allowance they are stand-ins, which may lie outside 0..1."""

    values: Floats
    allowance: Allowance | None

    def means(self, design: Design) -> Means:
        return design.means(self.values, SCORES).allowing(self.allowance)

    def minus(self, other: "Values") -> "Values":
        own, its = self.allowance, other.allowance
        return Values(self.values - other.values, own.minus(its) if own and its else own or (its and its.negated))

    def gap(self, other: "Values", design: Design) -> Means:
        gaps = self.minus(other)
        return design.means(gaps.values, DIFFERENCES).allowing(gaps.allowance)


@dataclass(frozen=True, eq=False)
class Correction:
    judged: Floats
    """The judge's value for every item. All alike when there is no judge."""
    labels: Floats
    """NaN outside the random sample."""
    is_certain: Flags
    """The items whose judged value needs no check, such as the 0 of a missing answer."""

    @cached_property
    def is_checked(self) -> Flags:
        return ~np.isnan(self.labels) & ~self.is_certain

    @cached_property
    def slope(self) -> float:
        """How far to trust the judge, from 0 to 1. A judge that tells nothing about the labels is ignored."""
        judged, labels = self.judged[self.is_checked], self.labels[self.is_checked]
        spread = judged - judged.mean()
        squares = float((spread**2).sum())
        return min(1, max(0, float((spread * labels).sum()) / squares)) if squares > _NEXT_TO_NONE else 0

    def on(self, design: Design, places: Codes | slice = slice(None), more_labels: int = 0) -> Values:
        """For the items at these places. Each group is corrected by its own labels, since a bias may differ by slice.

        With `more_labels` the mean stays, and the interval is the one to expect from so many more.
        """
        groups, weights = design.groups, design.weights
        judged, checked, certain = self.judged[places], self.is_checked[places], self.is_certain[places]
        misses = np.where(checked, self.labels[places] - self.slope * judged, 0)
        labelled, open_weight = totals_by(groups, weights * checked), totals_by(groups, weights * ~certain)
        overall = np.mean((self.labels - self.slope * self.judged)[self.is_checked])
        offsets = _ratio(totals_by(groups, weights * misses), labelled, overall)[groups]
        predicted = np.where(certain, judged, self.slope * judged + offsets)

        share = np.maximum(_ratio(labelled, open_weight, 1), _NEXT_TO_NONE)
        labels = design.count(checked).astype(np.float64)
        hoped = np.minimum(1, share * (1 + more_labels / np.maximum(labels, 1)))
        values = predicted + checked * (misses - offsets) / np.sqrt(share * hoped)[groups]
        mean = totals_by(groups, weights * values) / totals_by(groups, weights)
        values += (mean.clip(0, 1) - mean)[groups]

        mean, predicted = mean.clip(0, 1)[groups], predicted.clip(0, 1)
        allowance = Allowance(
            labels=np.where(hoped < 1, labels + more_labels, np.inf),
            size=(1 / hoped - 1) * _largest(groups, weights) * (1 + _SKEW * self.slope),
            above=_largest(groups, (predicted - mean) * ~certain),
            below=_largest(groups, (mean - predicted) * ~certain),
        )
        return Values(values, allowance)


def _ratio(totals: Floats, sizes: Floats, otherwise: float | np.floating) -> Floats:
    return np.asarray(np.divide(totals, sizes, out=np.full(len(sizes), otherwise, np.float64), where=sizes > 0))


def _largest(groups: Codes, values: Floats) -> Floats:
    """In each group, and at least 0."""
    largest = np.zeros(groups.max() + 1)
    np.maximum.at(largest, groups, values)
    return largest
