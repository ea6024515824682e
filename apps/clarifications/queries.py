from collections import defaultdict
from datetime import datetime
from uuid import UUID

from pydantic import Field

from apps.clarifications.models import Question
from apps.clarifications.permissions import why_not_answer
from apps.fit.permissions import why_not_read_claims
from apps.procurements.models import Participant
from apps.vendors.models import vendor_of
from evidencepack.core.documents import Document


class Exchange(Document):
    """A question and its answer, as far as one person may see them."""

    id: UUID
    at: datetime
    question: str
    answer: str | None
    is_general: bool = Field(description="Whether every vendor can read it.")
    claim: UUID | None = Field(None, description="The claim that the buyer asked about.")
    vendor: str | None = Field(None, description="Hidden from other vendors, and from the buyer while bids are sealed.")
    awaits_you: bool = False


def _questions(actor: Participant) -> list[Question]:
    return list(actor.procurement.questions.select_related("answer", "vendor").order_by("created_at"))


def exchanges(actor: Participant) -> list[Exchange]:
    own, is_blind = vendor_of(actor), bool(why_not_read_claims(actor))
    found = []
    for question in _questions(actor):
        answer = getattr(question, "answer", None)
        general = answer.reply.general_question if answer else ""
        if _sees_in_full(actor, question, is_own=question.vendor == own, is_blind=is_blind):
            found.append(
                Exchange(
                    id=question.id,
                    at=question.created_at,
                    question=str(question),
                    answer=str(answer) if answer else None,
                    is_general=bool(general),
                    claim=question.claim_id,
                    vendor=None if actor.procurement.is_sealed and not own else str(question.vendor),
                    awaits_you=not why_not_answer(actor, question),
                )
            )
        elif answer and general:
            found.append(
                Exchange(id=answer.id, at=answer.created_at, question=general, answer=str(answer), is_general=True)
            )
    return found


def _sees_in_full(actor: Participant, question: Question, *, is_own: bool, is_blind: bool) -> bool:
    if actor.is_vendor:
        return is_own
    if actor.is_chair and not question.claim_id:
        return True
    # A question may quote a bid, so the others wait as they do for the claims.
    return not (actor.procurement.is_sealed or is_blind)


def question_for(actor: Participant, question_id: UUID) -> Question:
    if question_id not in {each.id for each in exchanges(actor)}:
        raise Question.DoesNotExist
    return actor.procurement.questions.get(id=question_id)


def exchanges_by_claim(actor: Participant) -> dict[UUID, list[Exchange]]:
    found = defaultdict(list)
    for exchange in exchanges(actor):
        if exchange.claim:
            found[exchange.claim].append(exchange)
    return found
