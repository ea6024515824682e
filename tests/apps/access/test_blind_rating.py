"""Raters see no score and no colleague's rating until their own are in, and rating pages name no vendor."""

import pytest

from apps.claims.actions import submit_claim
from apps.fit.actions import rate_fit
from apps.vendors.actions import add_candidate
from evidencepack.core.candidates import Candidate
from tests.apps.access.stages import tender_at
from tests.apps.access.tender import CLAIM, CLARIFICATION, OFFER, RATINGS, RESPONSE_RATINGS, VALUE, sightings
from tests.apps.clients import ApiClient
from tests.support.claim_documents import claim, fit
from tests.support.routes import Caller, routes

pytestmark = pytest.mark.django_db

# The results give everyone the price and the declared facts, once there are any.
SUBMITTED = CLAIM | (OFFER - {"price", "data_location"})
SWAYING = SUBMITTED | RATINGS | RESPONSE_RATINGS | {"corroboration", "shortlist_reason", "comment"} | CLARIFICATION
RATING_ROUTES = [route for route in routes() if "/fit/" in route.pattern or "/benchmarks/" in route.pattern]


def seen_by(reader, tender, among=None):
    return sightings(Caller(reader.user).read(tender.ids, among=among))


@pytest.mark.parametrize(
    ("stage", "reader", "shown"),
    [
        ("rated", "early_rater", SUBMITTED | {"first_rating", "first_response_rating"}),
        ("rated, then cancelled", "member", set()),
        ("rated, then cancelled", "auditor", SUBMITTED),
        ("reasoned", "member", set()),
    ],
)
def test_claims_and_ratings_show_only_when_they_can_no_longer_sway(stage, reader, shown):
    tender = tender_at(stage)

    assert set(seen_by(getattr(tender, reader), tender)) & SWAYING == shown


def test_claims_stay_hidden_until_the_last_benchmark_is_rated():
    tender = tender_at("rated")
    [marked] = [each for each in tender.benchmarks if each.id in tender.ids["benchmark_id"]]
    rate_fit(tender.member, marked, fit=fit())

    assert set(seen_by(tender.member, tender)) & SWAYING == {"first_rating"}


@pytest.mark.parametrize("reader", ["member", "chair"])
def test_rating_pages_name_no_vendor_and_no_score_before_or_after_rating(reader):
    tender = tender_at("agreed")

    assert set(seen_by(getattr(tender, reader), tender, RATING_ROUTES)) <= RATINGS | {
        *("title", "plan", "member", "benchmark", "scoring_rule", "sample", "item")
    }


@pytest.mark.parametrize(
    ("field", "text", "secret"),
    [
        ("tested.task", "Questions, as run on Harbor 70B", "harbor"),
        ("tested.task", "Questions (we scored 61.37%)", "61.37"),
        ("tested.version", "2.1, HARBOR's fork", "harbor"),
        ("metric.name", "Accuracy of harbor-70b-2", "harbor"),
        ("metric.scoring_rule", "One point each. Harbor reached 61.37.", "61.37"),
        ("metric.scoring_rule", "One point each, as on our other task, where we scored 88.7%.", "88.7"),
        ("metric.scoring_rule", "One point each, as for Lantern Mini.", "lantern"),
    ],
)
def test_what_a_vendor_writes_about_a_benchmark_does_not_unmask_it(field, text, secret):
    tender = tender_at("submitted")
    add_candidate(tender.harbor, system=Candidate(name="Lantern Mini", model="lm-1"))
    changes = {"tested.split": "dev", "metric.value": 61.37, "tested.benchmark": "Sumbench", field: text}
    tender.ids["benchmark_id"] = [submit_claim(tender.harbor, tender.harbor_70b, claim=claim(changes)).benchmark_id]
    replies = Caller(tender.advance_to("closed").member.user).read(tender.ids, among=RATING_ROUTES)

    assert any("Sumbench" in reply.body for reply in replies)
    assert [str(reply) for reply in replies if secret in reply.body.lower()] == []


@pytest.mark.parametrize(
    "changes",
    [
        {"name": f"Northlight 3 ({VALUE}% on Sumbench)"},
        {"model": f"nl-3, which scores {VALUE}% on Sumbench"},
        {"surroundings": f"Retrieval, which lifts it to {VALUE}% on Sumbench."},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_a_vendor_cannot_show_raters_its_score_by_describing_its_candidate(changes):
    tender = tender_at("opened")
    system = {"name": "Northlight 3", "model": "nl-3"}
    offered = add_candidate(tender.northlight, system=Candidate(**system))
    submit_claim(tender.northlight, offered, claim=claim({"tested.benchmark": "Sumbench", "metric.value": VALUE}))
    # Refusing the description and withholding the score are both right.
    assert ApiClient(tender.northlight).put(f"candidates/{offered.id}/", system | changes).status_code in (200, 400)
    tender.close()

    assert seen_by(tender.member, tender).get("value") is None


def test_a_name_that_carried_a_score_stays_hidden_after_it_is_changed():
    tender = tender_at("opened")
    vendor, system = ApiClient(tender.northlight), {"name": "Northlight 3", "model": "nl-3"}
    offered = add_candidate(tender.northlight, system=Candidate(name=f"NL ({VALUE}% on Sumbench)", model="nl-3"))
    assert vendor.put(f"candidates/{offered.id}/", system).status_code == 200
    submit_claim(tender.northlight, offered, claim=claim({"tested.benchmark": "Sumbench", "metric.value": VALUE}))
    tender.close()

    assert seen_by(tender.member, tender).get("value") is None


def test_a_chair_who_has_not_rated_cannot_find_a_score_by_seeing_which_guess_is_withheld():
    tender = tender_at("closed")
    for name, guess in {"First": VALUE, "Second": 41.263}.items():
        add_candidate(tender.chair, system=Candidate(name=name, model="open", surroundings=f"It gets {guess}%."))
    pack = Caller(tender.chair.user).api("GET", f"{tender.api}pack/").text

    assert (str(VALUE) in pack) == ("41.263" in pack)
