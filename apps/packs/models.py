from functools import cached_property

from django.db import models

from apps.audit.models import CommittedRecord, Record
from apps.evaluations.models import Results
from apps.files.models import StoredFile
from apps.procurements.models import Participant, Procurement
from evidencepack.core.narrative import Decision, Passage
from evidencepack.core.pack.document import Pack
from evidencepack.core.placement import Section


class PassageRevision(CommittedRecord):
    procurement = models.ForeignKey(Procurement, models.PROTECT, related_name="passages")
    section = models.CharField(max_length=20, choices=Section.choices())
    number = models.PositiveIntegerField()
    author = models.ForeignKey(Participant, models.PROTECT)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["procurement", "section", "number"], name="passages_count_up")]

    def __str__(self) -> str:
        return f"{self.section}, revision {self.number}"

    @cached_property
    def passage(self) -> Passage:
        return Passage.model_validate(self.content)


class RecordedDecision(CommittedRecord):
    procurement = models.OneToOneField(Procurement, models.PROTECT)
    results = models.ForeignKey(Results, models.PROTECT, help_text="What the committee had before it.")
    decided_by = models.ForeignKey(Participant, models.PROTECT)

    def __str__(self) -> str:
        return f"Decision on {self.procurement}"

    @cached_property
    def decision(self) -> Decision:
        return Decision.model_validate(self.content)


class IssuedPack(Record):
    """The document is fixed when the chair issues it. A worker then adds the PDF, which is never rendered again."""

    procurement = models.ForeignKey(Procurement, models.PROTECT, related_name="packs")
    number = models.PositiveIntegerField()
    content = models.JSONField()
    file = models.ForeignKey(StoredFile, models.PROTECT, null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["procurement", "number"], name="packs_count_up")]

    def __str__(self) -> str:
        return f"Pack {self.number}"

    @cached_property
    def pack(self) -> Pack:
        return Pack.model_validate(self.content)
