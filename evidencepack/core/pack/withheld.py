"""What the public edition says that it leaves out."""

from evidencepack.core.documents import Document
from evidencepack.core.offers import OfferPart


class Confidence(Document):
    """What a vendor marked confidential in one candidate's offer."""

    candidate: str
    parts: list[OfferPart]
    because: str


class Withheld(Document):
    examples: int
    """How many answers the audit edition prints."""
    confidences: list[Confidence]
    points: bool
    """Whether points rest on a confidential price, so that totals, leads and stability are left out too."""
    departure: str | None
    """How the decision departs from the recommendation, which what is left may no longer show."""

    def hiding(self, part: OfferPart) -> set[str]:
        return {each.candidate for each in self.confidences if part in each.parts}
