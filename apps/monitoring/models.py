from functools import cached_property

from django.db import models

from apps.audit.models import CommittedRecord, Record
from apps.evaluations.documents import LiveTerms
from apps.evaluations.models import Run, TestSet
from apps.files.models import StoredFile
from apps.monitoring.documents import Schedule
from apps.procurements.models import Procurement
from evidencepack.core.monitoring.addendum import Addendum
from evidencepack.core.monitoring.findings import CheckFinding
from evidencepack.core.pack.local import RunState


class Watch(Record):
    """It exists once the chair has approved sending the questions to the winner's current endpoint."""

    procurement = models.OneToOneField(Procurement, models.PROTECT)
    award_run = models.ForeignKey(Run, models.PROTECT)
    test_set = models.ForeignKey(TestSet, models.PROTECT, help_text="The version that the award was scored on.")
    schedule = models.CharField(max_length=20, choices=Schedule.choices())
    due_at = models.DateTimeField(null=True, db_index=True, help_text="Empty while the schedule is off.")

    def __str__(self) -> str:
        return f"Watch on {self.award_run.candidate}"


class Check(CommittedRecord):
    """The winner, asked again. It is no `Run`, so nothing that reads the award's evidence can meet it."""

    watch = models.ForeignKey(Watch, models.PROTECT, related_name="checks")
    number = models.PositiveIntegerField()
    is_scheduled = models.BooleanField()
    state = models.CharField(max_length=20, choices=RunState.choices())
    paused_because = models.TextField(blank=True)
    completed_at = models.DateTimeField(null=True)
    found = models.JSONField(null=True)
    has_open_alert = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["watch", "number"], name="checks_count_up")]

    def __str__(self) -> str:
        return f"Check {self.number}"

    @cached_property
    def terms(self) -> LiveTerms:
        return LiveTerms.model_validate(self.content)

    @cached_property
    def finding(self) -> CheckFinding | None:
        return CheckFinding.model_validate(self.found) if self.found else None


class AnswerBatch(models.Model):
    """A check's answers are only ever read all together."""

    asked_in = models.ForeignKey(Check, models.PROTECT, related_name="batches")
    answers = models.TextField(help_text="A JSON list.")

    def __str__(self) -> str:
        return f"Answers in {self.asked_in}"


class IssuedAddendum(CommittedRecord):
    """The document is fixed when the chair issues it. A worker then adds the PDF."""

    watch = models.ForeignKey(Watch, models.PROTECT, related_name="addenda")
    number = models.PositiveIntegerField()
    file = models.ForeignKey(StoredFile, models.PROTECT, null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["watch", "number"], name="addenda_count_up")]

    def __str__(self) -> str:
        return f"Addendum {self.number}"

    @cached_property
    def addendum(self) -> Addendum:
        return Addendum.model_validate(self.content)
