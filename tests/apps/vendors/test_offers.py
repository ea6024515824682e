"""Prices, declared facts and written responses, and the recommendation that they lead to."""

import pytest

from apps.vendors.actions import add_candidate
from apps.workflow.actions import start_evaluation
from evidencepack.core.candidates import Candidate
from tests.apps.clients import ApiClient, Browser, accepted, analysis_for, errors, nothing_stored
from tests.apps.plans import APPROVED, FITS, PRICE, QUALITY, SUPPORT, VOLUME, yearly
from tests.support.procurements import Purchase, answer_rows

pytestmark = pytest.mark.django_db


def bidding(**plan):
    purchase = Purchase("planned")
    purchase.save_plan(volume=VOLUME, **plan)
    return purchase.advance_to("submitted")


def offer(actor, candidate, **parts):
    return ApiClient(actor).put(f"candidates/{candidate.id}/offer/", parts)


def alone(rows, scorer, names, **plan):
    """One engineer's comparison, with no vendors."""
    purchase = Purchase()
    purchase.upload_test_set(rows, scoring={"scorer": scorer})
    purchase.save_plan(**plan)
    candidates = [add_candidate(purchase.chair, system=Candidate(name=name, model="open")) for name in names]
    start_evaluation(purchase.chair)
    return purchase, candidates


def test_the_page_saves_what_the_api_reads_and_tells_nothing_from_zero_and_no():
    purchase = bidding(gates=[APPROVED], criteria=[QUALITY, SUPPORT])
    vendor = Browser(purchase.harbor)
    prices = {"prices.one_off": "0", "prices.yearly": "40000", "prices.per_task": "0"}
    typed = prices | {"requirement_0": "false", "response_0": "In a day."}
    vendor.open("offer", purchase.harbor_70b.id).save(typed)
    # Saved again as it is shown, with one more answer.
    vendor.open("offer", purchase.harbor_70b.id).save({"facts.memory": "40.5"})
    saved = accepted(ApiClient(purchase.harbor).get("candidates/"))[0]["offer"]

    assert [saved["prices"][name] for name in ("one_off", "yearly", "per_million_input")] == [0, 40_000, None]
    assert (saved["facts"]["memory"], saved["facts"]["energy"]) == (40.5, None)
    assert (saved["requirements"], saved["responses"]) == ({"Approved": False}, {"Support": "In a day."})


@pytest.mark.parametrize(
    ("parts", "field"),
    [
        ({"prices": {"yearly": -1}}, "prices.yearly"),
        ({"requirements": {"Certified": True}}, "requirements.Certified"),
        ({"responses": {"Quality": "Very good."}}, "responses.Quality"),
        ({"facts": {"data_location": "The EU, where it scores 88.7% on Illuminate"}}, "facts.data_location"),
    ],
)
def test_a_faulty_offer_is_refused_by_its_field(parts, field):
    purchase = bidding(gates=[APPROVED], criteria=[QUALITY, SUPPORT])
    api = ApiClient(purchase.harbor)

    with nothing_stored():
        assert list(errors(api.put(f"candidates/{purchase.harbor_70b.id}/offer/", parts))) == [field]


def test_the_latest_offer_meets_or_fails_gates_and_silence_shows_nothing():
    purchase = bidding(gates=[FITS, APPROVED])
    accepted(offer(purchase.northlight, purchase.northlight_3, facts={"memory": 80}, requirements={"Approved": True}))
    accepted(offer(purchase.northlight, purchase.northlight_3, facts={"memory": 48}))
    accepted(offer(purchase.harbor, purchase.harbor_70b, facts={"memory": 49}, requirements={"Approved": True}))
    analysis = analysis_for(purchase.advance_to("scored").chair)

    statuses = [[gate["status"] for gate in each["gates"]] for each in analysis["standings"]]
    assert statuses == [["met", "not_shown"], ["failed", "met"]]
    assert analysis["recommendation"]["outcome"] == "not_enough_evidence"


def test_equal_quality_at_half_the_price_is_recommended_and_results_follow_each_offer():
    purchase, (dear, cheap) = alone(None, "number", ["Dear", "Cheap"], criteria=[QUALITY, PRICE], volume=VOLUME)
    for candidate in (dear, cheap):
        purchase.upload_answers(candidate, answer_rows(85))
    accepted(offer(purchase.chair, cheap, prices=yearly(50_000)))
    unknown = analysis_for(purchase.chair)

    assert unknown["standings"][0]["cost"]["yearly_price"] is None
    assert unknown["recommendation"]["outcome"] == "not_enough_evidence"

    accepted(offer(purchase.chair, dear, prices=yearly(100_000)))
    analysis = analysis_for(purchase.chair)
    points = [(60 * 85 + 30 * price_points) / 90 for price_points in (20, 70)]
    assert [each["points"] for each in analysis["standings"]] == pytest.approx(points)
    assert analysis["recommendation"]["candidate"] == str(cheap.id)
    verdict = Browser(purchase.chair).open("pack").sections["verdict"]
    assert analysis["recommendation"]["headline"] in verdict
    assert "price" in " ".join(analysis["recommendation"]["reasons"]).lower()


@pytest.mark.parametrize("costly_class", ["fracture", ""], ids=["a costly class is named", "the default plan"])
def test_at_2_percent_prevalence_always_saying_normal_is_not_recommended(costly_class):
    key = ["fracture" if n % 50 == 0 else "normal" for n in range(1_000)]
    rows = [{"id": f"c{n}", "input": f"Case {n}", "target": label} for n, label in enumerate(key)]
    purchase, (idle, careful) = alone(rows, "label", ["Idle", "Careful"], costly_class={"label": costly_class})
    said = {idle: ["normal"] * 1_000, careful: ["fracture" if n % 10 == 0 else "normal" for n in range(1_000)]}
    for candidate, outputs in said.items():
        purchase.upload_answers(candidate, [{"id": f"c{n}", "output": each} for n, each in enumerate(outputs)])
    analysis = analysis_for(purchase.chair)
    recommendation = analysis["recommendation"]

    assert [each["score"] for each in analysis["candidates"]] == pytest.approx([0.98, 0.92])
    assert str(idle.id) not in (recommendation["candidate"], recommendation["tie_break"])
    verdict = Browser(purchase.chair).open("pack").sections["verdict"]
    assert any("Idle" in reason and "normal" in reason and reason in verdict for reason in recommendation["reasons"])


def test_results_come_back_after_a_namesake_changes_how_a_candidate_is_called():
    purchase = Purchase("scored")
    accepted(ApiClient(purchase.chair).post("candidates/", {"name": "Harbor 70B", "model": "open"}))

    assert analysis_for(purchase.chair)["candidates"][1]["name"] == "Harbor 70B (Harbor)"
