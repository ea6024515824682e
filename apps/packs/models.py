from functools import cached_property

from django.db import models
from django.utils.text import slugify

from apps.audit.models import CommittedRecord, Record
from apps.evaluations.models import Results
from apps.files.models import StoredFile
from apps.procurements.models import Participant, Procurement
from apps.vendors.models import Vendor
from evidencepack.core.narrative import Decision, Passage
from evidencepack.core.pack.document import Edition, Pack
from evidencepack.core.pack.options import IssueOptions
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
    options = models.JSONField(default=dict)
    logo = models.ForeignKey(StoredFile, models.PROTECT, null=True, related_name="+")
    file = models.ForeignKey(StoredFile, models.PROTECT, null=True, help_text="The audit edition.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["procurement", "number"], name="packs_count_up")]

    def __str__(self) -> str:
        return f"Pack {self.number}"

    @cached_property
    def pack(self) -> Pack:
        return Pack.model_validate(self.content)

    @property
    def chosen(self) -> IssueOptions:
        return IssueOptions.model_validate(self.options)


def short_name(edition: Edition, vendor: Vendor | None) -> str:
    return f"{edition}-{slugify(vendor.name, allow_unicode=True)[:40]}.pdf" if vendor else f"{edition}.pdf"


class EditionFile(Record):
    """One signed PDF of a pack. The audit edition's file is also the pack's own."""

    pack = models.ForeignKey(IssuedPack, models.PROTECT, related_name="editions")
    edition = models.CharField(max_length=20, choices=Edition.choices())
    vendor = models.ForeignKey(Vendor, models.PROTECT, null=True, help_text="Whose debrief it is.")
    file = models.ForeignKey(StoredFile, models.PROTECT)

    def __str__(self) -> str:
        return f"Debrief for {self.vendor}" if self.vendor else Edition(self.edition).label

    @property
    def short_name(self) -> str:
        return short_name(Edition(self.edition), self.vendor)


class OpenedCorrection(Record):
    """Lets the committee's words change again, until the pack that supersedes this one is issued."""

    supersedes = models.OneToOneField(IssuedPack, models.PROTECT, related_name="correction")
    reason = models.TextField()

    def __str__(self) -> str:
        return f"Correction of {self.supersedes}"


class DraftPdf(Record):
    """The draft as one person could see it when they asked. It is no evidence, so only their latest is kept."""

    reader = models.OneToOneField(Participant, models.PROTECT, related_name="draft_pdf")
    content = models.JSONField()
    file = models.ForeignKey(StoredFile, models.PROTECT, null=True)

    def __str__(self) -> str:
        return f"Draft for {self.reader}"
