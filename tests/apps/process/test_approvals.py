"""Comments, approvals, dissent and the quorum."""

import pytest

from apps.packs.models import IssuedPack
from tests.apps.clients import ApiClient, Browser, accepted, errors, nothing_stored
from tests.support.procurements import Purchase

pytestmark = pytest.mark.django_db


def readiness(person):
    return accepted(ApiClient(person).get("approval/"))


def missing(person):
    return [need["words"] for need in readiness(person)["needs"] if not need["is_met"]]


def sign_off(person, stance="approve", **fields):
    body = {"stance": stance, "fingerprint": readiness(person)["fingerprint"]} | fields
    return ApiClient(person).post("approval/", body)


def edit(purchase, section="limits"):
    accepted(ApiClient(purchase.chair).put(f"passages/{section}/", {"text": "Only small sums were tried."}))


def committee_of_three(**process):
    """The decision is recorded, and `member` has approved."""
    purchase = Purchase("planned")
    purchase.save_plan(process=process)
    purchase.third = purchase.join("member", "The third")
    purchase.advance_to("closed").declare(purchase.third)
    return purchase.advance_to("decided")


def test_comments_are_for_the_committee_and_auditors_and_stay_out_of_the_pack():
    purchase = Purchase("reasoned")
    before = readiness(purchase.chair)["fingerprint"]
    Browser(purchase.member).open("comment", "verdict").save({"text": "But Illuminate gave 92.4."})

    (comment,) = accepted(ApiClient(purchase.auditor).get("comments/verdict/"))
    assert (comment["author"], comment["text"]) == ("The member", "But Illuminate gave 92.4.")
    chair = ApiClient(purchase.chair)
    assert accepted(chair.get("comments/limits/")) == []
    assert comment["text"] in Browser(purchase.chair).open("pack").text
    assert comment["text"] not in chair.get("pack/").text + chair.get("audit/").text
    assert readiness(purchase.chair)["fingerprint"] == before
    assert ApiClient(purchase.harbor).get("comments/verdict/").status_code == 403
    assert ApiClient(purchase.auditor).post("comments/verdict/", {"text": "Hm."}).status_code == 403
    yet_to_rate = purchase.join("member", "A late member")
    purchase.declare(yet_to_rate)
    assert accepted(ApiClient(yet_to_rate).get("comments/verdict/")) == []


def test_the_readiness_list_says_what_is_missing():
    purchase = Purchase("rated")
    quorum = "The pack needs 2 approvals, and has 1 with the chair's. Not heard from: The member"
    steps = ["The candidates' answers have been scored", "The committee's reasons are written"]
    assert missing(purchase.chair) == [*steps, "The decision is recorded", quorum]
    assert "once the decision has been recorded" in errors(sign_off(purchase.member), 403)[""]
    assert missing(purchase.advance_to("reasoned").chair) == ["The decision is recorded", quorum]
    assert missing(purchase.advance_to("decided").chair) == []


@pytest.mark.parametrize("section", ["verdict", "corroboration"])
def test_any_change_voids_an_approval(section):
    purchase = Purchase("decided")
    edit(purchase, section)
    assert "Not heard from: The member" in errors(ApiClient(purchase.chair).post("pack/issue/"), 403)[""]
    assert "no longer counts" in Browser(purchase.auditor).open("pack").sections["process"]
    accepted(sign_off(purchase.member))
    assert missing(purchase.chair) == []


def test_nobody_approves_a_text_that_they_have_not_read():
    purchase = Purchase("decided")
    browser = Browser(purchase.member)
    (address,) = browser.open("pack").tree.xpath("//a[contains(@href, '?read=')]/@href")
    read = address.partition("?read=")[2]
    assert {readiness(each)["fingerprint"] for each in (purchase.chair, purchase.member, purchase.auditor)} == {read}
    page = browser.open("sign_off", read=read)
    page.save({"stance": "approve"})
    edit(purchase)
    with nothing_stored():
        assert "has changed since you opened it" in page.submit({"stance": "approve"}).text


def test_a_majority_issues_the_pack_and_a_dissent_is_printed_even_after_an_edit():
    purchase = committee_of_three()
    assert "reason" in errors(sign_off(purchase.third, "dissent"))
    assert "reason" in errors(sign_off(purchase.third, "dissent", reason="Northlight scored 92.4% on Illuminate."))
    accepted(sign_off(purchase.third, "dissent", reason="The test set is too easy."))
    edit(purchase)
    accepted(sign_off(purchase.member))
    printed = Browser(purchase.auditor).open("pack").sections["process"]
    assert "Dissented" in printed
    assert "The test set is too easy." in printed

    assert ApiClient(purchase.chair).post("pack/issue/").status_code == 202
    assert {each.name: (each.stance, each.counts) for each in IssuedPack.objects.get().pack.process.sign_offs} == {
        "The chair": ("approve", True),
        "The member": ("approve", True),
        "The third": ("dissent", False),
    }
    assert sign_off(purchase.third).status_code == 403


def test_the_plans_quorum_is_needed_and_a_dissent_does_not_count_towards_it():
    purchase = committee_of_three(quorum=3)
    chair = ApiClient(purchase.chair)
    accepted(sign_off(purchase.member))
    accepted(sign_off(purchase.third, "dissent", reason="Too few items."))
    assert "needs 3 approvals, and has 2" in errors(chair.post("pack/issue/"), 403)[""]
    assert sign_off(purchase.auditor).status_code == 403
    accepted(sign_off(purchase.third))
    assert chair.post("pack/issue/").status_code == 202
