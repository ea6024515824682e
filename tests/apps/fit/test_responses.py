"""Written responses are rated alone, then agreed, and only the agreed rating earns points."""

import pytest

from apps.vendors.actions import add_candidate
from evidencepack.core.candidates import Candidate
from tests.apps.clients import ApiClient, Browser, accepted, analysis_for, errors
from tests.apps.plans import QUALITY, SUPPORT, yearly
from tests.support.procurements import Purchase

pytestmark = pytest.mark.django_db

RESPONSE = "We answer within a day."


def responded(stage):
    purchase = Purchase("planned")
    purchase.save_plan(criteria=[QUALITY, SUPPORT])
    purchase.advance_to("submitted")
    accepted(respond(purchase.harbor, purchase.harbor_70b, RESPONSE))
    return purchase.advance_to(stage)


def respond(actor, candidate, text, **parts):
    return ApiClient(actor).put(f"candidates/{candidate.id}/offer/", {"responses": {"Support": text}} | parts)


def give(actor, candidate, step, level="good", reason="It names a time."):
    return ApiClient(actor).post(f"responses/{candidate.id}/0/{step}/", {"level": level, "reason": reason})


def harbors(actor):
    return accepted(ApiClient(actor).get("responses/"))[1]


def support_points(purchase):
    return analysis_for(purchase.chair)["standings"][1]["criteria"][1]["points"]


def test_a_response_is_rated_alone_then_agreed_and_the_results_follow():
    purchase = responded("scored")
    chair, harbor = Browser(purchase.chair), purchase.harbor_70b
    form = Browser(purchase.member).open("rate_response", harbor.id, 0)
    assert RESPONSE in form.text
    assert SUPPORT["excellent"] in form.text
    form.save({"level": "excellent", "reason": "A day is quick."})

    assert harbors(purchase.chair)["first_ratings"] == []
    assert "own rating first" in errors(give(purchase.chair, harbor, "agreed"), 403)[""]
    first = accepted(give(purchase.chair, harbor, "rating", "adequate"))["first_ratings"]
    assert [(each["rater"], each["level"]) for each in first] == [
        ("The member", "excellent"),
        ("The chair", "adequate"),
    ]
    assert "stay as they were" in errors(give(purchase.member, harbor, "rating"), 403)[""]
    assert harbors(purchase.auditor)["first_ratings"] == []
    assert support_points(purchase) is None

    chair.open("agree_response", harbor.id, 0).save({"level": "good", "reason": "It names a day."})
    assert support_points(purchase) == pytest.approx(200 / 3)
    accepted(give(purchase.chair, harbor, "agreed", "poor", "The contract takes it back."))
    assert support_points(purchase) == 0
    assert harbors(purchase.auditor)["first_ratings"] == first
    printed = Browser(purchase.auditor).open("pack").sections["candidates"]
    assert f"{RESPONSE} Rated poor: The contract takes it back." in printed


def test_a_member_who_was_too_late_cannot_rate_and_is_told_what_was_agreed():
    purchase = responded("rated")
    for step in ("rating", "agreed"):
        accepted(give(purchase.chair, purchase.harbor_70b, step))

    assert "already agreed" in errors(give(purchase.member, purchase.harbor_70b, "rating"), 403)[""]
    assert f"{RESPONSE} Rated good" in Browser(purchase.member).open("pack").sections["candidates"]
    assert harbors(purchase.member)["first_ratings"] == []


def test_responses_wait_for_the_fit_ratings():
    purchase = responded("closed")

    assert harbors(purchase.member)["text"] is None
    assert "every benchmark first" in errors(give(purchase.member, purchase.harbor_70b, "rating"), 403)[""]


def test_a_response_cannot_be_reworded_under_its_rating():
    purchase = responded("rated")
    own = add_candidate(purchase.chair, system=Candidate(name="Open 8B", model="open-8b"))
    accepted(respond(purchase.chair, own, "None."))
    accepted(respond(purchase.chair, own, "Within an hour."))
    accepted(give(purchase.member, own, "rating", "excellent"))

    assert "has been rated" in errors(respond(purchase.chair, own, "None."))["responses.Support"]
    accepted(respond(purchase.chair, own, "Within an hour.", prices=yearly(0)))
