"""Estimates for values that are not a candidate's item scores, or that cover only some of the items."""

from evidencepack.core.analysis.accuracy import figures
from evidencepack.core.analysis.figures import Estimate, Figure
from evidencepack.core.stats.arrays import Codes, Floats
from evidencepack.core.stats.means import Design


def estimates(values: Floats, design: Design) -> list[Estimate]:
    """One for each of the design's groups."""
    return [Estimate(**each) for each in figures(design.means(values), design, values, (values > 0) & (values < 1))]


def estimate(values: Floats, clusters: Codes | None) -> Estimate:
    return estimates(values, Design.whole(len(values), clusters))[0]


def as_share(figure: Figure) -> Estimate:
    """A measure in percent, on 0..1."""
    score, low, high = figure.figures
    return Estimate(items=figure.items, score=score, low=low, high=high, right=None, graded_by=figure.graded_by)
