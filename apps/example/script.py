"""The shape of a procurement's script: all that its people type and upload, as the files in data/ give it."""

import tomllib
from importlib.resources import files
from typing import Any

from apps.clarifications.documents import Query, Reply
from apps.evaluations.documents import FailureTag, TestSetDetails
from apps.files.models import Attachment
from apps.procurements.documents import NewProcurement
from apps.workflow.documents import PlanEdit
from evidencepack.core.candidates import Candidate
from evidencepack.core.claims import Claim
from evidencepack.core.documents import AnyDocument, Document, parse
from evidencepack.core.fit import Fit
from evidencepack.core.narrative import Passage
from evidencepack.core.offers import Offer, ResponseRating
from evidencepack.core.placement import Section
from evidencepack.core.procedure import Declaration


def data_file(name: str) -> Attachment:
    return Attachment(name, (files("apps.example") / "data" / name).read_bytes())


def load(kind: type[AnyDocument], name: str) -> AnyDocument:
    return parse(kind, tomllib.loads(data_file(f"{name}.toml").content.decode()))


class Behaviour(Document):
    """How a made-up model answers. Rates are chances per item."""

    miss_rate: float
    miss_rate_by_topic: dict[str, float] = {}
    decline_share: float
    """The share of its misses in which it declines rather than guesses."""
    invention_rate: float = 0
    cut_off_rate: float = 0
    error_rate: float = 0
    misquote_rate: float = 0
    typos_factor: float | None = None
    """How many times likelier typos make a miss. None if it is not given that probe."""
    doubt_when_wrong: float | None = None
    """The most that its confidence falls for a wrong answer. None if it states no confidence."""
    styles: list[str]
    typical_ms: int


class ClaimWithSource(Claim):
    file_name: str
    file_text: str
    is_imported: bool = False
    """Whether the claim is read from its file, so that the script only fills the gaps."""
    mistyped_as: float | None = None
    """The value first submitted, where the claim is then corrected."""

    @property
    def claim(self) -> Claim:
        return Claim(**{name: getattr(self, name) for name in Claim.model_fields})


class Exchange(Document):
    question: Query
    reply: Reply


class ResponseRatings(Document):
    first: dict[str, ResponseRating]
    agreed: ResponseRating


class Bid(Document):
    """What is left out is still to come."""

    vendor: str = ""
    """Empty for a model that the chair enters."""
    system: Candidate
    asks: Exchange | None = None
    claim: ClaimWithSource | None = None
    offer: Offer | None = None
    is_asked: Exchange | None = None
    """About its claim."""
    shortlisted_because: str = ""
    rated: dict[str, ResponseRatings] = {}
    """Under each rated criterion's name."""
    behaviour: Behaviour | None = None


class Ratings(Document):
    sample: str = ""
    """A file of the benchmark's items."""
    first: dict[str, Fit]
    agreed: Fit | None = None


class Grading(Document):
    judge: str
    model: str
    items_reviewed: int
    reviewers: list[str]
    """The second reviews only the answers that need two."""


class Failure(Document):
    by: str
    bid: str
    item: str
    tag: FailureTag


class Comment(Document):
    by: str
    section: Section
    text: str


class Award(Document):
    to: str
    conditions: str
    dissents: dict[str, str] = {}
    """The other members approve."""


class Script(Document):
    """People are named by their roles."""

    procurement: NewProcurement
    plan: PlanEdit
    days_open: int | None = None
    """Sets the deadline, counting from the day on which the example is built."""
    amendment: dict[str, Any] = {}
    """A reason, and the parts of the plan that are replaced once vendors have asked their questions."""
    test_set_name: str
    test_set: TestSetDetails
    bids: dict[str, Bid]
    interests: dict[str, Declaration] = {}
    ratings: dict[str, Ratings] = {}
    """Under each benchmark's name."""
    grading: Grading | None = None
    failures: list[Failure] = []
    passages: dict[Section, Passage] = {}
    """Text and citations name their figures and evidence in braces: see `quoting`."""
    comments: list[Comment] = []
    award: Award | None = None
