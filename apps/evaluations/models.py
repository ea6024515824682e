from functools import cached_property

from django.db import models

from apps.audit.models import CommittedRecord, Record
from apps.evaluations.documents import FailureTag, LiveTerms, TaggedAnswer, TestSetTerms
from apps.evaluations.grading.documents import HumanLabel
from apps.files.models import StoredFile
from apps.procurements.models import Participant, Procurement
from apps.vendors.models import Candidate
from evidencepack.core.analysis.results import Analysis
from evidencepack.core.endpoints import Endpoint
from evidencepack.core.items import Outcome
from evidencepack.core.pack.local import RunState
from evidencepack.core.provenance import AnswerProvenance

MAIN = ""
"""The name of the main test set."""


class Upload(Record):
    """A file being previewed. Only its sender sees it, and it is not evidence until they confirm it."""

    sender = models.ForeignKey(Participant, models.PROTECT, related_name="uploads")
    candidate = models.ForeignKey(Candidate, models.PROTECT, null=True, help_text="Empty for a test set.")
    is_in_a_batch = models.BooleanField(default=False, help_text="Answers whose candidate is yet to be entered.")
    test_set = models.TextField(blank=True, help_text="The name of the set that it holds or answers.")
    file = models.ForeignKey(StoredFile, models.PROTECT)

    def __str__(self) -> str:
        return str(self.file)


class TestSet(CommittedRecord):
    """One version of the held-out items, of a probe made from them, or of a misuse set."""

    __test__ = False

    procurement = models.ForeignKey(Procurement, models.PROTECT, related_name="test_sets")
    name = models.TextField(blank=True)
    version = models.PositiveIntegerField()
    series = models.PositiveIntegerField(help_text="Versions in one series ask nothing new, so they share their runs.")
    is_retired = models.BooleanField(default=False, help_text="A probe that a new main set no longer suits.")
    item_count = models.PositiveIntegerField()
    question_salt = models.CharField(max_length=64, help_text="Leaves the server only with the questions.")
    slice_sizes = models.JSONField(help_text="For each slice column, its values with their numbers of items.")
    file = models.ForeignKey(StoredFile, models.PROTECT, null=True, help_text="Empty for a probe.")
    warnings = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["procurement", "name", "version"], name="test_set_versions_count_up")
        ]

    def __str__(self) -> str:
        return f"{self.name or 'Test set'}, version {self.version}"

    @property
    def title(self) -> str:
        """As it is named within a sentence."""
        return f"the set “{self.name}”" if self.name else "the test set"

    @cached_property
    def terms(self) -> TestSetTerms:
        return TestSetTerms.model_validate(self.content)

    @property
    def about(self) -> dict[str, object]:
        return {"name": self.name, "series": self.series}


class ItemRow(models.Model):
    test_set = models.ForeignKey(TestSet, models.PROTECT, related_name="items")
    item_id = models.TextField()
    input = models.TextField()
    targets = models.JSONField()
    choices = models.JSONField()
    context = models.TextField()
    source = models.TextField()
    slices = models.JSONField()
    fingerprint = models.CharField(max_length=32, help_text="Of all that a judge or reviewer is shown.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["test_set", "item_id"], name="item_ids_are_unique")]

    def __str__(self) -> str:
        return self.item_id


class Judge(Record):
    procurement = models.ForeignKey(Procurement, models.PROTECT, related_name="judges")
    name = models.CharField(max_length=80)
    is_working = models.BooleanField(default=False)
    paused_because = models.TextField(blank=True)
    changed_at = models.DateTimeField(help_text="When it was last changed, started or stopped.")

    def __str__(self) -> str:
        return self.name


class Connection(CommittedRecord):
    """Where a candidate or a judge can be asked. The latest counts, and only it keeps a key."""

    candidate = models.ForeignKey(Candidate, models.PROTECT, null=True, related_name="connections")
    judge = models.ForeignKey(Judge, models.PROTECT, null=True, related_name="connections")
    encrypted_key = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.endpoint.host

    @cached_property
    def endpoint(self) -> Endpoint:
        return Endpoint.model_validate(self.content)


def latest_connection(owner: Candidate | Judge) -> Connection | None:
    return owner.connections.order_by("created_at").last()


class Run(CommittedRecord):
    """One candidate's answers to the test set: uploaded as a file, or asked live."""

    candidate = models.ForeignKey(Candidate, models.PROTECT, related_name="runs")
    test_set = models.ForeignKey(TestSet, models.PROTECT, related_name="runs")
    state = models.CharField(max_length=20, choices=RunState.choices())
    completed_at = models.DateTimeField(null=True)
    answers_digest = models.CharField(max_length=64, blank=True)
    file = models.ForeignKey(StoredFile, models.PROTECT, null=True)
    warnings = models.JSONField(default=list)
    set_aside_because = models.TextField(blank=True)
    paused_because = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Answers of {self.candidate}"

    @cached_property
    def provenance(self) -> AnswerProvenance | None:
        return AnswerProvenance.model_validate(self.content) if self.file_id else None

    @cached_property
    def live(self) -> LiveTerms | None:
        return None if self.file_id else LiveTerms.model_validate(self.content)

    @property
    def about(self) -> dict[str, object]:
        return {"candidate": self.candidate_id, "test_set": self.test_set.digest}


class AnswerRow(models.Model):
    run = models.ForeignKey(Run, models.PROTECT, related_name="answers")
    item_id = models.TextField()
    output = models.TextField()
    repeat = models.IntegerField()
    variant = models.TextField()
    error = models.TextField()
    cut_off = models.BooleanField()
    confidence = models.FloatField(null=True)
    latency_ms = models.FloatField(null=True)
    input_tokens = models.BigIntegerField(null=True)
    output_tokens = models.BigIntegerField(null=True)
    cost = models.FloatField(null=True)
    finish_reason = models.TextField()
    model = models.TextField()
    settings = models.JSONField(null=True)
    judge = models.FloatField(null=True)
    human = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["run", "item_id", "variant", "repeat"], name="each_question_answered_once")
        ]

    def __str__(self) -> str:
        return self.item_id


class Marking(Record):
    """A run scored against one version of the answer key."""

    run = models.ForeignKey(Run, models.PROTECT, related_name="markings")
    test_set = models.ForeignKey(TestSet, models.PROTECT)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "test_set"], name="each_run_marked_once_per_key")]

    def __str__(self) -> str:
        return f"{self.run} against {self.test_set}"


class ScoreRow(models.Model):
    marking = models.ForeignKey(Marking, models.PROTECT, related_name="scores")
    item_id = models.TextField()
    value = models.FloatField()
    outcome = models.CharField(max_length=20, choices=Outcome.choices())
    extracted = models.TextField()
    reason = models.TextField()
    repeat = models.IntegerField()
    variant = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["marking", "item_id", "variant", "repeat"], name="each_answer_scored_once")
        ]

    def __str__(self) -> str:
        return self.item_id


class VerdictRow(models.Model):
    judge = models.ForeignKey(Judge, models.PROTECT, related_name="verdicts")
    run = models.ForeignKey(Run, models.PROTECT, related_name="verdicts")
    item_id = models.TextField()
    rubric_key = models.CharField(max_length=16)
    item_fingerprint = models.CharField(max_length=32)
    value = models.FloatField(null=True, help_text="Empty when the judge gave no usable verdict.")
    reason = models.TextField()
    cost = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["run", "rubric_key", "item_fingerprint", "judge"], name="each_answer_judged_once"
            )
        ]

    def __str__(self) -> str:
        return self.item_id


class Review(CommittedRecord):
    """One person's label on one answer, or the chair's settlement of a conflict."""

    run = models.ForeignKey(Run, models.PROTECT, related_name="reviews")
    item_id = models.TextField()
    rubric_key = models.CharField(max_length=16)
    item_fingerprint = models.CharField(max_length=32)
    reviewer = models.ForeignKey(Participant, models.PROTECT)
    is_settlement = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["run", "rubric_key", "item_fingerprint", "reviewer"],
                condition=models.Q(is_settlement=False),
                name="one_label_each",
            )
        ]

    def __str__(self) -> str:
        return f"{self.item_id}, by {self.reviewer}"

    @cached_property
    def label(self) -> HumanLabel:
        return HumanLabel.model_validate(self.content)

    @property
    def about(self) -> dict[str, object]:
        # The random id keeps a reviewer from working out whose answer it was.
        answer = {"run": self.run.digest, "item_id": self.item_id, "rubric_key": self.rubric_key}
        return {"id": self.id, **answer, "is_settlement": self.is_settlement}


class Tag(CommittedRecord):
    """The latest for an answer counts."""

    run = models.ForeignKey(Run, models.PROTECT, related_name="tags")
    item_id = models.TextField()
    author = models.ForeignKey(Participant, models.PROTECT)

    def __str__(self) -> str:
        return f"{self.item_id}: {self.tag}"

    @cached_property
    def tag(self) -> FailureTag | None:
        return TaggedAnswer.model_validate(self.content).tag


class Results(CommittedRecord):
    """A stored analysis. It is current for as long as its basis is."""

    procurement = models.ForeignKey(Procurement, models.PROTECT, related_name="results")
    basis = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["procurement", "basis"], name="one_analysis_per_basis")]

    def __str__(self) -> str:
        return f"Results for {self.procurement}"

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis.model_validate(self.content)


class Disclosure(Record):
    """A time when held-out questions left the buyer's hands."""

    test_set = models.ForeignKey(TestSet, models.PROTECT, related_name="disclosures")
    recipient = models.TextField()
    how = models.TextField()

    def __str__(self) -> str:
        return f"{self.how}: {self.recipient}"
