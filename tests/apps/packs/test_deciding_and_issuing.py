import hashlib
import sys

import pytest

from apps.audit.queries import head
from apps.jobs.tasks import run_waiting_jobs
from apps.packs.models import IssuedPack
from tests.apps.clients import ApiClient, Browser, errors, nothing_stored, stored_files
from tests.support.procurements import Purchase, answer_rows

pytestmark = pytest.mark.django_db


def refusal(response):
    return errors(response, 403)[""]


def test_the_decision_says_what_it_is_waiting_for():
    purchase = Purchase("submitted")
    chair, decision = ApiClient(purchase.chair), {"award": str(purchase.harbor_70b.id)}
    assert "submissions are still open" in refusal(chair.post("decision/", decision))
    purchase.advance_to("closed")
    assert refusal(chair.post("decision/", decision)) == "Rate the fit of every benchmark first."
    purchase.advance_to("rated")
    assert refusal(chair.post("decision/", decision)) == "Evaluate at least one candidate first."
    purchase.upload_answers(purchase.harbor_70b, answer_rows(87))
    assert refusal(chair.post("decision/", decision)) == "Wait for the answers to be scored."
    run_waiting_jobs()
    assert refusal(chair.post("decision/", decision)) == "Write the committee's reasons first."
    chair.put("passages/verdict/", {"text": "It did well on our questions."})
    assert refusal(chair.post("pack/issue/")) == "Record the decision first."

    assert "Northlight 3 has not been evaluated" in Browser(purchase.chair).open("decide").text
    unmeasured = chair.post("decision/", {"award": str(purchase.northlight_3.id)})
    assert errors(unmeasured) == {"award": "Choose a candidate that has been evaluated."}
    assert chair.post("decision/", decision).status_code == 201


@pytest.mark.parametrize("body", [None, {"conditions": "A trial of three months."}])
def test_leaving_out_the_award_is_not_a_final_decision_to_make_none(body):
    purchase = Purchase("reasoned")
    assert "award" in Browser(purchase.chair).open("decide").submit(body).errors
    assert "award" in errors(ApiClient(purchase.chair).post("decision/", body))


@pytest.mark.parametrize(
    ("winner", "sentence", "departs"),
    [
        ("harbor_70b", "The award goes to Harbor 70B.", False),
        ("northlight_3", "The award goes to Northlight 3.", True),
        (None, "No award is made.", True),
    ],
)
def test_the_pack_says_when_the_decision_departs_from_the_recommendation(winner, sentence, departs):
    purchase = Purchase("reasoned")
    ApiClient(purchase.chair).post("decision/", {"award": winner and str(getattr(purchase, winner).id)})
    verdict = Browser(purchase.auditor).open("pack").tree.get_element_by_id("section-verdict").text_content()
    assert sentence in verdict
    assert ("departs from the recommendation" in verdict) is departs


def test_a_pack_that_is_being_signed_can_be_neither_issued_again_nor_changed():
    chair = ApiClient(Purchase("decided").chair)
    assert chair.post("pack/issue/").json()["fingerprint"] is None
    with nothing_stored():
        assert "has been issued" in refusal(chair.post("pack/issue/"))
        assert "has been issued" in refusal(chair.put("passages/limits/", {"text": "One more thing."}))


def test_a_failed_rendering_can_be_tried_again_and_then_the_pack_is_final(monkeypatch):
    purchase = Purchase("decided")
    chair, files = ApiClient(purchase.chair), stored_files()
    chair.post("pack/issue/")
    with monkeypatch.context() as broken_installation:
        broken_installation.setitem(sys.modules, "weasyprint", None)
        run_waiting_jobs()
    failed = chair.get("pack/issue/").json()
    assert (failed["fingerprint"], failed["signing"]["state"], stored_files()) == (None, "failed", files)
    assert failed["signing"]["error"] in Browser(purchase.chair).open("issued").text
    assert refusal(chair.get("pack/pdf/")) == "No pack has been issued yet."

    assert chair.post("pack/issue/").json()["number"] == 1
    run_waiting_jobs()

    last, pdf = head(purchase.procurement.id), chair.get("pack/pdf/").getvalue()
    assert (last.action, last.digests["pdf"]) == ("pack.signed", hashlib.sha256(pdf).hexdigest())
    assert set(last.digests.values()) == {each["fingerprint"] for each in chair.get("pack/editions/").json()["results"]}
    assert "has been issued" in refusal(chair.post("pack/issue/"))
    assert IssuedPack.objects.count() == 1
    document = chair.get("pack/").json()
    purchase.join("auditor", "A later auditor")
    assert (chair.get("pack/").json(), chair.get("pack/pdf/").getvalue()) == (document, pdf)
