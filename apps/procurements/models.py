from functools import cached_property

from django.db import models
from django.utils import timezone

from apps.accounts.models import User
from apps.audit.models import CommittedRecord, Record
from evidencepack.core.documents import Choice
from evidencepack.core.plan import Plan
from evidencepack.core.procedure import Declaration


class Phase(Choice):
    PLANNING = "planning"
    OPEN = "open", "Open for submissions"
    EVALUATION = "evaluation"
    DECIDED = "decided"
    CANCELLED = "cancelled"


# Planning leads straight to evaluation when there are no vendors to wait for.
TRANSITIONS: dict[Phase, set[Phase]] = {
    Phase.PLANNING: {Phase.OPEN, Phase.EVALUATION, Phase.CANCELLED},
    Phase.OPEN: {Phase.EVALUATION, Phase.CANCELLED},
    Phase.EVALUATION: {Phase.DECIDED, Phase.CANCELLED},
    Phase.DECIDED: set(),
    Phase.CANCELLED: set(),
}


class Role(Choice):
    CHAIR = "chair"
    MEMBER = "member"
    VENDOR = "vendor"
    AUDITOR = "auditor"


class Procurement(Record):
    title = models.CharField(max_length=200)
    buyer = models.CharField(max_length=200)
    phase = models.CharField(max_length=20, choices=Phase.choices(), default=Phase.PLANNING)
    fictional = models.BooleanField(default=False)
    opened_at = models.DateTimeField(null=True)
    opening_fingerprint = models.CharField(max_length=64, blank=True, help_text="The audit chain's head on opening.")
    closes_at = models.DateTimeField(null=True, help_text="The deadline in the latest plan.")
    reminded_at = models.DateTimeField(null=True)
    unsealed_at = models.DateTimeField(null=True, help_text="Stays empty for good if it is cancelled while open.")
    decided_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.title

    @property
    def is_sealed(self) -> bool:
        return self.unsealed_at is None

    @property
    def bidders_are_known(self) -> bool:
        return bool(self.opened_at and self.unsealed_at)

    @property
    def is_past_deadline(self) -> bool:
        return self.closes_at is not None and timezone.now() >= self.closes_at


class Participant(Record):
    """A person in their one role in one procurement. Every action and query takes one as its actor."""

    procurement = models.ForeignKey(Procurement, models.PROTECT, related_name="participants")
    user = models.ForeignKey(User, models.PROTECT, related_name="participations")
    role = models.CharField(max_length=20, choices=Role.choices())
    has_declared = models.BooleanField(default=False)
    recused_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["procurement", "user"], name="one_role_per_procurement")]

    def __str__(self) -> str:
        return self.user.name

    @property
    def is_vendor(self) -> bool:
        return self.role == Role.VENDOR

    @property
    def is_chair(self) -> bool:
        return self.role == Role.CHAIR

    @property
    def is_on_committee(self) -> bool:
        return self.role in (Role.CHAIR, Role.MEMBER)

    @property
    def must_declare(self) -> bool:
        """Whether the bidders are known, and this person has yet to say if they have an interest in one."""
        return self.procurement.bidders_are_known and self.is_on_committee and not self.has_declared


class RecordedDeclaration(CommittedRecord):
    participant = models.ForeignKey(Participant, models.PROTECT, related_name="declarations")

    def __str__(self) -> str:
        return f"Declaration of {self.participant}"

    @cached_property
    def declaration(self) -> Declaration:
        return Declaration.model_validate(self.content)


class PlanVersion(CommittedRecord):
    procurement = models.ForeignKey(Procurement, models.PROTECT, related_name="plan_versions")
    number = models.PositiveIntegerField()
    reason = models.TextField(blank=True, help_text="Given when the version amends a plan that was already fixed.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["procurement", "number"], name="plan_versions_count_up")]

    def __str__(self) -> str:
        return f"Plan version {self.number}"

    @cached_property
    def plan(self) -> Plan:
        return Plan.model_validate(self.content)


def latest_plan(procurement: Procurement) -> PlanVersion | None:
    return procurement.plan_versions.order_by("number").last()
