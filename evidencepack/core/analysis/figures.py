"""The kinds of figure that every part of the analysis reports. Pages load them, so no numerical library is imported."""

from pydantic import ConfigDict

from evidencepack.core.documents import Choice, Document
from evidencepack.core.measures import Measure


class Finding(Document):
    # Keys, columns and slice values must still match the evidence that they came from.
    model_config = ConfigDict(str_strip_whitespace=False)


class GradedBy(Choice):
    SCORER = "scorer", "The test set’s scorer"
    UNCHECKED_JUDGE = "unchecked_judge"
    CHECKED_JUDGE = "checked_judge", "Judge, corrected by people"
    PEOPLE = "people"


class Estimate(Finding):
    """A mean score over some items."""

    items: int
    score: float
    low: float
    high: float
    right: int | None
    """How many items were right. None unless every item was wholly right or wholly wrong."""
    graded_by: GradedBy = GradedBy.SCORER
    reviewed: int = 0
    """How many of the items people graded for this figure."""

    @property
    def figures(self) -> list[float]:
        return [self.score, self.low, self.high]


class Difference(Finding):
    """A mean of per-item differences, on -1..1."""

    difference: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0

    @property
    def figures(self) -> list[float]:
        return [abs(self.difference), abs(self.low), abs(self.high)]


class Figure(Finding):
    """A measure and its interval, in the plan's own unit: percent, milliseconds or minutes."""

    measure: Measure
    value: float
    low: float | None
    high: float | None
    """A limit is None only for latency, when too few answers were timed to set it."""
    items: int
    """How many items it rests on or, for latency, how many timed answers."""
    graded_by: GradedBy = GradedBy.SCORER

    @property
    def figures(self) -> list[float]:
        """The percentages, as shares."""
        given = [self.value, self.low, self.high] if self.measure.is_percent else []
        return [figure / 100 for figure in given if figure is not None]


class CostBasis(Choice):
    PER_TASK = "per_task", "The offer's price a task"
    TOKENS = "tokens", "The offer's token prices, at the tokens measured"
    RECORDED = "recorded", "The cost recorded with the answers"


class Cost(Finding):
    """In the plan's currency. None is unknown, never zero."""

    per_task: float | None
    basis: CostBasis | None
    yearly_price: float | None
    """The parts that are stated: the one-off price spread over the contract, the yearly price and a year's use."""
    unstated: list[str]
    """The parts that the offer leaves empty, such as "one-off price"."""
    why_unknown: str
    """Why there is no yearly price, as a clause: "the offer states no price". Empty when there is one."""
    yearly_checking: float | None
    """What checking and correcting a year's answers would cost. It is no part of the price."""
