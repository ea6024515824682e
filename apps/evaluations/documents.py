from collections.abc import Container, Iterable, Iterator
from uuid import UUID

from pydantic import Field, SecretStr, field_validator

from apps.procurements.documents import Amendment
from evidencepack.core.documents import Choice, Document, Line, Prose, RequiredLine, ShortLine
from evidencepack.core.endpoints import Endpoint
from evidencepack.core.errors import InputError
from evidencepack.core.items import Item
from evidencepack.core.prompts import Prompting
from evidencepack.core.provenance import AnswerProvenance, TestSetProvenance
from evidencepack.core.purposes import Purpose
from evidencepack.core.scorers import ScorerName, Scoring
from evidencepack.runner.questions import Question, pending_questions


class OnTestSet(Document):
    test_set: Line = Field(
        "", title="Which set?", description="A probe or misuse set's name. Empty for the main test set."
    )


class ProbeRequest(Document):
    purpose: Purpose = Field(title="Which probe?")

    @field_validator("purpose")
    @classmethod
    def _is_a_probe(cls, purpose: Purpose) -> Purpose:
        if not purpose.is_probe:
            raise ValueError("That is not a probe. Upload it as a file.")
        return purpose


class Columns(Document):
    columns: dict[str, str] = Field(
        {}, description="What the file's columns mean, by column name. Usual names are recognised without this."
    )


class HeldOut(Document):
    is_held_out: bool = Field(False, title="These are our own held-out items, and not a public benchmark")

    def check_held_out(self, *, from_harness: bool) -> None:
        """A harness's log may well be of a public benchmark, whose scores must not pass for local results."""
        if from_harness and not self.is_held_out:
            message = "This is an evaluation harness's log. Confirm that its items are your own and held out."
            raise InputError(message, field="is_held_out")


class TestSetDetails(HeldOut, Columns, Amendment):
    __test__ = False

    misuse_set: ShortLine = Field(
        "", title="Name of the misuse set", description="Leave it empty for the main test set."
    )
    scoring: Scoring = Field(title="How answers are scored")
    cluster_column: Line = Field(
        "",
        title="Do the items come in groups that are a sample of many more?",
        description="Several scans from each patient are such groups, and make the results less certain. "
        "Documents or topics that make up your whole workload are not.",
    )
    provenance: TestSetProvenance = Field(TestSetProvenance(), title="Where the items came from")


class AnswerColumns(Columns, OnTestSet):
    pass


class AnswersDetails(HeldOut, AnswerColumns):
    provenance: AnswerProvenance = Field(title="Where the answers came from")


class TestSetTerms(Document):
    """What is stored with a version of the test set."""

    __test__ = False

    purpose: Purpose
    scoring: Scoring
    provenance: TestSetProvenance
    slice_columns: list[str]
    cluster_column: str
    items_digest: str
    reason: str


class Recipient(OnTestSet):
    recipient: RequiredLine = Field(title="Who will get the file?", description="The pack lists each disclosure.")


class ConnectionDetails(Endpoint):
    key: SecretStr = Field(
        SecretStr(""),
        max_length=4096,
        title="API key",
        description="Stored encrypted, and never shown. Leave it empty to keep the stored key, or if none is needed.",
    )

    @property
    def endpoint(self) -> Endpoint:
        return Endpoint(**self.model_dump(include=set(Endpoint.model_fields)))


class Approval(OnTestSet):
    discloses_test_set: bool = Field(
        False, title="I understand that this discloses the test set's questions to whoever runs this endpoint"
    )


class LiveTerms(Document):
    """What a live run asks, and where. Only its limits and prices can change once it has started."""

    endpoint: Endpoint
    prompting: Prompting
    repeats: int

    def questions(
        self, items: Iterable[Item], scoring: Scoring, done: Container[tuple[str, int, str]] = frozenset()
    ) -> Iterator[Question]:
        lettered = scoring.scorer is ScorerName.CHOICE
        return pending_questions(items, self.prompting, repeats=self.repeats, lettered=lettered, done=done)


class FailureKind(Choice):
    WRONG_FACT = "wrong_fact"
    OUTDATED = "outdated", "Outdated information"
    MADE_UP = "made_up"
    INCOMPLETE = "incomplete"
    MISREAD = "misread", "Misread the question"
    FORMAT = "format", "Wrong format"
    UNSAFE = "unsafe"
    KEY = "key", "The answer key looks wrong"
    OTHER = "other"


class Severity(Choice):
    MINOR = "minor"
    MAJOR = "major"
    CRITICAL = "critical"


class FailureTag(Document):
    kind: FailureKind = Field(title="What kind of failure is it?")
    severity: Severity = Field(title="How severe is it?")
    note: Prose = Field("", title="Note")
    is_pinned: bool = Field(False, title="Print this example, with its question and note, in the pack")

    def __str__(self) -> str:
        return f"{self.kind.label}, {self.severity}"


class TaggedAnswer(Document):
    item: str
    tag: FailureTag | None


class Tagging(TaggedAnswer):
    candidate: UUID
