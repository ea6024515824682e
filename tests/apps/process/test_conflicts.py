"""Declarations of interest, and recusal."""

import pytest

from apps.fit.queries import benchmark_ratings
from apps.procurements.conflicts import declare
from apps.workflow.actions import start_evaluation
from evidencepack.core.errors import NotAllowedError
from evidencepack.core.procedure import Declaration
from tests.apps.clients import ApiClient, Browser, accepted, errors
from tests.support.claim_documents import fit
from tests.support.procurements import Purchase

pytestmark = pytest.mark.django_db

PATHS = ("", "candidates/", "claims/", "benchmarks/", "results/", "pack/", "audit/", "questions/", "approval/")
PAGES = ("overview", "candidates", "fit", "results", "pack", "audit", "questions")


def recuse(purchase):
    accepted(ApiClient(purchase.chair).post(f"people/{purchase.member.id}/recuse/", {"reason": "Advises Harbor."}))


def printed(purchase):
    return Browser(purchase.auditor).open("pack").sections["process"]


@pytest.mark.parametrize("who", ["chair", "member"])
def test_the_committee_sees_only_the_bidders_names_until_it_has_declared(who):
    purchase = Purchase("submitted")
    person = getattr(purchase, who)
    api, browser = ApiClient(person), Browser(person)
    assert api.get("declaration/").status_code == api.post("declaration/", {"interest": "none"}).status_code == 403
    start_evaluation(purchase.chair)

    assert all("Declare whether" in errors(api.get(path), 403)[""] for path in PATHS)
    rating = api.post(f"benchmarks/{purchase.harbor_claim.benchmark_id}/rating/", fit().as_json())
    assert "Declare whether" in errors(rating, 403)[""]
    assert all(browser.open(page).address.endswith("/declare/") for page in PAGES)
    assert accepted(api.get("declaration/")) == {"bidders": ["Harbor", "Northlight"]}
    page = browser.open("declare")
    assert "Harbor 70B" not in page.text
    assert "details" in page.submit({"interest": "declared"}).errors

    page.save({"interest": "declared", "details": "I once worked at Harbor."})
    accepted(api.get("benchmarks/"))
    assert "Declared an interest: I once worked at Harbor." in printed(purchase)


def test_a_later_declaration_does_not_erase_an_interest_from_the_pack():
    purchase = Purchase("closed")
    member = ApiClient(purchase.member)
    accepted(member.post("declaration/", {"interest": "declared", "details": "I hold Harbor shares."}))
    assert "interest" in errors(member.post("declaration/", {"interest": "none"}))
    accepted(member.post("declaration/", {"interest": "declared", "details": "A cousin works at Northlight."}))
    text = printed(purchase)
    assert "I hold Harbor shares." in text
    assert "A cousin works at Northlight." in text


def test_a_recused_member_loses_access_and_their_ratings_stay_on_record_without_counting():
    purchase = Purchase("rated")
    api, browser = ApiClient(purchase.member), Browser(purchase.member)
    recuse(purchase)

    assert all("recused" in errors(api.get(path), 403)[""] for path in (*PATHS, "declaration/"))
    assert {browser.open(page).status for page in (*PAGES, "declare")} == {403}
    assert accepted(api.get("/api/procurements/")) == []
    (ratings,) = benchmark_ratings(purchase.chair)
    assert [[str(each.rater) for each in given] for given in (ratings.first, ratings.set_aside)] == [
        ["The chair"],
        ["The member"],
    ]
    assert "Recused by the chair: Advises Harbor." in printed(purchase)


def test_a_declaration_already_on_its_way_cannot_undo_a_recusal():
    purchase = Purchase("closed")
    recuse(purchase)
    assert purchase.member.recused_at is None, "The request was let in before the recusal"
    with pytest.raises(NotAllowedError, match="recused"):
        declare(purchase.member, declaration=Declaration(interest="none"))


def test_the_only_chair_cannot_step_back_until_there_is_another():
    purchase = Purchase("closed")
    chair, conflict = ApiClient(purchase.chair), {"interest": "conflict", "details": "My sister founded Harbor."}
    assert "only chair" in errors(chair.post("declaration/", conflict))["interest"]
    purchase.join("chair", "The second chair")
    accepted(chair.post("declaration/", conflict))
    assert chair.get("").status_code == 403


def test_the_chair_cannot_recuse_a_member_once_the_pack_waits_for_approval():
    purchase = Purchase("decided")
    refused = ApiClient(purchase.chair).post(f"people/{purchase.member.id}/recuse/", {"reason": "Dissents."})
    assert "decision has been recorded" in errors(refused, 403)[""]
