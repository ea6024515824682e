"""The held-out items, and where they have been sent."""

from functools import cached_property

from django.db import models

from apps.audit.models import CommittedRecord, Record
from apps.evaluations.documents import TestSetTerms
from apps.files.models import StoredFile
from apps.procurements.models import Participant, Procurement
from apps.vendors.models import Candidate

MAIN = ""
"""The name of the main test set."""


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


class Disclosure(Record):
    """A time when held-out questions left the buyer's hands."""

    test_set = models.ForeignKey(TestSet, models.PROTECT, related_name="disclosures")
    recipient = models.TextField()
    how = models.TextField()

    def __str__(self) -> str:
        return f"{self.how}: {self.recipient}"


class Upload(Record):
    """A file being previewed. Only its sender sees it, and it is not evidence until they confirm it."""

    sender = models.ForeignKey(Participant, models.PROTECT, related_name="uploads")
    candidate = models.ForeignKey(Candidate, models.PROTECT, null=True, help_text="Empty for a test set.")
    is_in_a_batch = models.BooleanField(default=False, help_text="Answers whose candidate is yet to be entered.")
    test_set = models.TextField(blank=True, help_text="The name of the set that it holds or answers.")
    file = models.ForeignKey(StoredFile, models.PROTECT)

    def __str__(self) -> str:
        return str(self.file)
