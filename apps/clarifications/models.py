from functools import cached_property

from django.db import models

from apps.audit.models import CommittedRecord
from apps.claims.models import ClaimRevision
from apps.clarifications.documents import Query, Reply
from apps.procurements.models import Procurement
from apps.vendors.models import Vendor


class Question(CommittedRecord):
    procurement = models.ForeignKey(Procurement, models.PROTECT, related_name="questions")
    vendor = models.ForeignKey(Vendor, models.PROTECT, help_text="Who asks, or is asked.")
    claim = models.ForeignKey(
        ClaimRevision, models.PROTECT, null=True, related_name="questions", help_text="Set when the buyer asks."
    )

    def __str__(self) -> str:
        return Query.model_validate(self.content).text


class Answer(CommittedRecord):
    question = models.OneToOneField(Question, models.PROTECT, related_name="answer")

    def __str__(self) -> str:
        return self.reply.text

    @cached_property
    def reply(self) -> Reply:
        return Reply.model_validate(self.content)
