from functools import cached_property

from django.db import models
from pydantic import Field

from apps.audit.models import CommittedRecord
from apps.procurements.models import Participant, Procurement
from evidencepack.core.documents import Document, RequiredProse
from evidencepack.core.placement import Section
from evidencepack.core.procedure import SignOff


class Remark(Document):
    text: RequiredProse = Field(
        title="Your comment", description="The committee and auditors see it. The pack does not."
    )


class Comment(CommittedRecord):
    procurement = models.ForeignKey(Procurement, models.PROTECT, related_name="comments")
    section = models.CharField(max_length=20, choices=Section.choices())
    author = models.ForeignKey(Participant, models.PROTECT)

    def __str__(self) -> str:
        return Remark.model_validate(self.content).text


class RecordedSignOff(CommittedRecord):
    """An approval or a dissent. Each person's latest counts."""

    procurement = models.ForeignKey(Procurement, models.PROTECT, related_name="sign_offs")
    author = models.ForeignKey(Participant, models.PROTECT)

    def __str__(self) -> str:
        return f"{self.author}: {self.sign_off.stance}"

    @cached_property
    def sign_off(self) -> SignOff:
        return SignOff.model_validate(self.content)
