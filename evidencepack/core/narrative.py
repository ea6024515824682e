"""What the committee writes and decides, as opposed to what is measured."""

from typing import Annotated

from pydantic import Field

from evidencepack.core.documents import Document, Prose

# Both are set so that the verdict fits one page.
VERDICT_LIMIT = 2_000
CONDITIONS_LIMIT = 1_000

CITATIONS_LIMIT = 20


class Passage(Document):
    """The committee's own words for one section. In the verdict, these are its reasons."""

    text: Prose = Field("", title="The committee's words", description="A blank line starts a new paragraph.")
    citations: list[str] = Field(
        default_factory=list,
        max_length=CITATIONS_LIMIT,
        title="Evidence to cite",
        description="The pack prints each under your text, with its interval or its conditions.",
    )


class Decision(Document):
    award: str | None = Field(
        title="Which candidate gets the award?", description="Choose none to record that there is no award."
    )
    conditions: Annotated[Prose, Field(max_length=CONDITIONS_LIMIT)] = Field(
        "", title="Conditions", description="What must hold before or after the system goes into use."
    )
