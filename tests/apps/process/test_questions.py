"""Clarification questions, both ways."""

import pytest

from tests.apps.clients import ApiClient, Browser, accepted, errors, nothing_stored
from tests.support.procurements import Purchase

pytestmark = pytest.mark.django_db

ASKED = "Our zqengine needs a GPU. Is there one?"


def ask(purchase):
    return accepted(ApiClient(purchase.harbor).post("questions/", {"text": ASKED}))["id"]


def answer(person, question, **reply):
    return ApiClient(person).post(f"questions/{question}/answer/", reply)


def read_by(person):
    listed = accepted(ApiClient(person).get("questions/"))
    return [(each["question"], each["answer"], each["vendor"]) for each in listed]


def test_a_private_answer_reaches_the_asker_alone_and_the_chair_does_not_learn_who_asked():
    purchase = Purchase("opened")
    question = ask(purchase)
    assert read_by(purchase.chair) == [(ASKED, None, None)]
    assert answer(purchase.northlight, question, text="No.").status_code == 404
    assert answer(purchase.harbor, question, text="No.").status_code == 403
    Browser(purchase.chair).open("answer", question).save({"text": "Yes.", "general_question": ""})

    assert read_by(purchase.harbor) == [(ASKED, "Yes.", "Harbor")]
    assert [read_by(each) for each in (purchase.northlight, purchase.member, purchase.auditor)] == [[], [], []]
    assert "Harbor" not in Browser(purchase.chair).open("questions").text
    assert errors(answer(purchase.chair, question, text="No."), 403) == {"": "This has been answered."}


def test_a_general_answer_reaches_every_vendor_without_the_asker_or_their_words():
    purchase = Purchase("submitted")
    question = ask(purchase)
    accepted(answer(purchase.chair, question, text="Yes.", general_question="Is there a GPU?"))
    for stage in ("submitted", "rated"):
        purchase.advance_to(stage)
        assert read_by(purchase.northlight) == [("Is there a GPU?", "Yes.", None)]
        seen = (
            Browser(purchase.northlight).open("questions").text + ApiClient(purchase.northlight).get("questions/").text
        )
        assert [secret for secret in ("Harbor", "zqengine", question) if secret in seen] == []
    assert read_by(purchase.auditor) == [(ASKED, "Yes.", "Harbor")]


@pytest.mark.parametrize(
    ("vendor", "text", "is_refused"),
    [
        ("Quill", "As HARBOR's team asked: yes.", True),
        ("Quill", "Quill asked this too.", True),
        ("QX", "Yes, QX may.", True),
        ("Arm", "It does no harm.", False),
    ],
)
def test_a_general_answer_may_name_no_vendor(vendor, text, is_refused):
    purchase = Purchase("opened")
    purchase.join("vendor", "A third bid manager", vendor)
    reply = answer(purchase.chair, ask(purchase), text=text, general_question="Is there a GPU?")
    assert (reply.status_code == 400, len(read_by(purchase.northlight))) == (is_refused, 0 if is_refused else 1)


def test_a_vendors_answer_is_added_to_its_claim_and_rewrites_nothing():
    purchase = Purchase("rated")
    chair, path = ApiClient(purchase.chair), f"claims/{purchase.harbor_claim.id}/"
    before = accepted(chair.get(path))
    question = accepted(chair.post(f"{path}questions/", {"text": "How many shots?"}))["id"]
    assert answer(purchase.chair, question, text="None.").status_code == 403
    assert answer(purchase.northlight, question, text="None.").status_code == 404
    harbor = ApiClient(purchase.harbor)
    with nothing_stored():
        refused = harbor.post(f"questions/{question}/answer/", {"text": "Five.", "general_question": "Shots?"})
    assert "buyer alone" in errors(refused)["general_question"]
    Browser(purchase.harbor).open("answer", question).save({"text": "Five, in truth."})

    assert (accepted(chair.get(path)), read_by(purchase.northlight)) == (before, [])
    sections = Browser(purchase.auditor).open("pack").sections
    assert [name for name, text in sections.items() if "Five, in truth." in text] == ["corroboration"]
    late = purchase.join("member", "A late member")
    purchase.declare(late)
    assert read_by(late) == []
