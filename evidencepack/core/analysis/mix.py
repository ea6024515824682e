"""The weights that turn the test set's mix of slices into the mix of real traffic."""

import numpy as np

from evidencepack.core import wording
from evidencepack.core.analysis.columns import find_name
from evidencepack.core.analysis.layout import Layout, Slicing
from evidencepack.core.measures import Traffic
from evidencepack.core.stats.arrays import Floats


class Mix:
    """The plan's traffic, matched to the test set. What does not match is told in `problems`, never raised."""

    def __init__(self, traffic: Traffic, layout: Layout) -> None:
        self.problems: list[str] = []
        self.slicing = self._find_column(traffic.column, layout) if traffic.column else None
        self.critical: list[str] = []
        """The critical slices that the test set has, in its own spelling."""
        self.shares: Floats | None = None
        """Each slice's share of traffic, in the order of `slicing.values`. None when the test set's mix stands."""
        self.weights: Floats | None = None
        """Each item's weight. It is 0 in a slice with no share."""
        if self.slicing:
            self._match(traffic, self.slicing)

    def _find_column(self, typed: str, layout: Layout) -> Slicing | None:
        column = find_name(typed, sorted({name for item in layout.items for name in item.slices}))
        if column is None:
            self.problems.append(
                f"The plan describes traffic by “{typed}”, but the test set has no such column. "
                "Scores cannot be reweighted, and no slice can be judged."
            )
            return None
        return next((known for known in layout.slicings if known.column == column), None) or layout.slicing(column)

    def _match(self, traffic: Traffic, slicing: Slicing) -> None:
        found = {each.value: find_name(each.value, slicing.values) for each in traffic.slices}
        if absent := [typed for typed, value in found.items() if value is None]:
            self.problems.append(
                f"The test set has no items in {wording.quoted(absent, 'or')}, so no figure covers that traffic."
            )
        self.critical = list(dict.fromkeys(filter(None, map(found.get, traffic.critical))))
        if not traffic.shares:
            return
        stated = {found[each.value]: each.share for each in traffic.slices if each.share is not None}
        shares = np.array([stated.get(value, 0.0) for value in slicing.values], np.float64)
        sizes = slicing.design.count()
        if left_out := [value for value in slicing.values if value not in stated]:
            # Scaling the stated shares up to 100% would silently drop these items from every figure.
            rest = max(0.0, round(100 - sum(each.share or 0 for each in traffic.slices), 9))
            unstated = sizes * np.isin(slicing.values, left_out)
            shares += rest * unstated / unstated.sum()
            fate = f"stand for the remaining {rest:g}%" if rest else "count for nothing in the reweighted score"
            self.problems.append(
                f"The plan gives no share of traffic to {wording.quoted(left_out)}. Those items {fate}."
            )
        if shares.any():
            self.shares = shares / shares.sum()
            self.weights = (self.shares / sizes)[slicing.codes]
