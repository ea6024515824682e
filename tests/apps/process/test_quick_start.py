"""With no vendors, answer files bring their candidates with them."""

import pytest

from apps.evaluations.documents import AnswersDetails
from apps.workflow.quick_start import AnsweredCandidate, start_quickly
from evidencepack.core.candidates import Candidate
from evidencepack.core.errors import InputError, NotAllowedError
from tests.apps.clients import analysis_for, nothing_stored
from tests.support.procurements import PROVENANCE, Purchase, answer_rows, json_lines_file


def entry(name, rows):
    file = json_lines_file(f"{name}.jsonl", rows)
    return AnsweredCandidate(Candidate(name=name, model=name), file, AnswersDetails(provenance=PROVENANCE))


@pytest.fixture
def chair(db):
    purchase = Purchase()
    purchase.save_plan()
    purchase.upload_test_set()
    return purchase.chair


def test_two_answer_files_give_results_with_no_declaration_asked_for(chair):
    start_quickly(chair, [entry("Alder", answer_rows(70)), entry("Birch", answer_rows(87))])
    assert {each["name"]: each["right"] for each in analysis_for(chair)["candidates"]} == {"Alder": 70, "Birch": 87}


@pytest.mark.parametrize("second", [entry("alder", answer_rows(87)), entry("Birch", [{"id": "x", "output": "1"}])])
def test_one_bad_entry_stores_nothing(chair, second):
    with nothing_stored(), pytest.raises(InputError):
        start_quickly(chair, [entry("Alder", answer_rows(70)), second])
    assert chair.procurement.phase == "planning"


def test_it_is_no_way_round_invited_vendors(db):
    with pytest.raises(NotAllowedError, match="open submissions first"):
        start_quickly(Purchase("planned").chair, [entry("Alder", answer_rows(70))])
