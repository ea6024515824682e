"""The small case, and reviewing by keyboard, in a browser."""

import re

from tests.support.browser import Visitor, chromium
from tests.support.installation import PASSWORD, running
from tests.support.model_server import ModelServer
from tests.support.procurements import PROVENANCE, WORKLOAD, answer_rows, item_rows, json_lines_file


def test_one_engineer_gets_from_a_new_account_to_a_signed_pack_in_ten_submissions(tmp_path):
    with running(tmp_path) as installation, chromium() as browser:
        engineer, submissions = Visitor(browser, installation.url), []
        engineer.page.on("request", lambda request: request.method == "POST" and submissions.append(request.url))
        engineer.open(f"/set-up/{installation.setup_code}/")
        engineer.submit("Create account", {"name": "The engineer", "email": "me@example.org", "password": PASSWORD})
        engineer.submit("Start", {"title": "A model for sums", "buyer": "Fictional Buyer"})
        engineer.follow("Continue")
        engineer.submit("Save", {f"workload.{name}": text for name, text in WORKLOAD.items()})
        engineer.follow("Continue")
        engineer.submit("Preview", {"file": json_lines_file("items.jsonl", item_rows())})
        engineer.press("Store the test set")
        engineer.follow("Continue")
        files = [json_lines_file("small.jsonl", answer_rows(60)), json_lines_file("large.jsonl", answer_rows(90))]
        engineer.submit("Preview", {"file": files})
        engineer.submit("Start the evaluation", {"witnessed": "true"})
        engineer.sees("large is recommended")
        engineer.follow("Overview")
        assert not re.search("approv|declar|benchmark fits|submissions", engineer.text, re.IGNORECASE)
        engineer.follow("Continue")
        engineer.submit("Save", {"text": "The larger model is clearly better."})
        engineer.follow("Record the decision")
        engineer.page.get_by_label("large (recommended)").check()
        engineer.press("Record the decision")
        engineer.follow("Issue the signed pack")
        engineer.press("Issue and sign")
        engineer.sees("The pack is signed")
    assert len(submissions) == 10


def kind_judge(call):
    """It fails only the trial's wrong answer, and so passes wrong sums too."""
    code = re.findall(r"VERDICT-\d+", call.prompt)[-1]
    return f"REASON: It reads well.\n{code}: {'FAIL' if 'three hours' in call.prompt else 'PASS'}"


def test_a_reviewer_labels_twenty_answers_by_keyboard_alone_and_the_judge_is_corrected(tmp_path):
    with running(tmp_path) as installation, chromium() as browser, ModelServer(kind_judge) as judge:
        account = installation.first_account()
        procurement = account.post("procurements/", {"title": "Sums", "buyer": "Fictional Buyer"})["id"]
        api = account.within(procurement)
        rubrics = [{"name": "Correct", "kind": "correct", "is_quality": True}]
        api.put("plan/", {"workload": WORKLOAD, "rubrics": rubrics, "reviewing": {"sample_size": 20}})
        api.post("test-sets/", {"scoring": {"scorer": "rubric"}}, json_lines_file("items.jsonl", item_rows()))
        candidate = api.post("candidates/", {"name": "Adder", "model": "adder-1"})["id"]
        api.post("start-evaluation/")
        api.post(
            f"candidates/{candidate}/answers/", {"provenance": PROVENANCE}, json_lines_file("a.jsonl", answer_rows(50))
        )

        chair = Visitor(browser, installation.url)
        chair.open(f"/procurements/{procurement}/grading/")
        chair.submit("Sign in", {"login": "chair@example.org", "password": PASSWORD})
        chair.follow("Add a judge")
        chair.submit("Save", {"name": "Kind judge", "url": judge.url, "model": "judge-1"})
        chair.submit("Start judging", {"discloses_test_set": "true"})
        chair.sees("Finished")
        unchecked = api.wait_for("results/", "analysis")["candidates"][0]
        assert (unchecked["score"], unchecked["graded_by"]) == (1, "unchecked_judge")

        chair.follow("Review 20 in the random sample")
        assert not re.search("Adder|reads well", chair.text)
        passed = sum(label_by_keyboard(chair.page, with_reason=number == 0) for number in range(20))
        chair.sees("20 of 20 answers settled")
        chair.follow("Read the labels given")
        chair.sees("Typed by keyboard")
        chair.sees("Kind judge (judge) It reads well.")
        api.post("results/")
        corrected = api.wait_for("results/", "analysis")["candidates"][0]
    assert corrected["graded_by"] == "checked_judge"
    assert corrected["low"] < 0.5 < corrected["high"] < 1
    assert abs(corrected["score"] - passed / 20) < 0.05


def label_by_keyboard(page, *, with_reason):
    is_right = page.locator("#answer").inner_text() != "-1"
    if with_reason:
        page.keyboard.press("r")
        page.keyboard.type("Typed by keyboard: pass or fail")
        page.keyboard.press("Escape")
    with page.expect_navigation():
        page.keyboard.press("p" if is_right else "f")
    return is_right
