from apps.claims.models import ClaimRevision
from apps.clarifications.models import Question
from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import chair_during, only_during
from apps.vendors.models import vendor_of
from apps.vendors.permissions import why_not_submit


def why_not_ask_the_buyer(actor: Participant) -> str | None:
    return why_not_submit(actor) if actor.is_vendor else "Only vendors put questions to the buyer."


def why_not_ask_about(actor: Participant, claim: ClaimRevision) -> str | None:
    if refusal := chair_during(actor, "question a vendor", Phase.EVALUATION):
        return refusal
    return None if claim.candidate.vendor_id else "The chair entered this claim, so there is no vendor to ask."


def why_not_answer(actor: Participant, question: Question) -> str | None:
    if not question.claim_id:
        refusal = chair_during(actor, "answer vendors", Phase.OPEN, Phase.EVALUATION)
    elif vendor_of(actor) != question.vendor:
        refusal = "Only the vendor can answer this."
    else:
        refusal = only_during(actor, "answer", Phase.EVALUATION)
    return refusal or ("This has been answered." if hasattr(question, "answer") else None)
