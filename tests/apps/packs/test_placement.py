import csv
import random
import re

import pytest

from apps.claims.actions import submit_claim
from apps.fit.actions import rate_fit
from apps.packs.approvals import approve
from apps.packs.queries import passages
from apps.procurements.models import Phase, Procurement
from apps.vendors.actions import add_candidate
from evidencepack.core.candidates import Candidate
from evidencepack.core.placement import Section
from tests.apps.clients import ApiClient, Browser, errors, nothing_stored
from tests.support.claim_documents import claim, fit
from tests.support.environment import CASES, cases
from tests.support.procurements import WORKLOAD, Purchase

pytestmark = pytest.mark.django_db

CLOSED = [section for section in Section if section not in (Section.FIT, Section.CORROBORATION)]
DIGEST = re.compile(r"[0-9a-f]{8,}")
LOCAL = "Harbor 70B did best on our questions."
LEAK = "Northlight 3 scored 92.4% on Illuminate."
LANTERN = {"tested.benchmark": "Lantern", "metric.value": 61.5}


def text_of(purchase, section):
    revision = passages(purchase.chair).get(section)
    return revision.passage.text if revision else None


def printed(purchase, section):
    page = Browser(purchase.auditor).open("pack")
    return " ".join(page.tree.get_element_by_id(f"section-{section}").text_content().split())


def correct_northlights_claim(purchase, changes):
    submit_claim(purchase.northlight, purchase.northlight_3, claim=claim(changes), corrects=purchase.northlight_claim)


def a_late_claim_arrives(purchase):
    """The chair enters an open-weight model during the evaluation, and rates its benchmark."""
    candidate = add_candidate(purchase.chair, system=Candidate(name="Open 8B", model="open-8b"))
    revision = submit_claim(purchase.chair, candidate, claim=claim(LANTERN))
    rate_fit(purchase.chair, revision.benchmark, fit=fit())


@pytest.fixture
def with_the_cases_claims():
    purchase = Purchase("submitted")
    bids = {
        "Northlight 3": (purchase.northlight, purchase.northlight_3),
        "Harbor 70B": (purchase.harbor, purchase.harbor_70b),
    }
    for row in csv.DictReader((CASES / "placement-claims.csv").read_text(encoding="utf-8").splitlines()):
        changes = {"tested.benchmark": row["benchmark"], "metric.name": row["metric"], "tested.split": "all"}
        scale = "percent" if row["value"].endswith("%") else "other"
        changes |= {"metric.scale": scale, "metric.value": row["value"].rstrip("%")}
        submit_claim(*bids[row["model"]], claim=claim(changes))
    return purchase.advance_to("scored")


def test_every_case_holds_in_the_api(with_the_cases_claims):
    member = ApiClient(with_the_cases_claims.member)
    for case in cases("placement"):
        response = member.put("passages/verdict/", {"text": case["text"]})
        assert response.status_code == (400 if case["refused"] else 200), case
        assert (text_of(with_the_cases_claims, Section.VERDICT) == case["text"]) is not case["refused"], case
        if case["refused"]:
            assert "section 9" in errors(response)["text"]
            findings = response.json()["findings"]
            assert findings
            assert all(case["text"][each["start"] : each["end"]] == each["text"] for each in findings)


def test_every_case_holds_in_the_form(with_the_cases_claims):
    member = Browser(with_the_cases_claims.member)
    page = None
    for case in cases("placement"):
        # A refusal shows the form again, so it need not be opened.
        form = page if page and page.status == 400 else member.open("write", Section.VERDICT)
        page = form.submit({"text": case["text"]}, follow=False)
        assert page.status == (400 if case["refused"] else 302), case
        assert (text_of(with_the_cases_claims, Section.VERDICT) == case["text"]) is not case["refused"], case
        if case["refused"]:
            assert "section 9" in page.errors["text"]
            assert page.values["text"] == case["text"]
            assert page.tree.xpath("//mark")


def test_scores_and_cited_claims_are_accepted_in_sections_8_and_9_alone():
    purchase = Purchase("scored")
    chair, citation = ApiClient(purchase.chair), f"claim:{purchase.northlight_claim.id}"
    for section in Section:
        expected = 400 if section in CLOSED else 200
        assert chair.put(f"passages/{section}/", {"text": LEAK}).status_code == expected
        assert chair.put(f"passages/{section}/", {"citations": [citation]}).status_code == expected
        assert (citation in chair.get(f"passages/{section}/").json()["citable"]) is (section not in CLOSED)
    assert "Northlight 3 is claimed to score 92.4%" in printed(purchase, Section.CORROBORATION)


def test_citing_a_claim_in_a_closed_section_is_refused_with_the_rules_reason():
    purchase = Purchase("scored")
    edit = {"text": LOCAL, "citations": [f"claim:{purchase.northlight_claim.id}"]}
    api, form = ApiClient(purchase.chair), Browser(purchase.chair).open("write", Section.VERDICT)
    with nothing_stored():
        refusals = [errors(api.put("passages/verdict/", edit)), form.submit(edit).errors]
        refusals.append(form.submit(edit | {"move": ""}).errors)
    assert all("This cites a benchmark claim" in refusal["citations"] for refusal in refusals)


def test_moving_puts_the_sentence_after_what_section_9_already_says():
    purchase = Purchase("scored")
    ApiClient(purchase.chair).put("passages/corroboration/", {"text": "Both were shortlisted."})
    refused = Browser(purchase.member).open("write", Section.VERDICT).submit({"text": f"{LOCAL} {LEAK} We agree."})
    assert refused.tree.xpath("//mark/text()") == ["92.4%"]
    refused.submit({"move": ""})
    assert text_of(purchase, Section.VERDICT) == f"{LOCAL} We agree."
    assert text_of(purchase, Section.CORROBORATION) == f"Both were shortlisted.\n\n{LEAK}"


def test_nothing_moves_when_the_rest_cannot_be_saved():
    form = Browser(Purchase("scored").chair).open("write", Section.VERDICT)
    with nothing_stored():
        assert "one page" in form.submit({"text": f"{LEAK} {LOCAL * 60}", "move": ""}).errors["text"]


def test_other_text_that_closed_sections_print_is_checked_too():
    purchase = Purchase("reasoned")
    chair, famous = ApiClient(purchase.chair), "It scores 95.3% on HellaSwag."
    with nothing_stored():
        refusals = {
            "conditions": chair.post("decision/", {"award": str(purchase.harbor_70b.id), "conditions": LEAK}),
            "workload.difficulty": chair.put("plan/", {"workload": WORKLOAD | {"difficulty": LEAK}, "reason": "New."}),
            "surroundings": chair.post("candidates/", {"name": "Open", "model": "open-8b", "surroundings": famous}),
            "reason": chair.post(f"runs/{purchase.harbor_run.id}/set-aside/", {"reason": famous}),
        }
    assert all("section 9" in errors(response)[field] for field, response in refusals.items())


def test_a_score_in_text_that_nobody_can_edit_any_more_is_withheld():
    purchase = Purchase("submitted")
    system = {"name": "Northlight 3", "model": "nl-3", "surroundings": "The vendor reports 92.4 percent."}
    vendor, path = ApiClient(purchase.northlight), f"candidates/{purchase.northlight_3.id}/"
    assert "surroundings" in errors(vendor.put(path, system))
    assert vendor.put(path, system | {"surroundings": "The vendor reports 81.3 percent."}).status_code == 200
    correct_northlights_claim(purchase, {"metric.value": 81.3})
    candidates = printed(purchase.advance_to("scored"), Section.CANDIDATES)
    assert "[benchmark score withheld]" in candidates
    assert "81.3" not in candidates


def test_renaming_a_candidate_cannot_carry_its_score_into_the_verdict():
    purchase = Purchase("submitted")
    correct_northlights_claim(purchase, LANTERN)
    system = {"name": "Northlight 3 (61.5% on Lantern)", "model": "nl-3"}
    ApiClient(purchase.northlight).put(f"candidates/{purchase.northlight_3.id}/", system)
    assert "61.5" not in printed(purchase.advance_to("scored"), Section.VERDICT)


def test_a_score_stays_out_of_the_verdict_after_its_claim_is_corrected():
    purchase = Purchase("submitted")
    correct_northlights_claim(purchase, {"metric.value": 81.3})
    chair = ApiClient(purchase.advance_to("scored").chair)
    assert chair.put("passages/verdict/", {"text": "The vendor reports 92.4 percent."}).status_code == 400


def test_deciding_checks_again_when_a_claim_arrived_after_the_text():
    purchase = Purchase("scored")
    chair, decision = ApiClient(purchase.chair), {"award": str(purchase.harbor_70b.id)}
    assert chair.put("passages/verdict/", {"text": "A rival reports 61.5 percent."}).status_code == 200
    a_late_claim_arrives(purchase)
    assert "61.5" not in printed(purchase, Section.VERDICT)
    form = Browser(purchase.chair).open("decide")

    with nothing_stored():
        assert errors(chair.post("decision/", decision))[""].startswith("Edit section 1.")
        assert form.submit(decision).errors[""].startswith("Edit section 1.")

    chair.put("passages/verdict/", {"text": LOCAL})
    assert chair.post("decision/", decision).status_code == 201


def test_issuing_checks_again_when_a_claim_arrived_after_the_text():
    purchase = Purchase("decided")
    chair = ApiClient(purchase.chair)
    assert chair.put("passages/limits/", {"text": "A rival reports 61.5 percent."}).status_code == 200
    # No action accepts a claim after the decision, so the phase is set by hand to reach this last guard.
    Procurement.objects.update(phase=Phase.EVALUATION)
    a_late_claim_arrives(purchase)
    Procurement.objects.update(phase=Phase.DECIDED)
    purchase.procurement.refresh_from_db()
    approve(purchase.member)
    form = Browser(purchase.chair).open("issue")

    with nothing_stored():
        assert errors(chair.post("pack/issue/"))[""].startswith("Edit section 10.")
        assert form.submit().errors[""].startswith("Edit section 10.")

    chair.put("passages/limits/", {"text": ""})
    approve(purchase.member)
    assert chair.post("pack/issue/").status_code == 202


def test_changing_every_vendors_score_changes_nothing_outside_the_open_sections():
    def pack_with(northlights, harbors):
        purchase = Purchase("submitted")
        correct_northlights_claim(purchase, {"metric.value": northlights})
        changed = claim({"metric.value": harbors})
        submit_claim(purchase.harbor, purchase.harbor_70b, claim=changed, corrects=purchase.harbor_claim)
        page = Browser(purchase.advance_to("decided").auditor).open("pack")
        return {
            section: DIGEST.sub("", page.tree.get_element_by_id(f"section-{section}").text_content())
            for section in Section
        }

    seeded = random.Random(2)
    # The ends of the scale, the local results themselves, and chance.
    scores = [(0, 100), (87, 70), *((seeded.randrange(1000) / 10, seeded.randrange(1000) / 10) for _ in range(3))]
    first = pack_with(92.4, 88.7)
    assert "The award goes to Harbor 70B" in first[Section.VERDICT]
    for pair in scores:
        other = pack_with(*pair)
        assert {section: other[section] for section in CLOSED} == {section: first[section] for section in CLOSED}
        assert other[Section.CORROBORATION] != first[Section.CORROBORATION]
