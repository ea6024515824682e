"""The index of a pack's attachments, and the records to which its audit chain commits."""

from enum import StrEnum
from typing import Any

from evidencepack.core.documents import Document

RECORD_VERSION = 1
MAIN_SET = ""


class Kind(StrEnum):
    """Each value is the name under which an audit entry gives the record's digest."""

    PLAN = "plan"
    TEST_SET = "test_set"
    CANDIDATE = "candidate"
    OFFER = "offer"
    CLAIM = "claim"
    RATING = "rating"
    SHORTLISTING = "shortlisting"
    RUN = "run"
    LABEL = "label"
    RESULTS = "results"
    PASSAGE = "passage"
    DECISION = "decision"
    SIGN_OFF = "sign_off"

    @property
    def noun(self) -> str:
        return self.value.replace("_", " ")


class Committed(Document):
    kind: Kind
    digest: str
    salt: str
    about: dict[str, Any] = {}
    content: dict[str, Any]


class SourceFile(Document):
    name: str
    sha256: str
    record: str
    """The digest of what was made from it."""


class RunFiles(Document):
    candidate: str
    record: str
    answers: str
    scores: str


class SetFiles(Document):
    name: str
    record: str
    scorer_version: int
    items: str
    question_salt: str = ""
    """Given only with the questions."""
    runs: list[RunFiles] = []
    """Those that count."""


class Manifest(Document):
    record_version: int
    with_questions: bool
    test_sets: list[SetFiles]
    source_files: list[SourceFile]
