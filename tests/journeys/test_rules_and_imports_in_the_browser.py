"""A plan with gates and criteria, a vendor importing its results, and a committee reading the answers."""

import json

import pytest

from apps.files.models import Attachment
from tests.support.browser import Visitor, chromium
from tests.support.claim_documents import fit
from tests.support.installation import PASSWORD, running
from tests.support.procurements import PROVENANCE, WORKLOAD, answer_rows, item_rows, json_lines_file


def lm_eval_file(tasks=30):
    """Fictional results in the harness's format: two metrics for each task."""
    names = [f"lantern_{number}" for number in range(tasks)]
    scores = {"acc,none": 0.75, "acc_stderr,none": 0.0137, "acc_norm,none": 0.8, "acc_norm_stderr,none": 0.0126}
    content = {
        "results": {name: {"alias": name} | scores for name in names},
        "configs": {
            name: {"task": name, "num_fewshot": 5, "output_type": "multiple_choice", "test_split": "test"}
            for name in names
        },
        "versions": dict.fromkeys(names, 1.0),
        "n-shot": dict.fromkeys(names, 5),
        "higher_is_better": {name: {"acc": True, "acc_norm": True} for name in names},
        "n-samples": {name: {"original": 1000, "effective": 1000} for name in names},
        "config": {"model": "hf", "model_args": "pretrained=fictional/harbor-70b,dtype=bfloat16", "limit": None},
        "model_name": "fictional/harbor-70b",
    }
    return Attachment("results.json", json.dumps(content).encode())


@pytest.fixture
def people(tmp_path):
    with running(tmp_path) as installation, chromium() as browser:
        account = installation.first_account()
        procurement = account.post("procurements/", {"title": "Sums", "buyer": "Fictional Buyer"})["id"]
        api = account.within(procurement)
        api.put("plan/", {"workload": WORKLOAD})
        api.post("test-sets/", {"scoring": {"scorer": "number"}}, json_lines_file("items.jsonl", item_rows()))
        invitation = api.post("invitations/", {"email": "bids@example.org", "role": "vendor", "vendor": "Harbor"})
        chair, vendor = Visitor(browser, installation.url), Visitor(browser, installation.url)
        chair.open(f"/procurements/{procurement}/plan/")
        chair.submit("Sign in", {"login": "chair@example.org", "password": PASSWORD})
        vendor.open(invitation["url"])
        vendor.submit("Create account and join", {"name": "The bid manager", "password": PASSWORD})
        yield api, chair, vendor
        assert installation.log == ""


def test_gates_criteria_imported_claims_and_the_explorer(people):
    api, chair, vendor = people
    set_the_rules(chair)
    api.post("open/")
    offer(vendor)
    import_three_of_sixty_results(vendor)
    api.post("start-evaluation/")
    api.post("declaration/", {"interest": "none"})
    inform_and_shortlist(api, chair)
    rate_the_response(chair)
    collect_answers(api)
    read_the_answers(chair)


def set_the_rules(chair):
    chair.follow("Traffic mix and critical slices")
    chair.submit("Save", {"slice_0.share": 70, "slice_1.share": 10, "slice_1.is_critical": "true"})
    chair.sees("add up to 80")
    chair.submit("Save", {"slice_1.share": 30})
    chair.follow("Volume and the cost of checking")
    chair.submit("Save", {"volume.currency": "EUR", "volume.tasks_a_year": 10_000})
    chair.follow("Add a limit on a measure")
    chair.submit("Save", {"name": "Small sums", "limit": 95, "slice": "small"})
    chair.sees("Cannot be met")
    chair.follow("Change “Small sums”")
    chair.submit("Save", {"limit": 60})
    assert "Cannot be met" not in chair.text
    chair.follow("Add a yes-or-no requirement")
    chair.submit("Save", {"name": "Hosted here", "question": "Does the data stay in the country?"})
    chair.follow("Add a price criterion")
    chair.submit("Save", {"name": "Price", "weight": 30, "worst": 20_000, "best": 0})
    chair.follow("Add a rated criterion")
    words = {"poor": "None.", "adequate": "By email.", "good": "Same day.", "excellent": "Within an hour."}
    chair.submit("Save", {"name": "Support", "weight": 10, "question": "How do you support us?"} | words)
    chair.follow("Test set")
    chair.follow("Make a probe")
    chair.submit("Make it", {"purpose": "typos"})
    chair.sees("Typos")


def offer(vendor):
    vendor.follow("Your submission")
    vendor.follow("Enter a candidate")
    vendor.submit("Save", {"name": "Harbor 70B", "model": "fictional/harbor-70b"})
    vendor.follow("Give prices and facts")
    prices = {"prices.one_off": 0, "prices.yearly": 5_000, "prices.per_task": 0.1}
    vendor.submit("Save", prices | {"requirement_0": "true", "response_0": "We answer on the same day."})


def import_three_of_sixty_results(vendor):
    screens = []
    vendor.page.on("framenavigated", screens.append)
    vendor.follow("Import results from files")
    vendor.submit("Read the files", {"file": lm_eval_file()})
    vendor.sees("60 results")
    for place in (0, 2, 4):
        vendor.fill({"result": place})
    vendor.press("Continue")
    for withheld in vendor.page.locator('[value="not_disclosed"]').all():
        withheld.check()
    vendor.submit("Check the claims", {"shared.origin.same_system": "yes", "result_2.metric.value": 0.76})
    vendor.sees("The file gives 0.75")
    vendor.sees("off the claim's strength")
    vendor.press("Submit the claims")
    vendor.sees("3 claims received")
    assert len(screens) == 5


def inform_and_shortlist(api, chair):
    chair.follow("Overview")
    chair.follow("Benchmark fit")
    first, second = (each["name"] for each in api.get("benchmarks/")["results"][:2])
    chair.follow(first)
    chair.follow("Merge with another")
    chair.page.get_by_label(second).first.check()
    chair.submit("Merge", {"reason": "Two parts of one benchmark."})
    chair.follow(first)
    chair.follow("Split")
    chair.follow("Benchmark fit")
    chair.follow(first)
    chair.follow("Add a sample of its items")
    chair.submit("Compare", {"file": json_lines_file("sample.jsonl", item_rows(10))})
    chair.sees("nearly duplicate")
    for benchmark in api.get("benchmarks/")["results"]:
        for step in ("rating", "agreed"):
            api.post(f"benchmarks/{benchmark['id']}/{step}/", fit("partial").as_json())
    chair.follow("Candidates")
    chair.follow("Compare the claims like for like, and shortlist")
    chair.follow("Give a reason for Harbor 70B")
    chair.submit("Save", {"shortlisted": "true", "reason": "Its claims are the closest to our work."})
    chair.sees("closest to our work")


def rate_the_response(chair):
    chair.follow("Responses")
    chair.follow("Rate the response of Harbor 70B on Support")
    chair.submit("Submit my rating", {"level": "good", "reason": "Same day."})
    chair.follow("Agree the response of Harbor 70B on Support")
    chair.submit("Record the agreed rating", {"level": "good", "reason": "Same day."})


def collect_answers(api):
    api.post("candidates/", {"name": "Open 8B", "model": "open-8b"})
    for candidate, right in zip(api.get("candidates/")["results"], (90, 40), strict=True):
        for name, loss in (("", 0), ("Typos", 10)):
            file = json_lines_file("answers.jsonl", answer_rows(right - loss))
            api.post(f"candidates/{candidate['id']}/answers/", {"provenance": PROVENANCE, "test_set": name}, file)
    assert api.wait_for("results/", "analysis")["recommendation"]["headline"] == "Harbor 70B is recommended."


def read_the_answers(chair):
    chair.follow("Results")
    chair.follow("Read the answers side by side")
    chair.page.get_by_label("Show").select_option("disagreements")
    chair.press("Filter")
    chair.sees("50 items")
    chair.follow("Tag of Open 8B on q40")
    chair.submit("Save", {"tag.kind": "wrong_fact", "tag.severity": "major", "tag.is_pinned": "true"})
    chair.sees("50 items")
    chair.sees("Wrong fact, major")
    chair.follow("Pack")
    assert "What is 40 plus 1?" in chair.page.locator("#section-failures").inner_text()
