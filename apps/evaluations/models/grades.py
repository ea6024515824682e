"""What judges and people made of single answers."""

from functools import cached_property

from django.db import models

from apps.audit.models import CommittedRecord
from apps.evaluations.documents import FailureTag, TaggedAnswer
from apps.evaluations.grading.documents import HumanLabel
from apps.evaluations.models.endpoints import Judge
from apps.evaluations.models.runs import Run
from apps.procurements.models import Participant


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
