from pydantic import Field

from evidencepack.core.documents import Document, Prose, RequiredProse


class Query(Document):
    text: RequiredProse = Field(title="Your question")


class Reply(Document):
    text: RequiredProse = Field(title="Your answer")
    general_question: Prose = Field(
        "",
        title="The question as all vendors will see it",
        description="Take out whatever would identify the asker. Leave it empty to answer the asker alone.",
    )
