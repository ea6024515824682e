from functools import cached_property

from django.db import models

from apps.audit.models import CommittedRecord, Record
from apps.procurements.models import Participant, Procurement
from evidencepack.core import candidates
from evidencepack.core.offers import Offer


class Vendor(Record):
    procurement = models.ForeignKey(Procurement, models.PROTECT, related_name="vendors")
    name = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.name


class Representative(Record):
    vendor = models.ForeignKey(Vendor, models.PROTECT, related_name="representatives")
    participant = models.OneToOneField(Participant, models.PROTECT, related_name="representative")

    def __str__(self) -> str:
        return f"{self.participant} for {self.vendor}"


class Candidate(CommittedRecord):
    procurement = models.ForeignKey(Procurement, models.PROTECT, related_name="candidates")
    vendor = models.ForeignKey(Vendor, models.PROTECT, null=True, help_text="Empty when the chair entered it.")
    is_withdrawn = models.BooleanField(default=False, help_text="If so, it stays sealed for good.")
    is_left_out = models.BooleanField(default=False, help_text="By the latest of its shortlist entries.")

    def __str__(self) -> str:
        return self.system.name

    @property
    def in_the_chain(self) -> str:
        """A vendor may yet withdraw it, and the chain cannot forget, so only the chair's are named there."""
        return "a candidate" if self.vendor_id else f"the candidate {self}"

    @cached_property
    def system(self) -> candidates.Candidate:
        return candidates.Candidate.model_validate(self.content)

    @property
    def about(self) -> dict[str, object]:
        return {"candidate": self.id}


class EarlierDescription(CommittedRecord):
    """What a candidate was before a change. The audit chain holds its digest."""

    candidate = models.ForeignKey(Candidate, models.PROTECT, related_name="earlier")

    def __str__(self) -> str:
        return f"Earlier description of {self.candidate}"


class ShortlistEntry(CommittedRecord):
    candidate = models.ForeignKey(Candidate, models.PROTECT, related_name="shortlistings")

    def __str__(self) -> str:
        return f"Shortlist entry for {self.candidate}"


class OfferRevision(CommittedRecord):
    """The latest counts, and all are kept."""

    candidate = models.ForeignKey(Candidate, models.PROTECT, related_name="offers")

    def __str__(self) -> str:
        return f"Offer for {self.candidate}"

    @cached_property
    def offer(self) -> Offer:
        return Offer.model_validate(self.content)

    @property
    def about(self) -> dict[str, object]:
        return {"candidate": self.candidate_id}


def vendor_of(actor: Participant) -> Vendor | None:
    return actor.representative.vendor if actor.is_vendor else None
