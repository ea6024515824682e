"""Each of the plan's criteria, applied to one candidate, and the interval of a lead on one criterion."""

from dataclasses import dataclass

import numpy as np

from evidencepack.core import wording
from evidencepack.core.analysis.decision.entrants import Entrant, answer_to
from evidencepack.core.analysis.decision.versions import Span, Versions
from evidencepack.core.analysis.frames import NoEvidenceError, NotReviewedError
from evidencepack.core.analysis.measures import Sample, Timings, is_unchecked
from evidencepack.core.criteria import Criterion, MeasuredCriterion, PricedCriterion, points_between
from evidencepack.core.stats.arrays import Floats

FULL = 100.0


@dataclass(frozen=True)
class Exact:
    """A price or a rating. Unknown points could be anything from none to full."""

    points: float | None
    basis: str
    awaits_review: bool = False

    def unclamped(self, versions: Versions) -> Span:
        return Span.fixed(0, 0, FULL) if self.points is None else Span.fixed(self.points, self.points, self.points)


@dataclass(frozen=True)
class Estimated:
    criterion: MeasuredCriterion
    reading: Sample | Timings

    @property
    def slope(self) -> float:
        return FULL / (self.criterion.best - self.criterion.worst)

    def unclamped(self, versions: Versions) -> Span:
        """The points as they would be if they ran on past the anchors."""
        return versions.span(self.reading).mapped(-self.criterion.worst * self.slope, self.slope)


Term = Exact | Estimated


def term(criterion: Criterion, entrant: Entrant) -> Term:
    if isinstance(criterion, MeasuredCriterion):
        try:
            reading = entrant.performance.reading(criterion.measure, rubric=criterion.rubric)
        except NoEvidenceError as cause:
            return Exact(None, str(cause), awaits_review=isinstance(cause, NotReviewedError))
        if is_unchecked(reading):
            return Exact(None, wording.UNCHECKED_CLAUSE, awaits_review=True)
        return Estimated(criterion, reading)
    if isinstance(criterion, PricedCriterion):
        if (price := entrant.cost.yearly_price) is None:
            return Exact(None, entrant.cost.why_unknown)
        basis = f"{wording.money(price, entrant.performance.frames.rules.volume.currency)} a year"
        return Exact(points_between(price, worst=criterion.worst, best=criterion.best), basis)
    if (rating := answer_to(criterion.name, entrant.candidate.ratings)) is None:
        return Exact(None, "the committee has not agreed a rating")
    return Exact(rating.points, f"rated {rating}")


def clamped(span: Span) -> Span:
    low, high = span.low.clip(0, FULL), span.high.clip(0, FULL)
    return Span(span.value.clip(0, FULL), low, high, span.error * (high > low))


def lead(first: Term, second: Term, spans: tuple[Span, Span], versions: Versions) -> Span:
    """The first's points minus the second's. `spans` are their unclamped points in these versions."""
    a, b = map(clamped, spans)
    if not (
        isinstance(first, Estimated)
        and isinstance(second, Estimated)
        and isinstance(own := first.reading, Sample)
        and isinstance(other := second.reading, Sample)
    ):
        return Span(a.value - b.value, a.low - b.high, a.high - b.low, a.error + b.error)
    gap = Span.of(versions.gap(own, other)).mapped(0, (own.best - own.worst) * first.slope)
    # An anchor at the end of the scale clamps nothing.
    floor, ceiling = ((end - first.criterion.worst) * first.slope for end in (own.worst, own.best))
    anchors = floor < -1e-9, ceiling > FULL + 1e-9
    low = _least_lead(gap.low, spans[0].low, spans[1].high, *anchors)
    high = -_least_lead(-gap.high, spans[1].low, spans[0].high, *anchors)
    return Span(a.value - b.value, low, high, gap.error * (high > low))


def _least_lead(gap: Floats, own: Floats, other: Floats, has_floor: bool, has_ceiling: bool) -> Floats:
    """clamp(a) − clamp(b), from the cautious limits of a − b, a and b.

    A lead is the least of a − b, a, 100 − b and 100. A deficit is the same with the two swapped.
    """
    ahead, behind = np.minimum(gap, FULL), np.minimum(-gap, FULL)
    if has_floor:
        ahead, behind = np.minimum(ahead, own), np.minimum(behind, other)
    if has_ceiling:
        ahead, behind = np.minimum(ahead, FULL - other), np.minimum(behind, FULL - own)
    return np.asarray(np.maximum(ahead, 0) - np.maximum(behind, 0))
