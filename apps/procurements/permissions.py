"""Each permission returns its reason for refusing, or None."""

from apps.accounts.models import User
from apps.procurements.models import TRANSITIONS, Participant, Phase

_WHERE_THINGS_STAND = {
    Phase.PLANNING: "the procurement is still being planned",
    Phase.OPEN: "submissions are still open",
    Phase.EVALUATION: "the evaluation has started",
    Phase.DECIDED: "the decision has been recorded",
    Phase.CANCELLED: "the procurement was cancelled",
}

UNDER_WAY = (Phase.PLANNING, Phase.OPEN, Phase.EVALUATION)


def chair_only(actor: Participant, deed: str) -> str | None:
    return None if actor.is_chair else f"Only the chair can {deed}."


def committee_only(actor: Participant, deed: str) -> str | None:
    return None if actor.is_on_committee else f"Only the committee can {deed}."


def only_during(actor: Participant, deed: str, *phases: Phase) -> str | None:
    phase = Phase(actor.procurement.phase)
    return None if phase in phases else f"You cannot {deed} now: {_WHERE_THINGS_STAND[phase]}."


def chair_during(actor: Participant, deed: str, *phases: Phase) -> str | None:
    return chair_only(actor, deed) or only_during(actor, deed, *phases)


def why_not_start_procurement(user: User) -> str | None:
    if user.may_start_procurements:
        return None
    return "Only people who have been made a chair on this installation can start a procurement."


def why_not_read_record(actor: Participant) -> str | None:
    return "Vendors do not see the committee's work." if actor.is_vendor else None


def why_not_read_plan(actor: Participant) -> str | None:
    if actor.is_vendor and not actor.procurement.opened_at:
        return "The plan is published to vendors when submissions open."
    return None


def why_not_change_plan(actor: Participant) -> str | None:
    return chair_during(actor, "change the plan", *UNDER_WAY)


def why_not_enter(actor: Participant, phase: Phase, deed: str) -> str | None:
    return chair_during(actor, deed, *(start for start, ends in TRANSITIONS.items() if phase in ends))


def why_not_cancel(actor: Participant) -> str | None:
    return why_not_enter(actor, Phase.CANCELLED, "cancel the procurement")
