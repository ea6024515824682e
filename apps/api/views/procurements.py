from datetime import datetime
from typing import Self
from uuid import UUID

from pydantic import Field

from apps.api.operations import Resource, operation
from apps.procurements.actions import start_procurement
from apps.procurements.documents import NewProcurement, Reason
from apps.procurements.models import Participant, Phase, PlanVersion, Role
from apps.procurements.queries import audit_trail, current_plan, participations
from apps.workflow import actions
from apps.workflow.amendments import published_fingerprint
from apps.workflow.documents import PlanEdit
from evidencepack.core.chain import Entry
from evidencepack.core.documents import Document
from evidencepack.core.plan import Plan


class ProcurementSummary(Document):
    id: UUID
    title: str
    buyer: str
    phase: Phase
    role: Role = Field(description="Yours.")
    fictional: bool
    closes_at: datetime | None
    opening_fingerprint: str = Field(description="Keep it: `evidencepack verify --opening` checks a pack against it.")

    @classmethod
    def of(cls, actor: Participant) -> Self:
        procurement = actor.procurement
        return cls(
            id=procurement.id,
            title=procurement.title,
            buyer=procurement.buyer,
            phase=Phase(procurement.phase),
            role=Role(actor.role),
            fictional=procurement.fictional,
            closes_at=procurement.closes_at if procurement.opened_at else None,
            opening_fingerprint=procurement.opening_fingerprint,
        )


class VersionedPlan(Document):
    version: int
    plan: Plan
    reason: str
    test_set_fingerprint: str

    @classmethod
    def of(cls, actor: Participant, version: PlanVersion) -> Self:
        return cls(
            version=version.number,
            plan=version.plan,
            reason=version.reason,
            test_set_fingerprint=published_fingerprint(actor),
        )


class AuditEvent(Document):
    at: datetime
    who: str
    role: str
    action: str
    summary: str
    link: Entry | None = Field(description="The chain's own entry. Null while submissions are sealed.")


class Procurements(Resource):
    @operation("list_procurements")
    def get(self) -> list[ProcurementSummary]:
        """The procurements in which you have a role."""
        return [ProcurementSummary.of(actor) for actor in participations(self.user)]

    @operation("start_procurement", status=201)
    def post(self, body: NewProcurement) -> ProcurementSummary:
        """Start a procurement, as its chair."""
        return ProcurementSummary.of(start_procurement(self.user, details=body))


class OneProcurement(Resource):
    @operation("read_procurement")
    def get(self) -> ProcurementSummary:
        return ProcurementSummary.of(self.actor)


class ThePlan(Resource):
    @operation("read_plan")
    def get(self) -> VersionedPlan:
        if version := current_plan(self.actor):
            return VersionedPlan.of(self.actor, version)
        raise PlanVersion.DoesNotExist

    @operation("save_plan")
    def put(self, body: PlanEdit) -> VersionedPlan:
        """Save the whole plan as a new version. After planning, this is an amendment and needs a reason."""
        return VersionedPlan.of(self.actor, actions.save_plan(self.actor, edit=body))


class Opening(Resource):
    @operation("open_submissions")
    def post(self) -> ProcurementSummary:
        """Fix the plan and let vendors submit."""
        actions.open_submissions(self.actor)
        return ProcurementSummary.of(self.actor)


class EvaluationStart(Resource):
    @operation("start_evaluation")
    def post(self) -> ProcurementSummary:
        """Close and unseal the submissions, if there are vendors, and start the evaluation."""
        actions.start_evaluation(self.actor)
        return ProcurementSummary.of(self.actor)


class Cancellation(Resource):
    @operation("cancel_procurement")
    def post(self, body: Reason) -> ProcurementSummary:
        actions.cancel_procurement(self.actor, reason=body)
        return ProcurementSummary.of(self.actor)


class AuditTrail(Resource):
    @operation("read_audit_trail")
    def get(self) -> list[AuditEvent]:
        """Every change, oldest first."""
        return [AuditEvent(**vars(event)) for event in audit_trail(self.actor)]
