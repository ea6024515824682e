"""What a gate or a criterion can be about."""

from pydantic import Field

from evidencepack.core.documents import Choice, Document, Line, RequiredLine, ShortLine


class Measure(Choice):
    QUALITY = "quality", "Quality: the mean score, in percent"
    SENSITIVITY = "sensitivity", "Sensitivity: the share of the costly class that is caught, in percent"
    SPECIFICITY = "specificity", "Specificity: the share of other items not taken for the costly class, in percent"
    WEIGHTED_ERROR = "weighted_error", "Cost-weighted error, in percent of the worst possible"
    MEDIAN_LATENCY = "median_latency", "Median latency, in milliseconds"
    P95_LATENCY = "p95_latency", "95th-percentile latency, in milliseconds"
    REVIEW_EFFORT = "review_effort", "Review effort, in minutes a task"

    @property
    def higher_is_better(self) -> bool:
        return self in {Measure.QUALITY, Measure.SENSITIVITY, Measure.SPECIFICITY}

    @property
    def needs_costly_class(self) -> bool:
        return self in {Measure.SENSITIVITY, Measure.SPECIFICITY, Measure.WEIGHTED_ERROR}

    @property
    def is_percent(self) -> bool:
        return self is Measure.QUALITY or self.needs_costly_class


class SliceShare(Document):
    value: RequiredLine
    share: float | None = Field(None, ge=0, le=100, title="Share of real traffic, in percent")
    is_critical: bool = Field(False, title="Critical")


class Traffic(Document):
    """How real traffic divides over one slice column. Without shares, the test set's own mix stands."""

    column: Line = Field("", title="Slice column")
    slices: list[SliceShare] = Field([], max_length=1_000)

    @property
    def shares(self) -> dict[str, float]:
        """As fractions that add up to 1. Empty when none were given."""
        given = {each.value: each.share for each in self.slices if each.share is not None}
        total = sum(given.values())
        return {value: share / total for value, share in given.items()} if total else {}

    @property
    def critical(self) -> list[str]:
        return [each.value for each in self.slices if each.is_critical]


class CostlyClass(Document):
    """For labels: the class that is costly to miss."""

    label: Line = Field("", title="Which class is costly to miss?")
    miss_cost: float = Field(
        10,
        ge=1,
        le=1e6,
        title="How much worse is a miss?",
        description="Missing one costs as much as this many other errors.",
    )
    prevalence: float | None = Field(
        None,
        gt=0,
        lt=100,
        title="Its share of real traffic, in percent",
        description="Leave it empty if it is the same as in the test set.",
    )


class Volume(Document):
    """What turns a cost per task into a cost per year."""

    currency: ShortLine = Field("", title="Currency", description="For example EUR. Vendors quote in it.")
    tasks_a_year: int | None = Field(None, ge=1, le=10**12, title="Tasks a year")
    years: int = Field(
        3, ge=1, le=50, title="Years of the contract", description="One-off prices are spread over these."
    )
    minutes_to_check: float = Field(0, ge=0, le=10_000, title="Minutes to check an answer", description="Every answer.")
    minutes_to_fix: float = Field(0, ge=0, le=10_000, title="Further minutes to put a wrong answer right")
    hourly_cost: float = Field(0, ge=0, le=1e9, title="Cost of an hour of checking")
