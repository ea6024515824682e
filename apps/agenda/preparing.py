"""The chair's steps before the evaluation."""

from collections.abc import Iterator

from apps.agenda.step import Draft, Status
from apps.evaluations.permissions import why_not_upload_test_set
from apps.evaluations.queries import current_test_set
from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import why_not_change_plan
from apps.procurements.queries import buyers_people, current_plan
from apps.vendors.permissions import why_not_submit
from apps.vendors.queries import candidates, vendors
from apps.workflow.invitations import open_invitations
from apps.workflow.permissions import why_not_invite, why_not_open, why_not_start_evaluation
from apps.workflow.quick_start import why_not_start_quickly
from evidencepack.core.plan import Rules
from evidencepack.core.wording import count


def preparing(actor: Participant) -> Iterator[Draft]:
    has_vendors, is_planning = vendors(actor).exists(), actor.procurement.phase == Phase.PLANNING
    entered = candidates(actor).filter(vendor=None).count()
    yield from (step for step in _planning(actor, has_vendors, entered) if is_planning or step.is_done)
    if has_vendors:
        yield Draft(
            "Open submissions",
            "open",
            is_done=bool(actor.procurement.opened_at),
            refusal=why_not_open(actor),
            note="This locks the plan and shows it to vendors.",
            done_page="",
        )
    if has_vendors or entered or not is_planning:
        yield Draft(
            "Close submissions and start the evaluation" if has_vendors else "Start the evaluation",
            "start_evaluation",
            is_done=not actor.procurement.is_sealed,
            refusal=why_not_start_evaluation(actor),
            note="Bids stay sealed until then." if has_vendors else "This locks the plan.",
            done_page="",
        )
    else:
        note = "One file for each candidate. This starts the evaluation."
        yield Draft("Upload answer files", "quick_start", refusal=why_not_start_quickly(actor), note=note)


def _planning(actor: Participant, has_vendors: bool, entered: int) -> Iterator[Draft]:
    version, test_set = current_plan(actor), current_test_set(actor)
    yield Draft(
        "Describe the workload",
        "workload",
        is_done=bool(version),
        refusal=why_not_change_plan(actor),
        note="Intended use, what an error costs, and the five axes.",
        done_page="plan",
    )
    yield Draft(
        "Upload the held-out test set",
        "upload_test_set",
        is_done=bool(test_set),
        refusal=why_not_upload_test_set(actor),
        note=f"{count(test_set.item_count, 'item')}." if test_set else "Your own questions, with their answers.",
        done_page="test_set",
    )
    has_rules = bool(version and any(getattr(version.plan, name) != default for name, default in Rules()))
    yield Draft(
        "Set gates and criteria",
        "plan",
        is_done=has_rules,
        refusal=why_not_change_plan(actor) or (None if version else "Describe the workload first."),
        note="" if has_rules else "Without them, quality alone decides.",
        status=Status.OPTIONAL,
    )
    may_invite = not why_not_invite(actor)
    has_invited = has_vendors or len(buyers_people(actor)) > 1 or (may_invite and open_invitations(actor).exists())
    yield Draft(
        "Invite members, vendors and auditors",
        "people",
        is_done=has_invited,
        refusal=why_not_invite(actor),
        note="" if has_invited else "Skip this if you are comparing open-weight models on your own.",
        status=Status.OPTIONAL,
    )
    yield Draft(
        "Enter your own candidates",
        "candidates",
        is_done=bool(entered),
        refusal=why_not_submit(actor),
        note=f"{count(entered, 'candidate')}."
        if entered
        else "Models that you will ask live, or the tool in use today.",
        status=Status.OPTIONAL,
    )
