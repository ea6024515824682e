"""Fingerprints, amendments, receipts and withdrawals."""

import re
from datetime import datetime

import pytest
from django.utils import timezone

from apps.audit.queries import entries
from apps.claims.actions import submit_claim
from apps.files.models import Attachment
from apps.packs.actions import issue_pack
from apps.packs.record import attachments_of
from apps.vendors.actions import add_candidate
from evidencepack.core.candidates import Candidate
from evidencepack.core.chain import to_json_lines
from tests.apps.clients import ApiClient, Browser, accepted
from tests.apps.plans import yearly
from tests.support.claim_documents import claim
from tests.support.procurements import Purchase, item_rows

pytestmark = pytest.mark.django_db


def chain_of(purchase):
    return entries(purchase.procurement.id, with_sealed=True)


def test_vendors_get_the_fingerprints_that_the_chain_holds():
    purchase = Purchase("submitted")
    (opening,) = [entry for entry in chain_of(purchase) if entry.action == "phase.open"]
    api, page = ApiClient(purchase.harbor), Browser(purchase.harbor).open("plan").text
    assert api.get("").json()["opening_fingerprint"] == opening.hash
    assert api.get("plan/").json()["test_set_fingerprint"] == opening.digests["test_set"]
    assert opening.hash in page
    assert opening.digests["test_set"] in page
    assert Purchase("planned").test_set.digest != opening.digests["test_set"]


def test_vendors_see_every_amendment_and_the_pack_marks_those_made_after_results():
    purchase = Purchase("opened")
    purchase.save_plan(repeats=2, reason="Answers vary.")
    purchase.advance_to("scored")
    rows = item_rows()
    rows[0]["target"] = "7"
    corrected = purchase.upload_test_set(rows, reason="One key was wrong.")

    listed = accepted(ApiClient(purchase.northlight).get("amendments/"))
    assert [(each["subject"], each["reason"], each["after_results"]) for each in listed] == [
        ("Plan, version 2", "Answers vary.", False),
        ("Test set, version 2", "One key was wrong.", True),
    ]
    assert listed[1]["fingerprint"] == corrected.digest
    page = Browser(purchase.harbor).open("plan").text
    assert [each["reason"] in page for each in listed] == [True, True]
    printed = Browser(purchase.auditor).open("pack").sections["process"]
    assert "Plan, version 2: Answers vary." in printed
    assert "Test set, version 2, made after results were seen: One key was wrong." in printed


def test_an_amendment_does_not_tell_vendors_what_a_misuse_set_is_about():
    purchase = Purchase("opened")
    purchase.upload_test_set(item_rows(3), misuse_set="Forged invoices", reason="One more check.")
    (seen,) = accepted(ApiClient(purchase.harbor).get("amendments/"))
    assert "Forged" not in str(seen)
    assert "Forged invoices" in ApiClient(purchase.auditor).get("amendments/").text


def test_a_receipt_lists_the_vendors_own_bid_with_fingerprints_from_the_chain():
    purchase = Purchase("submitted")
    harbor = ApiClient(purchase.harbor)
    accepted(harbor.put(f"candidates/{purchase.harbor_70b.id}/offer/", {"prices": yearly(40_000)}))
    lines = accepted(harbor.get("receipt/"))
    own = {d for entry in chain_of(purchase) if entry.actor == str(purchase.harbor.id) for d in entry.digests.values()}
    assert len(lines) == 3
    assert {line["fingerprint"] for line in lines} <= own
    page = Browser(purchase.harbor).open("bid_receipt").text
    assert all(line["fingerprint"] in page for line in lines)
    assert "Northlight" not in page
    assert ApiClient(purchase.chair).get("receipt/").status_code == 403


def test_a_receipt_dates_a_changed_candidate_by_its_change():
    purchase = Purchase("submitted")
    changed_after = timezone.now()
    harbor = ApiClient(purchase.harbor)
    accepted(harbor.put(f"candidates/{purchase.harbor_70b.id}/", {"name": "Harbor 70B", "model": "harbor-70b-3"}))
    assert datetime.fromisoformat(accepted(harbor.get("receipt/"))[0]["received_at"]) >= changed_after


@pytest.fixture
def withdrawn():
    """A decided purchase, from which Northlight withdrew a marked candidate with its offer, claim and file."""
    purchase = Purchase("submitted")
    vendor, api = purchase.northlight, ApiClient(purchase.northlight)
    candidate = add_candidate(vendor, system=Candidate(name="zqname", model="zqmodel"))
    path = f"candidates/{candidate.id}/"
    accepted(api.put(path, {"name": "zqrenamed", "model": "zqmodel"}))
    accepted(api.put(f"{path}offer/", {"facts": {"data_location": "zqplace"}}))
    marked = claim({"tested.benchmark": "zqbenchmark", "conditions.hardware": "zqhardware"})
    revision = submit_claim(vendor, candidate, claim=marked, source=Attachment("zqfile.txt", b"zqcontent"))
    accepted(api.send_text("DELETE", path, ""))
    assert "zq" not in api.get("receipt/").text
    assert api.put(path, {"name": "Back again", "model": "zqmodel"}).status_code == 404
    return purchase.advance_to("decided"), revision


def test_a_withdrawn_bid_stays_sealed_for_good(withdrawn):
    purchase, revision = withdrawn
    seen = {"chain": to_json_lines(chain_of(purchase)).decode()}
    for reader in (purchase.chair, purchase.auditor):
        api, browser = ApiClient(reader), Browser(reader)
        for path in ("candidates/", "claims/", "benchmarks/", "responses/", "audit/", "pack/", "steps/"):
            seen[reader.role, path] = str(accepted(api.get(path)))
        for page in ("overview", "candidates", "shortlist", "fit", "results", "pack", "audit"):
            opened = browser.open(page)
            assert opened.status == 200
            seen[reader.role, page] = opened.text
        assert {api.get(f"claims/{revision.id}/{end}").status_code for end in ("", "source/")} == {404}
        assert browser.open("claim", revision.id).status == 404
    attached = attachments_of(issue_pack(purchase.chair), with_questions=True)
    seen |= {name: content.decode(errors="replace") for name, content in attached.items()}
    assert [where for where, text in seen.items() if re.search("zq[a-z]{4}", text)] == []
    assert "withdrew a candidate" in seen["auditor", "pack"]


def test_the_chain_does_not_let_anyone_confirm_a_guess_at_a_withdrawn_file(withdrawn):
    """A vendor's report is often public, and its plain hash would name the system that was withdrawn."""
    purchase, revision = withdrawn
    assert revision.source_file.sha256 not in ApiClient(purchase.chair).get("audit/").text
