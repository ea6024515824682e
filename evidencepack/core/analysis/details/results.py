"""What the description of each candidate found. Candidates are given by key. No numerical library is imported."""

from collections.abc import Iterator

from evidencepack.core.analysis.figures import Cost, Difference, Estimate, Finding
from evidencepack.core.offers import Facts
from evidencepack.core.purposes import Purpose

UNANSWERABLE = "(cannot be answered)"


class SliceWeight(Finding):
    value: str
    sampled: float
    traffic: float


class Reweighting(Finding):
    """Scores as they would be if the test set had the mix of real traffic."""

    column: str
    slices: list[SliceWeight]
    results: dict[str, Estimate]


class Tries(Finding):
    """With repeats: how often an item is wholly right on one try, and on the best of several."""

    candidate: str
    tries: int
    first: Estimate
    best: Estimate


class ClassResult(Finding):
    """One row of the confusion matrix. It counts items: an item's repeats share it between them."""

    label: str
    given: dict[str, float]
    """The labels that this class's items were given."""
    unread: float
    """Its items with an answer that is missing or names no label."""
    recall: Estimate | None
    """None when no item is of this class."""
    precision: Estimate | None
    """None when the label was never given."""


class Confusion(Finding):
    candidate: str
    classes: list[ClassResult]
    """The commonest first, in the same order for every candidate."""


class Baseline(Finding):
    """Always giving the commonest label, at the mix of real traffic where the plan gives one."""

    label: str
    result: Estimate
    leads: dict[str, Difference]
    """Each candidate minus the baseline."""


class CostlyResult(Finding):
    candidate: str
    sensitivity: Estimate
    specificity: Estimate
    weighted_error: Estimate
    positive_value: Estimate | None
    """The share of its alarms that would be real. None when it raised none."""
    negative_value: Estimate | None
    """The share of the items it clears that would really be clear. None when it cleared none."""


class CostlyClassResults(Finding):
    label: str
    miss_cost: float
    sampled: float
    """The class's share of the test set."""
    prevalence: float
    """Its share of real traffic, at which the predictive values hold."""
    results: list[CostlyResult]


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


class Running(Finding):
    """What a candidate would be like to run. Amounts are in the plan's currency, and None is unknown."""

    candidate: str
    quality: Estimate
    """Reweighted to the mix of real traffic, where the plan gives one."""
    cost: Cost
    yearly: float | None
    """The price and the checking together."""
    per_task: float | None
    """With its share of the yearly costs."""
    per_right_answer: float | None
    tasks_an_hour: float | None
    """One request at a time: an hour divided by the mean latency."""
    facts: Facts
    """As declared, not measured."""


class Dominated(Finding):
    """Another candidate costs no more and scores no lower, and the two are not level on both."""

    candidate: str
    by: str
    lead: Difference
    """The other's lead in quality."""


class Costs(Finding):
    candidates: list[Running]
    is_yearly: bool
    """Whether candidates are compared on their cost a year, and not a task."""
    dominated: list[Dominated]

    @property
    def compared(self) -> dict[str, float]:
        """The cost on which each candidate is compared, where it is known."""
        costs = {each.candidate: each.yearly if self.is_yearly else each.per_task for each in self.candidates}
        return {key: cost for key, cost in costs.items() if cost is not None}


class Details(Finding):
    """A part that does not apply is empty or None."""

    reweighting: Reweighting | None = None
    mix_problems: list[str] = []
    """Where the plan's traffic does not match the test set."""
    tries: list[Tries] = []
    fixed_answer: Baseline | None = None
    confusions: list[Confusion] = []
    costly_class: CostlyClassResults | None = None
    calibrations: list[Calibration] = []
    slice_comparisons: int = 0
    weak_slices: list[WeakSlice] = []
    critical_slices: list[CriticalSlice] = []
    side_sets: list[SideSetResult] = []
    costs: Costs = Costs(candidates=[], is_yearly=False, dominated=[])

    @property
    def figures(self) -> list[float]:
        """Every score, share, limit and difference, on 0..1: the local figures that an author may quote."""
        return sorted(set(_figures(self)))


# The other plain numbers are counts and amounts.
_SHARES = frozenset({"sampled", "traffic", "prevalence", "confidence", "share", "elsewhere", "before"})


def _figures(part: object) -> Iterator[float]:
    if isinstance(part, Estimate | Difference):
        yield from part.figures
    elif isinstance(part, list | dict):
        for each in part.values() if isinstance(part, dict) else part:
            yield from _figures(each)
    elif isinstance(part, Finding):
        for name, value in part:
            yield from [value] if name in _SHARES and value is not None else _figures(value)
