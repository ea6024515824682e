"""Conflicts of interest: declared once the bidders are known, and before any evidence is seen."""

from uuid import UUID

from django.utils import timezone

from apps.audit.models import committed
from apps.procurements.documents import Reason
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant, Phase, RecordedDeclaration, Role
from apps.procurements.permissions import chair_during, committee_only, why_not_read_record
from apps.procurements.refresh import refresh_results
from evidencepack.core.closed_text import NAMED_BENCHMARKS_ONLY
from evidencepack.core.documents import PROSE_LIMIT
from evidencepack.core.errors import InputError, require
from evidencepack.core.placement import Section
from evidencepack.core.procedure import Declaration, Interest


def why_not_declare(actor: Participant) -> str | None:
    if refusal := committee_only(actor, "declare an interest"):
        return refusal
    return None if actor.procurement.bidders_are_known else "Interests are declared once vendors' bids are unsealed."


def why_not_recuse(actor: Participant) -> str | None:
    return chair_during(actor, "recuse a member", Phase.EVALUATION)


def declarations(actor: Participant) -> dict[UUID, RecordedDeclaration]:
    """Each participant's latest."""
    require(why_not_read_record(actor))
    found = RecordedDeclaration.objects.filter(participant__procurement=actor.procurement).order_by("created_at")
    return {each.participant_id: each for each in found}


def declare(actor: Participant, *, declaration: Declaration) -> None:
    with acting(actor, why_not_declare):
        _store(actor, declaration)
        summaries = {
            Interest.NONE: "declared no interest in any bidder",
            Interest.DECLARED: "declared an interest, and stayed",
            Interest.CONFLICT: "declared a conflict of interest, and stepped back",
        }
        record(actor, "interest.declared", summaries[declaration.interest], declaration=_latest(actor).digest)


def recuse(actor: Participant, participant_id: UUID, *, reason: Reason) -> None:
    with acting(actor, why_not_recuse) as procurement:
        member = procurement.participants.get(id=participant_id, role=Role.MEMBER, recused_at=None)
        details = f"Recused by the chair: {reason.reason}"[:PROSE_LIMIT]
        _store(member, Declaration(interest=Interest.CONFLICT, details=details))
        record(
            actor, "interest.recused", "recused a member for a conflict of interest", declaration=_latest(member).digest
        )


def _latest(person: Participant) -> RecordedDeclaration:
    return person.declarations.latest("created_at")


def _store(person: Participant, declaration: Declaration) -> None:
    NAMED_BENCHMARKS_ONLY.check(Section.PROCESS, declaration)
    declaration = _with_earlier_interest(person, declaration)
    if declaration.interest is Interest.CONFLICT:
        others = person.procurement.participants.filter(role=Role.CHAIR, recused_at=None).exclude(id=person.id)
        if not others.exists():
            message = "You are the only chair. Declare the interest for now, invite another chair, and then step back."
            raise InputError(message, field="interest")
        person.recused_at = timezone.now()
        refresh_results(person.procurement)
    person.has_declared = True
    person.save(update_fields=["has_declared", "recused_at"])
    person.declarations.create(**committed(declaration))


def _with_earlier_interest(person: Participant, declaration: Declaration) -> Declaration:
    """The pack prints the latest declaration, which must not erase an interest."""
    last = person.declarations.order_by("created_at").last()
    if not last or last.declaration.interest is Interest.NONE:
        return declaration
    if declaration.interest is Interest.NONE:
        raise InputError(
            "You have declared an interest, and it stays on record. Say what has changed.", field="interest"
        )
    if last.declaration.details in declaration.details:
        return declaration
    details = f"{declaration.details} Declared earlier: {last.declaration.details}"[:PROSE_LIMIT]
    return Declaration(interest=declaration.interest, details=details)
