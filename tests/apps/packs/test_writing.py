import pytest

from apps.packs.models import PassageRevision
from evidencepack.core.placement import Section
from tests.apps.clients import ApiClient, Browser, errors, nothing_stored
from tests.support.procurements import Purchase

pytestmark = pytest.mark.django_db


@pytest.fixture
def purchase():
    return Purchase("scored")


def revisions():
    return [revision.passage.text for revision in PassageRevision.objects.order_by("number")]


def test_the_second_of_two_writers_sees_the_firsts_text_before_replacing_it(purchase):
    chairs, members = (Browser(who).open("write", Section.VERDICT) for who in (purchase.chair, purchase.member))
    chairs.submit({"text": "The chair's words."})

    warned = members.submit({"text": "The member's words."})

    assert "The chair saved this section" in warned.errors["text"]
    assert "The chair's words." in warned.errors["text"]
    assert warned.values["text"] == "The member's words."
    assert revisions() == ["The chair's words."]
    warned.submit({"text": "Both their words."})
    assert revisions() == ["The chair's words.", "Both their words."]


def test_the_second_writer_is_warned_even_if_their_first_try_failed_for_another_reason(purchase):
    chairs, members = (Browser(who).open("write", Section.VERDICT) for who in (purchase.chair, purchase.member))
    chairs.submit({"text": "The chair's words."})

    refused = members.submit({"text": "It scored 92.4% on Illuminate."})
    again = refused.submit({"text": "The member's words."})

    assert "The chair saved this section" in refused.text + again.text


def test_the_api_never_overwrites_a_revision_later_than_the_one_edited(purchase):
    chair, member = ApiClient(purchase.chair), ApiClient(purchase.member)
    assert chair.put("passages/limits/", {"text": "First.", "based_on": 0}).json()["revision"] == 1
    with nothing_stored():
        assert "First." in errors(member.put("passages/limits/", {"text": "Second.", "based_on": 0}))["text"]
    assert member.put("passages/limits/", {"text": "Second.", "based_on": 1}).json()["revision"] == 2


def test_cited_evidence_is_printed_with_its_interval(purchase):
    edit = {"text": "It did best.", "citations": [f"result:{purchase.harbor_70b.id}"]}
    ApiClient(purchase.chair).put("passages/limits/", edit)
    limits = Browser(purchase.auditor).open("pack").tree.get_element_by_id("section-limits").text_content()
    # Clopper-Pearson gives 78.8% to 92.9%.
    assert "Harbor 70B was right on 87 of 100 items: 87%, plausibly 79% to 93%" in limits


def test_evidence_that_does_not_exist_cannot_be_cited(purchase):
    response = ApiClient(purchase.chair).put("passages/verdict/", {"citations": ["result:nobody"]})
    assert "result:nobody" in errors(response)["citations"]


def test_a_decision_keeps_its_reasons(purchase):
    response = ApiClient(purchase.advance_to("decided").chair).put("passages/verdict/", {"text": " "})
    assert errors(response) == {"text": "A decision must keep its reasons."}
