import re
from functools import partial

from apps.audit.models import committed
from apps.claims.models import ClaimRevision
from apps.clarifications.documents import Query, Reply
from apps.clarifications.models import Answer, Question
from apps.clarifications.permissions import why_not_answer, why_not_ask_about, why_not_ask_the_buyer
from apps.procurements.journal import acting, record
from apps.procurements.mail import notify, people_in
from apps.procurements.models import Participant, Role
from apps.vendors.models import Vendor, vendor_of
from evidencepack.core.errors import InputError

MOST_QUESTIONS_EACH = 200


def ask_the_buyer(actor: Participant, *, query: Query) -> Question:
    with acting(actor, why_not_ask_the_buyer) as procurement:
        vendor = actor.representative.vendor
        if procurement.questions.filter(vendor=vendor).count() >= MOST_QUESTIONS_EACH:
            raise InputError(f"A vendor can ask at most {MOST_QUESTIONS_EACH} questions.")
        question = procurement.questions.create(vendor=vendor, **committed(query))
        record(actor, "question.asked", "asked the buyer a question", question=question.digest)
        notify(people_in(procurement, Role.CHAIR), "a question", "A vendor has asked a question.", page="questions")
        return question


def ask_about_claim(actor: Participant, claim: ClaimRevision, *, query: Query) -> Question:
    with acting(actor, partial(why_not_ask_about, claim=claim)) as procurement:
        vendor = claim.candidate.vendor
        assert vendor, "why_not_ask_about checks this"
        question = procurement.questions.create(vendor=vendor, claim=claim, **committed(query))
        record(actor, "question.asked", f"asked {vendor} about a claim", question=question.digest)
        notify(_people_of(vendor), "a question", "The buyer has a question about one of your claims.", page="questions")
        return question


def answer_question(actor: Participant, question: Question, *, reply: Reply) -> None:
    """An answer about a claim is added to it, and never rewrites it."""
    with acting(actor, lambda _: why_not_answer(actor, Question.objects.get(id=question.id))) as procurement:
        if reply.general_question:
            _check_can_be_general(question, reply)
        answer = Answer.objects.create(question=question, **committed(reply))
        if question.claim_id:
            told, summary = people_in(procurement, Role.CHAIR), "answered a question about a claim"
        elif reply.general_question:
            told, summary = people_in(procurement, Role.VENDOR), "answered a question for all vendors"
        else:
            told, summary = _people_of(question.vendor), "answered a vendor's question privately"
        record(actor, "question.answered", summary, answer=answer.digest)
        notify(told, "an answer", "A question has been answered.", page="questions")


def _check_can_be_general(question: Question, reply: Reply) -> None:
    if question.claim_id:
        raise InputError("An answer about a claim goes to the buyer alone.", field="general_question")
    # Every vendor's name is looked for, so that a refusal does not tell the chair who asked.
    for vendor in question.procurement.vendors.all():
        for field, text in reply:
            if re.search(rf"(?<!\w){re.escape(vendor.name)}(?!\w)", text, re.IGNORECASE):
                raise InputError(f"All vendors will read this, so take out the name {vendor}.", field=field)


def _people_of(vendor: Vendor) -> list[Participant]:
    return [person for person in people_in(vendor.procurement, Role.VENDOR) if vendor_of(person) == vendor]
