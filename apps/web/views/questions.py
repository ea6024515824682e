from uuid import UUID

from django.http import HttpResponseBase
from django.shortcuts import render

from apps.clarifications import actions
from apps.clarifications.documents import Query, Reply
from apps.clarifications.permissions import why_not_answer, why_not_ask_about, why_not_ask_the_buyer
from apps.clarifications.queries import exchanges, question_for
from apps.fit.queries import readable_claims
from apps.procurements.models import Participant
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, procurement_page
from evidencepack.core.errors import require


@procurement_page
def overview(request: Request, actor: Participant) -> HttpResponseBase:
    context = {"exchanges": exchanges(actor)[::-1], "may_ask": not why_not_ask_the_buyer(actor)}
    return render(request, "questions/questions.html", context)


@procurement_page
def ask(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_ask_the_buyer(actor))

    def save(query: Query) -> HttpResponseBase:
        actions.ask_the_buyer(actor, query=query)
        return done(request, "Your question has been sent.", "questions")

    lead = "The chair reads it without your name, and may answer it for all vendors. Say nothing of your bid."
    return form_page(request, Form(Query), save, title="Ask the buyer", lead=lead, button="Send")


@procurement_page
def ask_about(request: Request, actor: Participant, claim_id: UUID) -> HttpResponseBase:
    claim = readable_claims(actor).get(id=claim_id)
    require(why_not_ask_about(actor, claim))

    def save(query: Query) -> HttpResponseBase:
        actions.ask_about_claim(actor, claim, query=query)
        return done(request, "Your question has been sent.", "questions")

    lead = "The answer is printed with the claim. It does not change the claim or its strength."
    title = f"Ask {claim.candidate.vendor} about its claim on {claim.claim.tested.benchmark}"
    return form_page(request, Form(Query), save, title=title, lead=lead, button="Send")


@procurement_page
def answer(request: Request, actor: Participant, question_id: UUID) -> HttpResponseBase:
    question = question_for(actor, question_id)
    require(why_not_answer(actor, question))

    def save(reply: Reply) -> HttpResponseBase:
        actions.answer_question(actor, question, reply=reply)
        return done(request, "Your answer has been sent.", "questions")

    form = (
        Form(Reply, without=["general_question"])
        if question.claim_id
        else Form(Reply, {"general_question": str(question)})
    )
    return form_page(request, form, save, title="Answer the question", lead=str(question), button="Send")
