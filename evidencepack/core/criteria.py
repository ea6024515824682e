"""Weighted criteria. Each gives 0 to 100 points between anchors fixed in advance, so rivals never move them."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from evidencepack.core.documents import Line, RequiredProse
from evidencepack.core.gates import Named
from evidencepack.core.measures import Measure
from evidencepack.core.offers import Standard


class Weighted(Named):
    weight: float = Field(gt=0, le=1e6, title="Weight", description="Weights count in proportion to one another.")


def points_between(value: float, *, worst: float, best: float) -> float:
    """A value beyond an anchor earns what the anchor does."""
    return 100 * min(1, max(0, (value - worst) / (best - worst)))


class MeasuredCriterion(Weighted):
    kind: Literal["measured"] = "measured"
    measure: Measure = Field(Measure.QUALITY, title="Measure")
    rubric: Line = Field("", title="By which rubric?", description="Empty for the quality score.")
    worst: float = Field(ge=0, le=1e9, title="Value that earns no points")
    best: float = Field(ge=0, le=1e9, title="Value that earns full points")

    @field_validator("best")
    @classmethod
    def _is_better_than_the_worst(cls, best: float, info: ValidationInfo) -> float:
        measure, worst = info.data.get("measure"), info.data.get("worst")
        if not measure or worst is None:
            return best
        if best == worst or (best > worst) != measure.higher_is_better:
            way = "higher" if measure.higher_is_better else "lower"
            raise ValueError(
                f"On this measure {way} is better, so enter a {way} value than the one that earns no points."
            )
        if measure.is_percent and max(best, worst) > 100:
            raise ValueError("Both anchors are percentages, from 0 to 100.")
        if measure.higher_is_better and best <= 1:
            raise ValueError(f"The anchors are in percent. Did you mean {best * 100:g}?")
        return best


class PricedCriterion(Weighted):
    """On the yearly price at the workload's volume, from the bid and measured usage."""

    kind: Literal["priced"] = "priced"
    worst: float = Field(ge=0, le=1e15, title="Yearly price that earns no points")
    best: float = Field(ge=0, le=1e15, title="Yearly price that earns full points")

    @field_validator("best")
    @classmethod
    def _is_cheaper_than_the_worst(cls, best: float, info: ValidationInfo) -> float:
        if best >= info.data.get("worst", float("inf")):
            raise ValueError("Enter a lower price than the one that earns no points.")
        return best


class RatedCriterion(Weighted):
    """Members rate the vendor's written response against these descriptions, alone and then together."""

    kind: Literal["rated"] = "rated"
    question: RequiredProse = Field(title="What should vendors write about?")
    poor: RequiredProse = Field(title="A poor response (0 points)")
    adequate: RequiredProse = Field(title="An adequate response (33 points)")
    good: RequiredProse = Field(title="A good response (67 points)")
    excellent: RequiredProse = Field(title="An excellent response (100 points)")

    @property
    def descriptors(self) -> dict[Standard, str]:
        return {standard: getattr(self, standard) for standard in Standard}


Criterion = Annotated[MeasuredCriterion | PricedCriterion | RatedCriterion, Field(discriminator="kind")]

QUALITY = MeasuredCriterion(name="Quality", weight=100, worst=0, best=100)
