from pydantic import Field

from evidencepack.core.documents import Document, RequiredProse
from evidencepack.core.narrative import Passage


class PassageEdit(Passage):
    based_on: int | None = Field(
        None,
        ge=0,
        description="The revision that you edited, or 0 for none. A later one is then never overwritten.",
    )

    @property
    def passage(self) -> Passage:
        return Passage(text=self.text, citations=self.citations)


class CorrectionReason(Document):
    reason: RequiredProse = Field(title="Why is a correction needed?", description="The new pack prints this.")
