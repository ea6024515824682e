from functools import cached_property

from django.db import models

from apps.audit.models import CommittedRecord, Record
from apps.claims.models import Benchmark
from apps.evaluations.models import TestSet
from apps.files.models import StoredFile
from apps.procurements.models import Participant, Procurement, Role
from apps.vendors.models import Vendor
from evidencepack.core.resemblance import Resemblance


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


class BenchmarkSample(CommittedRecord):
    """It holds the comparison with the test set. The latest for a benchmark is shown."""

    benchmark = models.ForeignKey(Benchmark, models.PROTECT, related_name="samples")
    test_set = models.ForeignKey(TestSet, models.PROTECT)
    file = models.ForeignKey(StoredFile, models.PROTECT)

    def __str__(self) -> str:
        return str(self.file)

    @cached_property
    def resemblance(self) -> Resemblance:
        return Resemblance.model_validate(self.content)
