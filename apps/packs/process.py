"""Gathers section 11, the record of the process."""

from apps.deliberation.queries import sign_offs
from apps.packs.keys import signing_keys
from apps.procurements.conflicts import declarations
from apps.procurements.models import Participant, Role, latest_plan
from apps.procurements.queries import audit_trail, buyers_people
from apps.workflow.amendments import amendments
from evidencepack.core.pack.process import Bidding, Issue, Milestone, Person, PrintedSignOff, Process
from evidencepack.core.procedure import Procedure

_MILESTONES = (
    "procurement.started",
    "phase.",
    "benchmark.merged",
    "benchmark.split",
    "fit.agreed",
    "candidate.withdrawn",
    "run.set_aside",
    "run.cancelled",
    "decision.",
)


def process_record(actor: Participant, issue: Issue | None, fingerprint: str) -> Process:
    procurement, people, declared = actor.procurement, buyers_people(actor), declarations(actor)
    version = latest_plan(procurement)
    rules = version.plan.process if version else Procedure()
    committee = [person for person in people if person.is_on_committee and not person.recused_at]
    bidding = Bidding(
        deadline=rules.deadline_in_words,
        opening_fingerprint=procurement.opening_fingerprint,
        questions=0 if procurement.is_sealed else procurement.questions.count(),
    )
    return Process(
        people=[
            Person(
                name=str(person),
                role=Role(person.role).label,
                declaration=declared[person.id].declaration if person.id in declared else None,
            )
            for person in people
        ],
        milestones=[
            Milestone(reached_on=event.at.date(), sentence=f"{event.who} {event.summary.rstrip('.')}.")
            for event in audit_trail(actor)
            if event.action.startswith(_MILESTONES)
        ],
        bidding=bidding if procurement.opened_at else None,
        changes=amendments(actor),
        sign_offs=[
            PrintedSignOff(
                person_id=str(each.author_id),
                name=str(each.author),
                at=each.created_at,
                stance=each.sign_off.stance,
                reason=each.sign_off.reason,
                is_current=each.sign_off.fingerprint == fingerprint,
            )
            for each in sign_offs(actor)
        ],
        approvals_needed=rules.approvals_needed(len(committee)),
        substance_fingerprint=fingerprint,
        issue=issue,
        certificate_fingerprint=signing_keys().fingerprint,
    )
