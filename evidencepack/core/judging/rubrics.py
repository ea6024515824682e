"""What a judge or a reviewer is asked about an answer. Rubrics are fixed in the plan."""

from typing import Self

from pydantic import Field, model_validator

from evidencepack.core.documents import Choice, Document, Name, Prose


class RubricKind(Choice):
    CORRECT = "correct", "Correct against the reference answer"
    SUPPORTED = "supported", "Supported by the source passage"
    COMPLETE = "complete", "No omission that changes the meaning (for summaries)"
    DECLINES = "declines", "Declines when the answer is not there"
    CUSTOM = "custom", "Our own wording"


class Rubric(Document):
    """An answer passes or fails it. Each rubric is a measure of its own."""

    name: Name = Field(title="Name", description="A short name for tables, such as “Correct”.")
    kind: RubricKind = Field(title="What must an answer be?")
    guidance: Prose = Field(
        "", title="Our own guidance", description="Added to the standard wording. For our own wording, it is all of it."
    )
    is_quality: bool = Field(False, title="Use this as the quality score, in place of the test set's scorer")

    @model_validator(mode="after")
    def _says_what_passes(self) -> Self:
        if self.kind is RubricKind.CUSTOM and not self.guidance:
            raise ValueError("Write the guidance: what must an answer do to pass?")
        return self


class Reviewing(Document):
    sample_size: int = Field(
        100,
        ge=1,
        le=100_000,
        title="Items in the random sample",
        description="People review every candidate's answer to these. Without a judge, they review every item.",
    )
    double_share: float = Field(
        20, ge=0, le=100, title="Share that two people review, in percent", description="The chair settles conflicts."
    )
