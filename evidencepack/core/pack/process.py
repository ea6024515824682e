"""Section 11: who took part, what they declared, what changed along the way, and who approved."""

from datetime import date, datetime

from evidencepack.core.digests import digest
from evidencepack.core.documents import Document
from evidencepack.core.pack.corroboration import Corroboration
from evidencepack.core.pack.local import Local
from evidencepack.core.procedure import Declaration, Stance


class Person(Document):
    name: str
    role: str
    """As it is printed, for example "Chair"."""
    declaration: Declaration | None = None


class Milestone(Document):
    reached_on: date
    sentence: str


class Change(Document):
    """An amendment to the plan or a test set, made once planning was over."""

    made_at: datetime
    subject: str
    reason: str
    fingerprint: str
    after_results: bool


class Bidding(Document):
    deadline: str
    """In words. Empty when there was none."""
    opening_fingerprint: str
    questions: int


class PrintedSignOff(Document):
    person_id: str
    name: str
    at: datetime
    stance: Stance
    reason: str
    is_current: bool
    """Whether it was given on this very text. A dissent is printed even if not, or an edit could erase it."""

    @property
    def counts(self) -> bool:
        return self.is_current and self.stance is Stance.APPROVE


class Issue(Document):
    number: int
    issued_on: date


class Process(Document):
    people: list[Person] = []
    milestones: list[Milestone] = []
    bidding: Bidding | None = None
    """None without vendors."""
    changes: list[Change] = []
    sign_offs: list[PrintedSignOff] = []
    approvals_needed: int = 1
    substance_fingerprint: str = ""
    issue: Issue | None = None
    """None in a draft."""
    certificate_fingerprint: str = ""

    @property
    def approval_meaning(self) -> str:
        return Stance.APPROVE.label


def substance_fingerprint(local: Local, corroboration: Corroboration | None) -> str:
    """Of sections 1 to 10 and their evidence. An approval holds for as long as this does."""
    return digest([local.as_json(), corroboration.as_json() if corroboration else None], salt="")
