"""What the description of each candidate found. Candidates are given by key. No numerical library is imported."""

from collections.abc import Iterator

from evidencepack.core.analysis.results import Difference, Estimate, Finding
from evidencepack.core.purposes import Purpose


class Tries(Finding):
    """With repeats: how often an item is wholly right on one try, and on the best of several."""

    candidate: str
    tries: int
    first: Estimate
    best: Estimate


class ConfidenceBin(Finding):
    confidence: float
    """The mean of the stated confidences."""
    result: Estimate


class Coverage(Finding):
    """What is left when only answers at least this confident are kept."""

    confidence: float
    share: float
    result: Estimate


class Calibration(Finding):
    """Its estimates count answers, and only those that carry a confidence."""

    candidate: str
    without_confidence: int
    confidence: float
    result: Estimate
    brier: Estimate
    bins: list[ConfidenceBin]
    coverage: list[Coverage]
    """From the most confident answers to all of them."""


class Rival(Finding):
    candidate: str
    lead: Difference
    """On the slice."""
    trails_overall: bool


class WeakSlice(Finding):
    """A slice on which a candidate is worse than chance would explain, given the number of comparisons."""

    candidate: str
    column: str
    value: str
    result: Estimate
    elsewhere: float | None
    """Its score on the other items. None unless the slice is shown to be worse than those."""
    rival: Rival | None
    """A candidate shown to be better here: for choice one that trails overall, and then the furthest ahead."""


class CriticalSlice(Finding):
    column: str
    value: str
    results: dict[str, Estimate]
    """Empty when the test set has no item in the slice."""


class SideResult(Finding):
    candidate: str
    result: Estimate
    missing: int
    before: float | None = None
    """For a probe: the score on the same items of the main set."""
    change: Difference | None = None
    """The probe minus the main set."""
    obeyed: Estimate | None = None
    """For a planted instruction: the share of items on which it was followed."""


class SideSetResult(Finding):
    name: str
    purpose: Purpose
    items: int
    results: list[SideResult]
    """Only the candidates that have answered it."""


class Details(Finding):
    tries: list[Tries] = []
    calibrations: list[Calibration] = []
    slice_comparisons: int = 0
    weak_slices: list[WeakSlice] = []
    critical_slices: list[CriticalSlice] = []
    side_sets: list[SideSetResult] = []

    @property
    def figures(self) -> list[float]:
        """Every score, share, limit and difference, on 0..1: the local figures that an author may quote."""
        return sorted(set(_figures(self)))


def _figures(part: object) -> Iterator[float]:
    if isinstance(part, Estimate | Difference):
        yield from part.figures
    elif isinstance(part, float):
        yield part
    elif isinstance(part, list | dict):
        for each in part.values() if isinstance(part, dict) else part:
            yield from _figures(each)
    elif isinstance(part, Finding):
        yield from _figures([value for _, value in part])
