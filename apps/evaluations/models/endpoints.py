"""Where candidates and judges can be asked."""

from functools import cached_property

from django.db import models

from apps.audit.models import CommittedRecord, Record
from apps.procurements.models import Procurement
from apps.vendors.models import Candidate
from evidencepack.core.endpoints import Endpoint


class Judge(Record):
    procurement = models.ForeignKey(Procurement, models.PROTECT, related_name="judges")
    name = models.CharField(max_length=80)
    is_working = models.BooleanField(default=False)
    paused_because = models.TextField(blank=True)
    changed_at = models.DateTimeField(help_text="When it was last changed, started or stopped.")

    def __str__(self) -> str:
        return self.name


class Connection(CommittedRecord):
    """Where a candidate or a judge can be asked. The latest counts, and only it keeps a key."""

    candidate = models.ForeignKey(Candidate, models.PROTECT, null=True, related_name="connections")
    judge = models.ForeignKey(Judge, models.PROTECT, null=True, related_name="connections")
    encrypted_key = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.endpoint.host

    @cached_property
    def endpoint(self) -> Endpoint:
        return Endpoint.model_validate(self.content)


def latest_connection(owner: Candidate | Judge) -> Connection | None:
    return owner.connections.order_by("created_at").last()
