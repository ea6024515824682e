"""What the prose rule is told, and what it reports."""

from dataclasses import dataclass
from typing import Self

from pydantic import ConfigDict

from evidencepack.core.claims import Claim
from evidencepack.core.documents import Document

WITHHELD = "[benchmark score withheld]"


@dataclass(frozen=True)
class KnownScore:
    benchmark: str
    value: float
    metric: str = ""

    @classmethod
    def of(cls, claim: Claim) -> Self:
        return cls(claim.tested.benchmark, claim.metric.value, claim.metric.name)


class Finding(Document):
    """A score or rank. `start` and `end` count characters of the text as it was given."""

    model_config = ConfigDict(str_strip_whitespace=False)

    start: int
    end: int
    text: str
    reason: str
