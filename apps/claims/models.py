from functools import cached_property

from django.db import models

from apps.audit.models import CommittedRecord, Record
from apps.files.models import StoredFile
from apps.procurements.models import Participant, Procurement
from apps.vendors.models import Candidate
from evidencepack.core.claims import Claim
from evidencepack.core.imports.results import ImportedResult


class Benchmark(Record):
    """The claims that share one fit rating. It holds none of their words, which may be sealed."""

    procurement = models.ForeignKey(Procurement, models.PROTECT, related_name="benchmarks")
    key = models.TextField()
    is_split_off = models.BooleanField(default=False, help_text="The chair ruled that it differs from its namesakes.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["procurement", "key"], name="one_fit_per_benchmark")]

    def __str__(self) -> str:
        return self.key


class ClaimRevision(CommittedRecord):
    """Never edited: a correction is a new revision, and both stay."""

    candidate = models.ForeignKey(Candidate, models.PROTECT, related_name="claims")
    benchmark = models.ForeignKey(Benchmark, models.PROTECT, related_name="claims")
    number = models.PositiveIntegerField(default=1)
    corrects = models.OneToOneField("self", models.PROTECT, null=True, related_name="correction")
    source_file = models.ForeignKey(StoredFile, models.PROTECT, null=True)
    file_value = models.FloatField(null=True, help_text="What the source file gives, if the claim was imported.")
    warnings = models.JSONField(default=list, help_text="From reading the source file.")
    submitted_by = models.ForeignKey(Participant, models.PROTECT)

    def __str__(self) -> str:
        return f"{self.claim.tested.benchmark}, revision {self.number}"

    @cached_property
    def claim(self) -> Claim:
        return Claim.model_validate(self.content)

    @property
    def about(self) -> dict[str, object]:
        return {"candidate": self.candidate_id}

    @property
    def changed_from(self) -> float | None:
        """The source file's value, if the claim gives another."""
        return None if self.file_value == self.claim.metric.value else self.file_value


class ClaimImport(Record):
    """A file whose results are being picked. Only its author sees it, and it is no part of the record."""

    candidate = models.ForeignKey(Candidate, models.PROTECT)
    author = models.ForeignKey(Participant, models.PROTECT, related_name="claim_imports")
    file = models.ForeignKey(StoredFile, models.PROTECT)
    found = models.JSONField()
    notes = models.JSONField()
    choices = models.JSONField(default=dict)

    def __str__(self) -> str:
        return str(self.file)

    @cached_property
    def results(self) -> list[ImportedResult]:
        return [ImportedResult.model_validate(each) for each in self.found]


class ClaimDraft(Record):
    """A claim being filled in. Only its author sees it, and it is no part of the record."""

    candidate = models.ForeignKey(Candidate, models.PROTECT)
    author = models.ForeignKey(Participant, models.PROTECT, related_name="claim_drafts")
    corrects = models.ForeignKey(ClaimRevision, models.PROTECT, null=True)
    parts = models.JSONField(default=dict)
    source_file = models.ForeignKey(StoredFile, models.PROTECT, null=True)

    def __str__(self) -> str:
        return str(self.parts.get("tested", {}).get("benchmark", "New claim"))
