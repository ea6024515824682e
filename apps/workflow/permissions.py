from apps.evaluations.basis import latest_test_sets
from apps.evaluations.models import MAIN
from apps.procurements.models import Participant, Phase, Role
from apps.procurements.permissions import UNDER_WAY, chair_during, only_during, why_not_enter
from apps.vendors.queries import unsealed_candidates


def why_not_invite(actor: Participant) -> str | None:
    if actor.is_vendor:
        return only_during(actor, "invite colleagues", *UNDER_WAY)
    return chair_during(actor, "invite people", *UNDER_WAY, Phase.DECIDED)


def why_not_invite_as(actor: Participant, role: Role) -> str | None:
    if refusal := why_not_invite(actor):
        return refusal
    if actor.is_vendor:
        return None if role is Role.VENDOR else "A vendor can invite only its own colleagues."
    if role is Role.VENDOR:
        return only_during(actor, "invite a vendor", Phase.PLANNING, Phase.OPEN)
    return None if role is Role.AUDITOR else only_during(actor, "add to the committee", *UNDER_WAY)


def why_plan_is_not_ready(actor: Participant) -> str | None:
    if not actor.procurement.plan_versions.exists():
        return "Describe the workload first."
    return None if MAIN in latest_test_sets(actor.procurement) else "Upload the test set first."


def why_not_open(actor: Participant) -> str | None:
    if refusal := why_not_enter(actor, Phase.OPEN, "open submissions") or why_plan_is_not_ready(actor):
        return refusal
    return None if actor.procurement.vendors.exists() else "Invite at least one vendor first."


def why_not_start_evaluation(actor: Participant) -> str | None:
    procurement = actor.procurement
    if refusal := why_not_enter(actor, Phase.EVALUATION, "start the evaluation") or why_plan_is_not_ready(actor):
        return refusal
    # Once submissions are open nothing more is checked: refusing would tell the chair that nobody has bid.
    if procurement.phase == Phase.OPEN:
        is_early = procurement.closes_at and not procurement.is_past_deadline
        return "Bids cannot be opened before the deadline." if is_early else None
    if procurement.vendors.exists():
        return "Vendors have been invited, so open submissions first."
    return None if unsealed_candidates(procurement).exists() else "Enter at least one candidate first."
