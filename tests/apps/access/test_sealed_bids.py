"""Until submissions close, the buyer's side cannot tell whether anyone has bid."""

import pytest
from django.db import transaction
from django.utils import timezone

from apps.claims.actions import submit_claim
from apps.vendors.actions import add_candidate
from evidencepack.core.candidates import Candidate
from tests.apps.access.stages import tender_at
from tests.apps.access.tender import planted
from tests.support.claim_documents import claim
from tests.support.routes import Caller

pytestmark = pytest.mark.django_db


def enter_own_claim(tender, changes=None):
    own = add_candidate(tender.chair, system=Candidate(name="Open model", model="open-8b"))
    submit_claim(tender.chair, own, claim=claim(changes))


@pytest.mark.parametrize("ending", ["open", "cancelled"])
def test_everything_reads_the_same_whether_or_not_vendors_have_bid(ending, monkeypatch):
    tender, moment = tender_at("opened"), timezone.now()
    enter_own_claim(tender)
    callers = {role: Caller(getattr(tender, role).user) for role in ("chair", "member", "auditor")}
    monkeypatch.setattr(timezone, "now", lambda: moment)

    def everything():
        if ending == "cancelled":
            tender.cancel()
        return {(role, r.path): r.comparable for role, each in callers.items() for r in each.read(tender.ids)}

    with transaction.atomic():
        tender.advance_to("submitted")
        tender.join("vendor", "A colleague", sender=tender.northlight)
        with_bids = everything()
        transaction.set_rollback(True)
    without_bids = everything()

    assert [request for request in with_bids if with_bids[request] != without_bids[request]] == []


def test_the_chair_cannot_change_a_sealed_bid_or_tell_it_from_none():
    tender = tender_at("opened")
    chair = Caller(tender.chair.user)
    with transaction.atomic():
        tender.advance_to("submitted")
        with_bids = chair.write(tender.ids)
        transaction.set_rollback(True)
    without_bids = chair.write(tender.ids)

    assert [(str(r), r.changed) for r in with_bids] == [(str(r), r.changed) for r in without_bids]


def test_the_chair_may_use_a_name_that_a_sealed_bid_has():
    tender = tender_at("submitted")
    system = {"name": planted("candidate"), "model": "open-8b"}
    entered = Caller(tender.chair.user).api("POST", f"{tender.api}candidates/", system)

    assert (entered.status_code, entered.json()["name"]) == (201, planted("candidate"))


def test_citing_a_benchmark_does_not_show_the_chair_that_a_sealed_bid_cites_it():
    tender = tender_at("submitted")
    enter_own_claim(tender, {"tested.benchmark": "ILLUMINATE", "tested.version": "v2.1", "metric.name": "accuracy"})
    [listed] = Caller(tender.chair.user).api("GET", f"{tender.api}benchmarks/").json()["results"]

    described = [(each["name"], each["version"], each["metric"]) for each in listed["descriptions"]]
    assert (listed["name"], described) == ("ILLUMINATE", [("ILLUMINATE", "v2.1", "accuracy")])


def test_inviting_an_address_does_not_show_the_chair_that_a_vendor_has_added_it_to_its_team():
    tender = tender_at("opened")
    colleague = tender.join("vendor", "A colleague", sender=tender.northlight)
    chair = Caller(tender.chair.user)
    on_the_team, unknown = (
        chair.api("POST", f"{tender.api}invitations/", {"email": email, "role": "auditor"}).status_code
        for email in (colleague.user.email, "nobody@example.org")
    )

    assert on_the_team == unknown
