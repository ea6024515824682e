"""Gates must be passed, whatever a candidate's points."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from evidencepack.core.documents import Document, Line, Name, RequiredProse
from evidencepack.core.measures import Measure
from evidencepack.core.offers import Fact


class Named(Document):
    name: Name = Field(title="Name", description="A short name for tables.")


class MeasuredGate(Named):
    """Met, failed or not shown, according to the measure's interval."""

    kind: Literal["measured"] = "measured"
    measure: Measure = Field(Measure.QUALITY, title="Measure")
    rubric: Line = Field("", title="By which rubric?", description="Empty for the quality score.")
    limit: float = Field(
        ge=0, le=1e9, title="Limit", description="The least allowed or, for error, latency and effort, the most."
    )
    test_set: Line = Field(
        "", title="On which items?", description="A probe or misuse set's name; empty for the main set."
    )
    slice: Line = Field(
        "", title="On which slice?", description="A value of the traffic's slice column; empty for all."
    )
    label: Line = Field("", title="On which class?", description="Only the items whose right answer is this label.")

    @field_validator("limit")
    @classmethod
    def _lies_on_the_scale(cls, limit: float, info: ValidationInfo) -> float:
        measure = info.data.get("measure")
        if measure and measure.is_percent and limit > 100:
            raise ValueError("Enter a percentage, from 0 to 100.")
        if measure and measure.higher_is_better and 0 < limit <= 1:
            raise ValueError(
                f"The limit is in percent, and nearly anything passes {limit:g}%. Did you mean {limit * 100:g}?"
            )
        return limit


class FactGate(Named):
    """Not shown when the vendor has not declared the fact."""

    kind: Literal["fact"] = "fact"
    fact: Fact = Field(title="Declared fact")
    limit: float = Field(
        ge=0, le=1e12, title="Limit", description="The least context window, or the most memory or energy."
    )


class Requirement(Named):
    """Not shown until the vendor has answered."""

    kind: Literal["requirement"] = "requirement"
    question: RequiredProse = Field(title="Question", description="A vendor must be able to answer yes.")


Gate = Annotated[MeasuredGate | FactGate | Requirement, Field(discriminator="kind")]
