"""Emails, and each person's list of what waits for them."""

import re

import pytest
from django.core.mail.backends.locmem import EmailBackend

from apps.agenda.steps import waiting_for
from apps.workflow.actions import start_evaluation
from evidencepack.core.fit import Fit
from tests.apps.clients import ApiClient, accepted
from tests.support.procurements import Purchase, item_rows

pytestmark = pytest.mark.django_db

MARKER = "zq marker"
SECRETS = rf"{MARKER}|Northlight 3|Harbor 70B|Illuminate|92\.4|88\.7"


def test_each_step_tells_the_right_people_and_nothing_of_a_bid_a_rating_or_a_test_item(new_mail):
    purchase = Purchase("planned")
    purchase.upload_test_set([row | {"input": f"{row['input']} {MARKER}"} for row in item_rows()])
    names = {getattr(purchase, n).user.email: n for n in ("chair", "member", "auditor", "northlight", "harbor")}
    chair, harbor = ApiClient(purchase.chair), ApiClient(purchase.harbor)

    def told():
        messages = new_mail()
        assert all(len(message.recipients()) == 1 for message in messages)
        assert not [each.subject for each in messages if re.search(SECRETS, each.subject + each.body)]
        return sorted(names[message.to[0]] for message in messages)

    assert told() == ["auditor", "harbor", "member", "northlight"]
    purchase.advance_to("submitted")
    assert told() == ["harbor", "northlight"]
    purchase.save_plan(repeats=2, reason="Answers vary.")
    assert told() == ["harbor", "northlight"]
    for general, readers in (("", ["harbor"]), ("Is there a GPU?", ["harbor", "northlight"])):
        question = accepted(harbor.post("questions/", {"text": MARKER}))["id"]
        assert told() == ["chair"]
        accepted(chair.post(f"questions/{question}/answer/", {"text": MARKER, "general_question": general}))
        assert told() == readers
    rating = {axis: {"level": "match", "reason": MARKER} for axis in Fit.model_fields}
    purchase.advance_to("rated")
    accepted(chair.post(f"benchmarks/{purchase.harbor_claim.benchmark_id}/agreed/", rating))
    assert told() == ["member"]
    question = accepted(chair.post(f"claims/{purchase.harbor_claim.id}/questions/", {"text": MARKER}))["id"]
    assert told() == ["harbor"]
    accepted(harbor.post(f"questions/{question}/answer/", {"text": MARKER}))
    assert told() == ["chair"]
    purchase.advance_to("decided")
    assert told() == ["member"]


def test_a_refused_change_and_a_recused_member_get_no_email(new_mail):
    purchase = Purchase("closed")
    chair = ApiClient(purchase.chair)
    accepted(chair.post(f"people/{purchase.member.id}/recuse/", {"reason": "Advises Harbor."}))
    new_mail()
    assert chair.post("cancel/", {}).status_code == 400
    assert new_mail() == []
    accepted(chair.post("cancel/", {"reason": "No budget."}))
    assert {message.to[0] for message in new_mail()} == {purchase.harbor.user.email, purchase.northlight.user.email}


def test_a_mail_server_that_is_down_fails_nothing(monkeypatch, django_capture_on_commit_callbacks, caplog):
    purchase, tried = Purchase("planned"), []

    def refuse(_, messages):
        tried.extend(messages)
        raise ConnectionRefusedError

    monkeypatch.setattr(EmailBackend, "send_messages", refuse)
    with django_capture_on_commit_callbacks(execute=True):
        accepted(ApiClient(purchase.chair).post("open/"))
    assert len(tried) == 2
    assert "ConnectionRefusedError" in caplog.text


def test_each_persons_list_holds_what_waits_for_them():
    purchase = Purchase("opened")
    chair, member, harbor = purchase.chair, purchase.member, purchase.harbor
    assert (waiting_for(harbor), waiting_for(member)) == (["Enter the systems that you offer"], [])
    accepted(ApiClient(harbor).post("questions/", {"text": "A GPU?"}))
    purchase.advance_to("submitted")
    assert waiting_for(chair) == ["Answer 1 question", "Close submissions and start the evaluation"]
    assert waiting_for(harbor) == ["Give your prices, facts and responses"]

    start_evaluation(chair)
    assert (waiting_for(member), waiting_for(harbor)) == (["Declare any interest in the bidders"], [])
    purchase.declare(chair, member)
    assert waiting_for(member) == ["Rate how well each benchmark fits"]


def test_a_voided_approval_returns_to_the_members_list():
    purchase = Purchase("decided")
    assert (waiting_for(purchase.member), waiting_for(purchase.chair)) == ([], ["Issue the signed pack"])
    accepted(ApiClient(purchase.chair).put("passages/limits/", {"text": "Only small sums were tried."}))
    assert (waiting_for(purchase.member), waiting_for(purchase.chair)) == (["Approve the pack, or dissent"], [])
