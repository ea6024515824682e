from django.db import models

from apps.audit.models import Record
from apps.procurements.models import Participant, Procurement, Role
from apps.vendors.models import Vendor


class Invitation(Record):
    procurement = models.ForeignKey(Procurement, models.PROTECT, related_name="invitations")
    sender = models.ForeignKey(Participant, models.PROTECT)
    email = models.EmailField()
    role = models.CharField(max_length=20, choices=Role.choices())
    vendor = models.ForeignKey(Vendor, models.PROTECT, null=True)
    token_digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField(help_text="Brought forward when the link is used, withdrawn or replaced.")

    def __str__(self) -> str:
        return self.email
