"""A candidate is one exact system: the model and what surrounds it."""

from pydantic import Field

from evidencepack.core.documents import Document, Line, Name, Prose, RequiredLine, RequiredProse


class Candidate(Document):
    name: Name = Field(title="Name", description="A short name for tables and charts.")
    model: RequiredLine = Field(title="Model and version", description="The exact model on offer.")
    quantisation: Line = Field("", title="Quantisation", description="For example bf16 or 4-bit.")
    surroundings: Prose = Field(
        "", title="What surrounds the model?", description="Retrieval, tools, retries and anything else on offer."
    )
    is_baseline: bool = Field(False, title="This is the tool in use today")


class Shortlisting(Document):
    shortlisted: bool = Field(title="Shortlist this candidate for the local evaluation")
    reason: RequiredProse = Field(title="Reason", description="Printed in section 9, so it may cite benchmark scores.")
