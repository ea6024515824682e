from pydantic import Field

from apps.evaluations.documents import ConnectionDetails
from evidencepack.core.documents import Document, Name, Prose


class JudgeDetails(ConnectionDetails):
    name: Name = Field(title="Name", description="What the pack calls this judge.")


class JudgeApproval(Document):
    discloses_test_set: bool = Field(
        False, title="I understand that this discloses the questions, answer key and passages to whoever runs the judge"
    )


class HumanLabel(Document):
    passes: bool = Field(title="Does the answer pass?")
    reason: Prose = Field("", title="Reason")
