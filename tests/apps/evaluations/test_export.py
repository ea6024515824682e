import io

import openpyxl
import pytest

from apps.evaluations.models import Disclosure
from apps.files.models import Attachment
from apps.jobs.tasks import run_waiting_jobs
from tests.apps.clients import ApiClient, Browser
from tests.support.procurements import PROVENANCE, Purchase

pytestmark = pytest.mark.django_db

# With ids and questions that a spreadsheet would like to turn into numbers, dates and formulas.
ITEMS = [
    {"id": key, "input": question, "context": "A passage.", "source": "The proof.", "choices": ["Été", "Hiver"]}
    | {"target": "B"}
    for key, question in {"007": "=1+1, or winter?", "1-2": "Which is cold?\nPick one.", "2.10": "-5 °C is?"}.items()
]


def export(items):
    purchase = Purchase("rated")
    purchase.upload_test_set(items, scoring={"scorer": "choice"}, reason="These are closer to our work.")
    return purchase, ApiClient(purchase.chair).post("test-sets/export/", {"recipient": "Harbor's laboratory"})


def workbook(response):
    return openpyxl.load_workbook(io.BytesIO(response.getvalue()))


def test_the_questions_go_out_without_key_or_source_and_the_pack_says_to_whom():
    purchase, response = export(ITEMS)
    (sheet,) = workbook(response)
    assert list(sheet.values) == [
        ("id", "input", "context", "choices", "output"),
        *((item["id"], item["input"], "A passage.", '["Été", "Hiver"]', None) for item in ITEMS),
    ]
    assert sheet["B2"].data_type == "s"
    assert "Harbor's laboratory" in Browser(purchase.auditor).open("pack").text


def test_the_file_comes_back_as_answers_once_its_outputs_are_filled_in():
    purchase, response = export(ITEMS)
    book, filled = workbook(response), io.BytesIO()
    book.active["E2"], book.active["E3"], book.active["E4"] = "B", "Hiver", "A"
    book.save(filled)

    chair, file = ApiClient(purchase.chair), Attachment("questions.xlsx", filled.getvalue())
    run = chair.post(f"candidates/{purchase.harbor_70b.id}/answers/", {"provenance": PROVENANCE}, file)
    run_waiting_jobs()

    assert run.status_code == 201, run.content
    (result,) = chair.get("results/").json()["analysis"]["candidates"]
    assert (result["right"], result["items"], result["missing"]) == (2, 3, 0)


def test_a_passage_too_long_for_a_workbook_can_still_be_given_out():
    _, response = export([ITEMS[0] | {"context": "A long procedure. " * 2_000}, *ITEMS[1:]])
    assert (response.status_code, Disclosure.objects.count()) == (200, 1)
