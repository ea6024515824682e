"""Candidates' answers, their scores, and the results drawn from them."""

from functools import cached_property

from django.db import models

from apps.audit.models import CommittedRecord, Record
from apps.evaluations.documents import LiveTerms
from apps.evaluations.models.test_sets import TestSet
from apps.files.models import StoredFile
from apps.procurements.models import Procurement
from apps.vendors.models import Candidate
from evidencepack.core.analysis.results import Analysis
from evidencepack.core.items import Outcome
from evidencepack.core.pack.local import RunState
from evidencepack.core.provenance import AnswerProvenance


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
