"""Bids are due at noon in Tokyo, which is 03:00 UTC."""

import pytest

from apps.workflow.tasks import remind
from tests.apps.clients import ApiClient, Browser, accepted, errors, nothing_stored
from tests.support.claim_documents import claim_data
from tests.support.procurements import WORKLOAD, Purchase

NOON_IN_TOKYO = {"time_zone": "asia/tokyo", "deadline": "2090-06-10T12:00"}
CANDIDATE = {"name": "Harbor 8B", "model": "harbor-8b"}


@pytest.fixture
def purchase(db):
    made = Purchase("planned")
    made.save_plan(process=NOON_IN_TOKYO)
    return made.advance_to("submitted")


def move_deadline(purchase, deadline, reason="Vendors asked for more time."):
    plan = {"workload": WORKLOAD, "process": NOON_IN_TOKYO | {"deadline": deadline}, "reason": reason}
    return ApiClient(purchase.chair).put("plan/", plan)


def test_vendors_are_told_the_deadline_with_its_time_zone(purchase):
    assert ApiClient(purchase.harbor).get("").json()["closes_at"] == "2090-06-10T03:00:00Z"
    assert "10 June 2090 at 12:00, Asia/Tokyo time" in Browser(purchase.harbor).open("plan").text


def test_until_the_deadline_vendors_can_submit_and_the_chair_cannot_open_the_bids(purchase, set_clock):
    set_clock("2090-06-10T02:59:00")
    accepted(ApiClient(purchase.harbor).post("candidates/", CANDIDATE))
    refusal = errors(ApiClient(purchase.chair).post("start-evaluation/"), 403)
    assert refusal == {"": "Bids cannot be opened before the deadline."}


def test_from_the_deadline_nothing_in_a_bid_can_change_and_the_chair_can_open_them(purchase, set_clock):
    set_clock("2090-06-10T03:00:00")
    harbor, candidate = ApiClient(purchase.harbor), f"candidates/{purchase.harbor_70b.id}/"
    with nothing_stored():
        late = [
            harbor.post("candidates/", CANDIDATE),
            harbor.put(candidate, CANDIDATE),
            harbor.send_text("DELETE", candidate, ""),
            harbor.put(f"{candidate}offer/", {"prices": {"yearly": 1}}),
            harbor.post(f"{candidate}claims/", claim_data({"metric.value": 50})),
            harbor.post(f"claims/{purchase.harbor_claim.id}/corrections/", claim_data()),
            harbor.post("questions/", {"text": "May we be late?"}),
        ]
    assert {errors(each, 403)[""] for each in late} == {"The deadline has passed."}
    assert accepted(ApiClient(purchase.chair).get("candidates/")) == []
    assert accepted(ApiClient(purchase.chair).post("start-evaluation/"))["phase"] == "evaluation"


def test_an_amendment_moves_the_deadline_but_never_into_the_past_or_once_bids_are_open(purchase, set_clock):
    set_clock("2090-06-10T02:00:00")
    assert "reason" in errors(move_deadline(purchase, "2090-06-12T12:00", reason=""))
    assert "has passed" in errors(move_deadline(purchase, "2090-06-10T10:00"))["process.deadline"]
    assert "do not remove it" in errors(move_deadline(purchase, None))["process.deadline"]
    accepted(move_deadline(purchase, "2090-06-12T12:00"))

    set_clock("2090-06-11T00:00:00")
    accepted(ApiClient(purchase.harbor).post("candidates/", CANDIDATE))
    set_clock("2090-06-12T03:00:00")
    purchase.advance_to("closed")
    assert "have been opened" in errors(move_deadline(purchase, "2090-06-20T12:00"))["process.deadline"]


@pytest.mark.parametrize(
    ("process", "field", "cause"),
    [
        ({"time_zone": "Berlin"}, "process.time_zone", "not a time zone"),
        ({"time_zone": "Europe/Berlin", "deadline": "2030-03-31T02:30"}, "process.deadline", "clocks change"),
        ({"time_zone": "Europe/Berlin", "deadline": "2030-10-27T02:30"}, "process.deadline", "clocks change"),
    ],
)
def test_a_deadline_that_is_not_one_moment_is_refused(db, process, field, cause):
    assert cause in errors(ApiClient(Purchase().chair).put("plan/", {"workload": WORKLOAD, "process": process}))[field]


def test_submissions_cannot_open_once_their_deadline_has_passed(db, set_clock):
    purchase = Purchase("planned")
    purchase.save_plan(process=NOON_IN_TOKYO)
    set_clock("2090-06-10T03:00:00")
    assert "has passed" in errors(ApiClient(purchase.chair).post("open/"))["process.deadline"]


def test_each_reminder_is_sent_once_and_anew_for_a_moved_deadline(purchase, set_clock, new_mail):
    vendors, chair = sorted(each.user.email for each in (purchase.harbor, purchase.northlight)), purchase.chair.user

    def reminded_at(moment):
        new_mail()
        set_clock(moment)
        remind()
        remind()
        return sorted(address for message in new_mail() for address in message.to)

    assert reminded_at("2090-06-09T02:59:00") == []
    assert reminded_at("2090-06-09T03:01:00") == vendors
    assert reminded_at("2090-06-10T02:00:00") == []
    accepted(move_deadline(purchase, "2090-06-15T12:00"))
    assert reminded_at("2090-06-10T03:01:00") == []
    assert reminded_at("2090-06-14T03:01:00") == vendors
    assert reminded_at("2090-06-15T03:01:00") == [chair.email]
    assert reminded_at("2090-06-16T03:01:00") == []
