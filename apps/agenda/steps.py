"""Each role's task list."""

from collections.abc import Iterable, Iterator

from apps.agenda.bidding import bidding
from apps.agenda.deciding import deciding, reading
from apps.agenda.evaluating import evaluating
from apps.agenda.preparing import preparing
from apps.agenda.step import Draft, Status, Step
from apps.clarifications.queries import exchanges
from apps.monitoring.queries import open_alerts
from apps.packs.queries import debrief_ready
from apps.procurements.models import Participant, Phase
from evidencepack.core.wording import count


def task_list(actor: Participant) -> dict[str, list[Step]]:
    stages = {"Waiting for you": _messages(actor), **_stages(actor)}
    steps = {stage: [draft.step_for(actor) for draft in drafts] for stage, drafts in stages.items()}
    return {stage: found for stage, found in steps.items() if found}


def _stages(actor: Participant) -> dict[str, Iterable[Draft]]:
    if actor.is_vendor:
        return {"Your submission": bidding(actor)}
    if actor.is_chair:
        return {"Prepare": preparing(actor), "Evaluate": evaluating(actor), "Decide": deciding(actor)}
    if actor.is_on_committee:
        return {"Your part": [*evaluating(actor), *deciding(actor)], "The record": reading(actor)}
    return {"The record": reading(actor)}


def _messages(actor: Participant) -> Iterator[Draft]:
    if actor.procurement.opened_at and (unanswered := sum(each.awaits_you for each in exchanges(actor))):
        yield Draft(f"Answer {count(unanswered, 'question')}", "questions")
    if actor.is_vendor and debrief_ready(actor):
        yield Draft("Read your debrief", "debrief")
    if actor.is_chair and actor.procurement.phase == Phase.DECIDED:
        yield from (Draft("Look into a monitoring alert", "monitoring", note=alert) for alert in open_alerts(actor))


def waiting_for(actor: Participant) -> list[str]:
    if actor.must_declare:
        return ["Declare any interest in the bidders"]
    if actor.procurement.phase == Phase.CANCELLED:
        return []
    return [step.title for steps in task_list(actor).values() for step in steps if step.status is Status.TO_DO]
