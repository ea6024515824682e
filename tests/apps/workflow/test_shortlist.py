import pytest

from apps.claims.actions import submit_claim
from tests.apps.clients import ApiClient, Browser, accepted, analysis_for, errors
from tests.support.claim_documents import HIDDEN, claim
from tests.support.procurements import PROVENANCE, Purchase, answer_rows, json_lines_file

pytestmark = pytest.mark.django_db

REASON = "Its 92.4% on Illuminate came from undisclosed hardware."


def place(purchase, candidate, shortlisted):
    body = {"shortlisted": shortlisted, "reason": REASON}
    return ApiClient(purchase.chair).put(f"candidates/{candidate.id}/shortlist/", body)


def answer(purchase, candidate):
    file = json_lines_file("answers.jsonl", answer_rows(87))
    return ApiClient(purchase.chair).post(f"candidates/{candidate.id}/answers/", {"provenance": PROVENANCE}, file)


@pytest.fixture
def sections_without_northlight():
    purchase = Purchase("submitted")
    hiding = claim({"conditions.hardware": HIDDEN})
    submit_claim(purchase.northlight, purchase.northlight_3, claim=hiding, corrects=purchase.northlight_claim)
    chair = Browser(purchase.advance_to("rated").chair)
    page = chair.open("shortlist_candidate", purchase.northlight_3.id).save({"shortlisted": "false", "reason": REASON})
    assert f"Left out {REASON}" in page.text
    accepted(answer(purchase, purchase.harbor_70b))
    assert [each["name"] for each in analysis_for(purchase.chair)["candidates"]] == ["Harbor 70B"]
    return chair.open("pack").sections


def test_the_reason_for_leaving_a_candidate_out_is_printed_only_in_section_9(sections_without_northlight):
    assert [name for name, text in sections_without_northlight.items() if REASON in text] == ["corroboration"]


def test_a_candidate_that_was_left_out_appears_only_in_sections_3_and_9(sections_without_northlight):
    naming = [name for name, text in sections_without_northlight.items() if "Northlight 3" in text]

    assert naming == ["candidates", "corroboration"]


def test_only_the_shortlisted_are_run_and_nobody_is_left_out_after_a_run():
    purchase = Purchase("closed")
    assert "every benchmark first" in errors(place(purchase, purchase.harbor_70b, False), 403)[""]

    accepted(place(purchase.advance_to("rated"), purchase.harbor_70b, False))
    assert "left off the shortlist" in errors(answer(purchase, purchase.harbor_70b), 403)[""]
    accepted(place(purchase, purchase.harbor_70b, True))
    accepted(answer(purchase, purchase.harbor_70b))
    assert "has been run" in errors(place(purchase, purchase.harbor_70b, False))["shortlisted"]
