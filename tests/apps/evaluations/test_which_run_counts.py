import pytest

from apps.jobs.tasks import run_waiting_jobs
from apps.vendors.actions import add_candidate
from evidencepack.core.candidates import Candidate
from tests.apps.clients import ApiClient, Browser, errors
from tests.support.procurements import WORKLOAD, Purchase, answer_rows, item_rows

pytestmark = pytest.mark.django_db

AT_FIRST = {"Northlight 3": (70, 100), "Harbor 70B": (87, 100)}


@pytest.fixture
def purchase():
    return Purchase("scored")


def analysis(purchase):
    return ApiClient(purchase.auditor).get("results/").json()["analysis"]


def totals(purchase):
    run_waiting_jobs()
    found = analysis(purchase)
    return found and {each["name"]: (each["right"], each["items"]) for each in found["candidates"]}


def why_not(purchase):
    return [run["why_not"] for run in ApiClient(purchase.auditor).get("runs/").json()["results"]]


def set_aside(purchase, run):
    return ApiClient(purchase.chair).post(f"runs/{run.id}/set-aside/", {"reason": "It was the wrong file."})


def correct_the_key(purchase):
    """Both candidates answered -1 to the last five items, and only Harbor was right on item 80."""
    rows = item_rows()
    for row in [rows[80], *rows[95:]]:
        row["target"] = "-1"
    purchase.upload_test_set(rows, reason="Six keys were wrong.")


def test_the_first_complete_run_counts_and_a_better_one_stays_on_record(purchase):
    purchase.upload_answers(purchase.northlight_3, answer_rows(100))
    assert totals(purchase) == AT_FIRST
    assert why_not(purchase) == ["", "", "An earlier complete run counts."]


def test_setting_a_run_aside_lets_the_next_count_and_the_pack_says_why(purchase):
    purchase.upload_answers(purchase.northlight_3, answer_rows(75))
    purchase.upload_answers(purchase.northlight_3, answer_rows(100))
    set_aside(purchase, purchase.northlight_run)
    assert totals(purchase) == AT_FIRST | {"Northlight 3": (75, 100)}
    assert "Set aside by the chair: It was the wrong file." in Browser(purchase.auditor).open("pack").text
    assert "already been set aside" in errors(set_aside(purchase, purchase.northlight_run))[""]


def test_a_corrected_key_rescores_everyone_without_new_answers(purchase):
    correct_the_key(purchase)
    assert totals(purchase) == {"Northlight 3": (76, 100), "Harbor 70B": (91, 100)}
    assert why_not(purchase) == ["", ""]


def test_a_changed_scoring_rule_rescores_everyone(purchase):
    purchase.upload_test_set(scoring={"scorer": "number", "tolerance": 90}, reason="Near enough will do.")
    # The wrong answer, -1, is within 90 of the keys up to 89.
    assert totals(purchase) == {"Northlight 3": (89, 100), "Harbor 70B": (89, 100)}


@pytest.mark.parametrize("change", [{"input": "What is 1 plus 0?"}, {"context": "Sums are whole."}, {"id": "new"}])
def test_changed_questions_need_new_answers_from_everyone(purchase, change):
    first, *rest = item_rows()
    purchase.upload_test_set([first | change, *rest], reason="One question was unclear.")
    assert totals(purchase) is None
    assert why_not(purchase) == ["It answered questions that have since changed."] * 2

    purchase.upload_answers(purchase.harbor_70b, answer_rows(51)[1:])
    assert totals(purchase) == {"Harbor 70B": (50, 100)}


def test_dropped_items_leave_everyones_score_and_denominator(purchase):
    purchase.upload_test_set(item_rows()[:9:-1], reason="Ten were out of scope.")
    assert totals(purchase) == {"Northlight 3": (60, 90), "Harbor 70B": (77, 90)}


def test_missing_answers_stay_in_the_denominator():
    purchase = Purchase("rated")
    purchase.upload_answers(purchase.harbor_70b, answer_rows(100)[:60])
    assert totals(purchase) == {"Harbor 70B": (60, 100)}
    assert analysis(purchase)["candidates"][0]["missing"] == 40


def test_a_run_whose_every_answered_item_was_dropped_is_named_rather_than_scored_0():
    purchase = Purchase("rated")
    purchase.upload_answers(purchase.northlight_3, answer_rows(70))
    emptied = purchase.upload_answers(purchase.harbor_70b, answer_rows(100)[:10])
    purchase.upload_test_set(item_rows()[10:], reason="Ten were out of scope.")
    assert totals(purchase) is None
    assert "Harbor 70B has no answers" in Browser(purchase.chair).open("results").text
    set_aside(purchase, emptied)
    assert totals(purchase) == {"Northlight 3": (60, 90)}


@pytest.mark.parametrize(
    "change",
    [
        correct_the_key,
        lambda purchase: set_aside(purchase, purchase.northlight_run),
        lambda purchase: purchase.save_plan(workload=WORKLOAD | {"difficulty": "Hard."}, reason="It is harder."),
    ],
    ids=["key", "run", "plan"],
)
def test_old_results_are_never_shown_while_a_change_is_being_scored(purchase, change):
    change(purchase)
    assert ApiClient(purchase.auditor).get("results/").json()["scoring"]["state"] == "waiting"
    assert analysis(purchase) is None
    assert not any("87 of 100" in Browser(purchase.auditor).open(page).text for page in ("results", "pack"))
    assert "Harbor 70B" in totals(purchase)


def test_results_come_back_after_the_chair_enters_a_candidate_with_a_vendors_name(purchase):
    add_candidate(purchase.chair, system=Candidate(name="Harbor 70B", model="The open-weight release"))
    assert totals(purchase) == {"Northlight 3": (70, 100), "Harbor 70B (Harbor)": (87, 100)}


def test_a_candidate_that_was_not_evaluated_has_no_score():
    purchase = Purchase("rated")
    purchase.upload_answers(purchase.harbor_70b, answer_rows(87))
    assert totals(purchase) == {"Harbor 70B": (87, 100)}
    pack = Browser(purchase.auditor).open("pack").text
    assert "Northlight 3" in pack
    assert "Northlight 3 was right" not in pack
    assert "on 0 of 100" not in pack
