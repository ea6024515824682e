"""What happens around an evaluation must not make an honest record fail its checks."""

import pytest

from apps.evaluations.actions import add_answers
from apps.evaluations.documents import AnswersDetails, ProbeRequest
from apps.evaluations.test_sets import add_probe
from apps.packs.actions import issue_pack
from apps.packs.record import attachments_of
from apps.vendors.actions import add_candidate, change_candidate
from evidencepack.core.candidates import Candidate
from evidencepack.core.documents import parse
from evidencepack.core.record.findings import chain_finding
from evidencepack.core.record.reading import Record
from evidencepack.core.record.recompute import check_figures
from tests.support.procurements import PROVENANCE, Purchase, answer_rows, item_rows, json_lines_file


@pytest.mark.django_db
def test_a_retired_probe_outdated_runs_and_a_changed_candidate_leave_the_record_whole():
    purchase = Purchase("planned")
    purchase.upload_test_set([row | {"context": "Add one."} for row in item_rows()])
    probe = add_probe(purchase.chair, request=ProbeRequest(purpose="no_context"))
    purchase.advance_to("submitted")
    change_candidate(purchase.harbor, purchase.harbor_70b, system=Candidate(name="Harbor 70B", model="harbor-70b-3"))
    add_candidate(purchase.chair, system=Candidate(name="Never evaluated", model="none"))
    purchase.advance_to("rated")
    purchase.upload_answers(purchase.harbor_70b, answer_rows(99))
    details = parse(AnswersDetails, {"provenance": PROVENANCE, "test_set": probe.name})
    add_answers(purchase.chair, purchase.harbor_70b, file=json_lines_file("a.jsonl", answer_rows(5)), details=details)
    purchase.upload_test_set(item_rows(), reason="The passages gave the answers away.")
    issued = issue_pack(purchase.advance_to("decided").chair)

    record = Record(attachments_of(issued, with_questions=False).__getitem__)
    assert "unbroken" in chain_finding(record, None, with_results=True)
    assert [run["counts"] for run in record.pack["local"]["runs"]] == [False, False, True, True]
    assert check_figures(record) == 200
