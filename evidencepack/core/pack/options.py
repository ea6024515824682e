"""What the chair chooses when issuing a pack."""

from pydantic import Field

from evidencepack.core.documents import Choice, Document


class Paper(Choice):
    A4 = "a4", "A4"
    LETTER = "letter", "US Letter"


class IssueOptions(Document):
    with_questions: bool = Field(
        False,
        title="Attach the questions and passages",
        description="Otherwise only their digests are attached. Either way, the candidates' answers and the answer "
        "key travel with the audit edition, so give that only to people who may see them.",
    )
    paper: Paper = Field(Paper.A4, title="Paper size")
