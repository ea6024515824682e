"""Where local evidence came from. The pack prints these beside the results."""

from pydantic import Field

from evidencepack.core.documents import Choice, Document, Line, Prose, RequiredLine


class PriorUse(Choice):
    NEVER = "never", "No, never"
    USED = "used", "Yes, some or all of them"
    UNKNOWN = "unknown", "We do not know"


class Retrieval(Choice):
    SHARED = "shared", "Shared: every candidate gets the same passages"
    OWN = "own", "Each candidate finds its own passages"
    UNTESTED = "untested", "Retrieval is not tested"


class TestSetProvenance(Document):
    __test__ = False

    unit: Line = Field("", title="What is one item?", description="For example, one question asked by an engineer.")
    sampling: Prose = Field("", title="How were the items sampled?")
    exclusions: Prose = Field("", title="What was left out?")
    key_verified_by: Line = Field("", title="Who verified the answer key?")
    prior_use: PriorUse = Field(PriorUse.UNKNOWN, title="Were these items ever used in prompts or tuning?")
    retrieval: Retrieval = Field(Retrieval.UNTESTED, title="How do candidates get passages to answer from?")


class AnswerProvenance(Document):
    produced_by: RequiredLine = Field(title="Who produced these answers?")
    system: RequiredLine = Field(
        title="With which system?", description="The model, version and settings that really answered."
    )
    witnessed: bool = Field(title="Did the buyer witness the run?")
