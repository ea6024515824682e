"""The shape of a procurement's script: all that its people type and upload, as the files in data/ give it."""

import tomllib
from importlib.resources import files

from apps.evaluations.documents import TestSetDetails
from apps.procurements.documents import NewProcurement
from apps.workflow.documents import PlanEdit
from evidencepack.core.candidates import Candidate
from evidencepack.core.claims import Claim
from evidencepack.core.documents import AnyDocument, Document, parse
from evidencepack.core.fit import Fit
from evidencepack.core.narrative import Passage
from evidencepack.core.placement import Section


def load(kind: type[AnyDocument], name: str) -> AnyDocument:
    return parse(kind, tomllib.loads((files("apps.example") / "data" / f"{name}.toml").read_text(encoding="utf-8")))


class Behaviour(Document):
    """How a made-up model answers. Rates are chances per item."""

    miss_rate: float
    miss_rate_by_topic: dict[str, float] = {}
    decline_share: float
    """The share of its misses in which it declines rather than guesses."""
    invention_rate: float = 0
    cut_off_rate: float = 0
    error_rate: float = 0
    styles: list[str]
    typical_ms: int
    price_per_million_tokens: float


class ClaimWithSource(Claim):
    file_name: str
    file_text: str
    mistyped_as: float | None = None
    """The value first submitted, where the claim is then corrected."""

    @property
    def claim(self) -> Claim:
        return Claim(**{name: getattr(self, name) for name in Claim.model_fields})


class Bid(Document):
    vendor: str = ""
    """Empty for a model that the chair enters."""
    system: Candidate
    claim: ClaimWithSource
    behaviour: Behaviour | None = None
    """None while its answers are still to come."""


class Ratings(Document):
    first: dict[str, Fit]
    agreed: Fit | None = None


class Award(Document):
    to: str
    conditions: str


class Script(Document):
    procurement: NewProcurement
    plan: PlanEdit
    test_set_name: str
    test_set: TestSetDetails
    bids: dict[str, Bid]
    ratings: dict[str, Ratings]
    """Under each benchmark's name."""
    passages: dict[Section, Passage] = {}
    """Text and citations name their figures and evidence in braces: see `quoting`."""
    award: Award | None = None
