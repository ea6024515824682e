"""The part of a pack that the closed sections see. No type here can hold a claim or a claimed value."""

from datetime import date
from typing import Any, Self

from pydantic import model_validator

from evidencepack.core.analysis.results import Analysis
from evidencepack.core.candidates import Candidate
from evidencepack.core.criteria import QUALITY
from evidencepack.core.documents import Choice, Document
from evidencepack.core.narrative import Decision, Passage
from evidencepack.core.offers import ResponseRating
from evidencepack.core.placement import Section
from evidencepack.core.plan import Plan
from evidencepack.core.prompts import Prompting
from evidencepack.core.provenance import AnswerProvenance, TestSetProvenance
from evidencepack.core.scorers import Scoring


class Amendment(Document):
    number: int
    made_on: date
    reason: str


class PlanRecord(Document):
    plan: Plan
    version: int = 1
    amendments: list[Amendment] = []

    @property
    def judges_quality_alone(self) -> bool:
        return self.plan.criteria == [QUALITY] and not self.plan.gates

    @property
    def has_own_prompts(self) -> bool:
        return self.plan.prompting != Prompting()


class EarlierVersion(Document):
    version: int
    item_count: int
    fingerprint: str
    reason: str
    """Why it was replaced."""


class TestSetRecord(Document):
    __test__ = False

    version: int
    item_count: int
    fingerprint: str
    file_name: str
    scoring: Scoring
    provenance: TestSetProvenance
    slice_columns: list[str] = []
    cluster_column: str = ""
    earlier_versions: list[EarlierVersion] = []


class RatedResponse(Document):
    criterion: str
    text: str
    agreed: ResponseRating | None


class CandidateRecord(Document):
    key: str
    name: str
    """Tells it from every other candidate, even where two vendors chose the same name."""
    vendor: str = ""
    colour: int
    """Its place in the palette, from 0."""
    candidate: Candidate
    is_left_out: bool = False
    """Off the shortlist, so it appears only in sections 3 and 9."""
    responses: list[RatedResponse] = []


class AskedEndpoint(Document):
    """What was asked in a live run."""

    model: str
    host: str
    settings: dict[str, Any] = {}


class RunState(Choice):
    COMPLETE = "complete"
    UNDER_WAY = "under_way"
    UNFINISHED = "unfinished"
    CANCELLED = "cancelled"
    FAILED = "failed"


class RunRecord(Document):
    candidate: str
    made_on: date
    upload: AnswerProvenance | None = None
    endpoint: AskedEndpoint | None = None
    """Set for a live run, as `upload` is for a file of answers."""
    state: RunState
    counts: bool
    why_not: str = ""
    fingerprint: str = ""
    """Empty until the answers are all in."""
    test_set: str = ""
    """The name of the probe or misuse set that was answered; empty for the main test set."""


class TestSetDisclosure(Document):
    __test__ = False

    recipient: str
    made_on: date
    how: str
    """For example "Inputs exported without targets"."""


class DecisionRecord(Document):
    decision: Decision
    decided_by: str
    decided_on: date


class Undisclosed(Document):
    """What a candidate's claims leave out. It names neither a benchmark nor a value."""

    candidate: str
    conditions: list[str]


class TagCount(Document):
    """How many of a candidate's answers the committee tagged with one kind and severity of failure."""

    candidate: str
    kind: str
    severity: str
    count: int


class PinnedExample(Document):
    """An answer that the committee chose to print."""

    candidate: str
    item_id: str
    question: str
    right_answer: str
    """Empty when the question cannot be answered."""
    answer: str
    kind: str = ""
    severity: str = ""
    note: str = ""


class Local(Document):
    title: str
    buyer: str
    fictional: bool = False
    plan: PlanRecord | None = None
    test_set: TestSetRecord | None = None
    candidates: list[CandidateRecord] = []
    runs: list[RunRecord] = []
    disclosures: list[TestSetDisclosure] = []
    analysis: Analysis | None = None
    tags: list[TagCount] = []
    examples: list[PinnedExample] = []
    decision: DecisionRecord | None = None
    passages: dict[Section, Passage] = {}
    undisclosed: list[Undisclosed] = []
    """`Pack.assemble` fills this in."""

    @model_validator(mode="after")
    def _holds_closed_passages_only(self) -> Self:
        if not all(section.is_closed for section in self.passages):
            raise ValueError("The passages of the sections open to benchmark scores belong in the corroboration.")
        return self

    @property
    def names(self) -> dict[str, str]:
        """Each candidate's name under its key."""
        return {candidate.key: candidate.name for candidate in self.candidates}

    @property
    def shortlisted(self) -> list[CandidateRecord]:
        return [candidate for candidate in self.candidates if not candidate.is_left_out]
