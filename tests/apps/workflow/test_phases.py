import pytest

from apps.procurements.models import Phase
from apps.vendors.actions import add_candidate
from evidencepack.core.candidates import Candidate
from tests.apps.clients import ApiClient, Browser, errors, nothing_stored
from tests.support.claim_documents import claim_data
from tests.support.procurements import PROVENANCE, WORKLOAD, Purchase, answer_rows, item_rows, json_lines_file

pytestmark = pytest.mark.django_db

HARDER = WORKLOAD | {"difficulty": "Many sums carry."}
REASON = {"reason": "The work has changed."}


def refusal(response):
    return errors(response, 403)[""]


def test_opening_says_what_is_still_missing():
    purchase = Purchase()
    chair = ApiClient(purchase.chair)
    assert refusal(chair.post("open/")) == "Describe the workload first."
    purchase.save_plan()
    assert refusal(chair.post("open/")) == "Upload the test set first."
    purchase.upload_test_set()
    assert refusal(chair.post("open/")) == "Invite at least one vendor first."
    purchase.join("vendor", "Harbor's bid manager", "Harbor")
    assert refusal(chair.post("start-evaluation/")) == "Vendors have been invited, so open submissions first."
    assert chair.post("open/").json()["phase"] == Phase.OPEN


def test_one_person_goes_from_planning_straight_to_evaluation():
    purchase = Purchase()
    purchase.save_plan()
    purchase.upload_test_set()
    chair = ApiClient(purchase.chair)
    assert refusal(chair.post("start-evaluation/")) == "Enter at least one candidate first."
    add_candidate(purchase.chair, system=Candidate(name="Open 8B", model="open-8b"))
    assert "Open submissions" not in Browser(purchase.chair).open("overview").text
    assert chair.post("start-evaluation/").json()["phase"] == Phase.EVALUATION


def test_phases_never_repeat_or_go_back():
    purchase = Purchase()
    chair = ApiClient(purchase.chair)
    for stage, paths, why in [
        ("opened", ["open/"], "submissions are still open"),
        ("closed", ["open/", "start-evaluation/"], "the evaluation has started"),
        ("decided", ["open/", "start-evaluation/", "cancel/"], "the decision has been recorded"),
    ]:
        purchase.advance_to(stage)
        with nothing_stored():
            assert all(why in refusal(chair.post(path, REASON)) for path in paths)


def test_vendors_submit_only_while_submissions_are_open():
    purchase = Purchase("planned")
    vendor, system = ApiClient(purchase.harbor), {"name": "Harbor 8B", "model": "harbor-8b"}
    assert "still being planned" in refusal(vendor.post("candidates/", system))
    purchase.advance_to("closed")
    candidate = f"candidates/{purchase.harbor_70b.id}/"
    with nothing_stored():
        late = [
            vendor.post("candidates/", system),
            vendor.put(candidate, system),
            vendor.post(f"{candidate}claims/", claim_data()),
            vendor.post(f"claims/{purchase.harbor_claim.id}/corrections/", claim_data()),
        ]
    assert all("the evaluation has started" in refusal(response) for response in late)


@pytest.mark.parametrize("ending", ["the decision has been recorded", "the procurement was cancelled"])
def test_the_evidence_is_fixed_once_it_is_over(ending):
    purchase = Purchase("decided" if "decision" in ending else "reasoned")
    chair = ApiClient(purchase.chair)
    chair.post("cancel/", REASON)
    items, answers = json_lines_file("items.jsonl", item_rows()), json_lines_file("answers.jsonl", answer_rows(99))
    with nothing_stored():
        attempts = [
            chair.put("plan/", {"workload": HARDER} | REASON),
            chair.post("test-sets/", {"scoring": {"scorer": "number"}} | REASON, items),
            chair.post("candidates/", {"name": "Open 8B", "model": "open-8b"}),
            chair.post(f"candidates/{purchase.harbor_70b.id}/answers/", {"provenance": PROVENANCE}, answers),
            chair.post(f"runs/{purchase.harbor_run.id}/set-aside/", REASON),
            chair.post("decision/", {"award": str(purchase.northlight_3.id)}),
        ]
    assert all(ending in refusal(response) for response in attempts)


def test_changes_are_free_during_planning():
    saved = ApiClient(Purchase("planned").chair).put("plan/", {"workload": HARDER}).json()
    assert (saved["version"], saved["reason"]) == (2, "")


def test_saving_the_same_plan_makes_no_version():
    chair = ApiClient(Purchase("opened").chair)
    with nothing_stored():
        assert chair.put("plan/", {"workload": WORKLOAD}).json()["version"] == 1


def test_after_planning_a_change_needs_a_reason_which_the_pack_prints():
    purchase = Purchase("opened")
    chair = ApiClient(purchase.chair)
    items, details = json_lines_file("items.jsonl", item_rows(50)), {"scoring": {"scorer": "number"}}
    with nothing_stored():
        assert "amendment" in errors(chair.put("plan/", {"workload": HARDER}))["reason"]
        assert "amendment" in errors(chair.post("test-sets/", details | {"reason": " "}, items))["reason"]

    assert chair.put("plan/", {"workload": HARDER} | REASON).json()["version"] == 2
    assert chair.post("test-sets/", details | {"reason": "Half were out of date."}, items).json()["version"] == 2

    pack = Browser(purchase.auditor).open("pack").text
    assert "The work has changed." in pack
    assert "Half were out of date." in pack
    assert "The work has changed." in Browser(purchase.harbor).open("plan").text
    assert [version.plan.workload.difficulty for version in purchase.procurement.plan_versions.order_by("number")] == [
        "Some sums carry.",
        "Many sums carry.",
    ]


def test_editing_the_workload_in_the_form_keeps_the_rest_of_the_plan():
    purchase = Purchase()
    purchase.save_plan(prompting={"system": "Answer with a number."})
    Browser(purchase.chair).open("workload").submit({"workload.difficulty": HARDER["difficulty"]})
    plan = ApiClient(purchase.chair).get("plan/").json()["plan"]
    assert (plan["workload"], plan["prompting"]["system"]) == (HARDER, "Answer with a number.")
