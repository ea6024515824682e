"""Rating the vendors' written responses."""

from collections.abc import Callable
from uuid import UUID

from django.http import HttpResponseBase
from django.shortcuts import render

from apps.fit import responses
from apps.procurements.models import Participant
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, procurement_page
from evidencepack.core.errors import require
from evidencepack.core.offers import ResponseRating


@procurement_page
def overview(request: Request, actor: Participant) -> HttpResponseBase:
    rows = [
        {
            "response": each,
            "may_rate": not responses.why_not_rate_response(actor, each),
            "may_agree": not responses.why_not_agree_response(actor, each),
        }
        for each in responses.responses(actor)
    ]
    return render(request, "fit/responses.html", {"rows": rows})


@procurement_page
def rate(request: Request, actor: Participant, candidate_id: UUID, place: int) -> HttpResponseBase:
    response = responses.response_to(actor, candidate_id, place)
    require(responses.why_not_rate_response(actor, response))
    return _rating_page(request, response, responses.rate_response, title=f"Rate {response}", button="Submit my rating")


@procurement_page
def agree(request: Request, actor: Participant, candidate_id: UUID, place: int) -> HttpResponseBase:
    response = responses.response_to(actor, candidate_id, place)
    require(responses.why_not_agree_response(actor, response))
    words = {"title": f"Agree the rating of {response}", "button": "Record the agreed rating"}
    lead = "Once it is recorded, colleagues who have not rated this response no longer can."
    return _rating_page(request, response, responses.agree_response, lead=lead, **words)


def _rating_page(
    request: Request, response: responses.Response, action: Callable[..., object], **words: str
) -> HttpResponseBase:
    levels = [
        (standard.value, f"{standard.label}: {text}") for standard, text in response.criterion.descriptors.items()
    ]
    agreed = response.ratings.agreed
    form = Form(ResponseRating, agreed.content if agreed else None, options={"level": levels})

    def save(rating: ResponseRating) -> HttpResponseBase:
        action(request.actor, response, rating=rating)
        return done(request, "The rating has been recorded.", "responses")

    return form_page(request, form, save, "fit/rate_response.html", response=response, **words)
