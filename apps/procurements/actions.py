from datetime import datetime

from django.db import transaction
from django.utils import timezone

from apps.accounts.models import User
from apps.audit.models import committed
from apps.procurements.documents import Amendment, NewProcurement
from apps.procurements.journal import acting, record
from apps.procurements.mail import notify, people_in
from apps.procurements.models import Participant, Phase, PlanVersion, Procurement, Role, latest_plan
from apps.procurements.permissions import why_not_change_plan, why_not_start_procurement
from evidencepack.core.closed_text import NAMED_BENCHMARKS_ONLY, ProseRule
from evidencepack.core.errors import InputError, require
from evidencepack.core.placement import Section
from evidencepack.core.plan import Plan


@transaction.atomic
def start_procurement(user: User, *, details: NewProcurement) -> Participant:
    require(why_not_start_procurement(user))
    NAMED_BENCHMARKS_ONLY.check(Section.VERDICT, details)
    procurement = Procurement.objects.create(title=details.title, buyer=details.buyer, fictional=user.is_example)
    chair = Participant.objects.create(procurement=procurement, user=user, role=Role.CHAIR)
    record(chair, "procurement.started", f"started the procurement “{details.title}” for {details.buyer}")
    return chair


def write_plan(actor: Participant, *, plan: Plan, amendment: Amendment, rule: ProseRule) -> PlanVersion:
    with acting(actor, why_not_change_plan) as procurement:
        last = latest_plan(procurement)
        if last and last.plan == plan:
            return last
        rule.check(Section.WORKLOAD, plan)
        rule.check(Section.WORKLOAD, amendment)
        reason = reason_for(procurement, amendment)
        _move_deadline(procurement, plan.process.closes_at)
        version = PlanVersion.objects.create(
            procurement=procurement, number=last.number + 1 if last else 1, reason=reason, **committed(plan)
        )
        if reason:
            announce_amendment(procurement)
            record(
                actor, "plan.amended", f"amended the plan to version {version.number}: {reason}", plan=version.digest
            )
        else:
            record(actor, "plan.saved", f"saved version {version.number} of the plan", plan=version.digest)
        return version


def _move_deadline(procurement: Procurement, closes_at: datetime | None) -> None:
    if closes_at == procurement.closes_at:
        return
    if not procurement.is_sealed:
        raise InputError("The bids have been opened, so the deadline cannot change.", field="process.deadline")
    if closes_at and closes_at <= timezone.now():
        raise InputError("That time has passed. Choose a later one.", field="process.deadline")
    if procurement.phase == Phase.OPEN and not closes_at:
        raise InputError("Vendors have been given a deadline. Move it, but do not remove it.", field="process.deadline")
    procurement.closes_at = closes_at
    procurement.save(update_fields=["closes_at"])


def announce_amendment(procurement: Procurement) -> None:
    notify(people_in(procurement, Role.VENDOR), "an amendment", "The buyer has made an amendment.", page="plan")


def reason_for(procurement: Procurement, amendment: Amendment) -> str:
    """Changes are free during planning. After it, each is an amendment and must say why."""
    if procurement.phase == Phase.PLANNING:
        return ""
    if not amendment.reason:
        raise InputError("Planning is over, so this change is an amendment. Give the reason for it.", field="reason")
    return amendment.reason


def enter_phase(procurement: Procurement, phase: Phase) -> None:
    """For actions that hold the lock and have checked `why_not_enter`."""
    procurement.phase = phase
    if phase is Phase.OPEN:
        procurement.opened_at = timezone.now()
    if phase is Phase.EVALUATION:
        procurement.unsealed_at = timezone.now()
    if phase is Phase.DECIDED:
        procurement.decided_at = timezone.now()
    procurement.save()
