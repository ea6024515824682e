"""What the committee writes and decides, as opposed to what is measured."""

from pydantic import Field, field_validator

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
        None, title="Which candidate gets the award?", description="Choose none to record that there is no award."
    )
    conditions: Prose = Field(
        "",
        title="Conditions",
        description="What must hold before or after the system goes into use.",
        json_schema_extra={"maxLength": CONDITIONS_LIMIT},
    )

    @field_validator("conditions")
    @classmethod
    def _fits_the_verdict_page(cls, text: str) -> str:
        if len(text) > CONDITIONS_LIMIT:
            raise ValueError(f"Use {CONDITIONS_LIMIT:,} characters or fewer.")
        return text
