"""Verdicts made by an evaluation harness count as local evidence only on the chair's word."""

import json

import pytest

from apps.files.models import Attachment
from apps.vendors.actions import add_candidate
from apps.workflow.actions import start_evaluation
from evidencepack.core.candidates import Candidate
from tests.apps.clients import ApiClient, accepted, analysis_for, errors, nothing_stored
from tests.support.procurements import PROVENANCE, Purchase, json_lines_file

PASSED = [1, 1, 1, 0]


def inspect_log():
    samples = [
        {
            "id": n,
            "epoch": 1,
            "input": f"Fix build {n}.",
            "target": "",
            "output": {"completion": "Done."},
            "scores": {"tests": {"value": "C" if passed else "I"}},
        }
        for n, passed in enumerate(PASSED)
    ]
    run = {"run_id": "r", "task": "builds", "model": "fictional/heron", "config": {}}
    return Attachment("builds.json", json.dumps({"status": "success", "eval": run, "samples": samples}).encode())


def lm_eval_samples():
    reply = {"target": "4", "resps": [["4."]], "filtered_resps": ["4"], "metrics": ["exact_match"]}
    lines = [reply | {"doc_id": n, "doc": {"question": f"Sum {n}?"}, "exact_match": x} for n, x in enumerate(PASSED)]
    return json_lines_file("samples_sums.jsonl", lines)


@pytest.mark.django_db
@pytest.mark.parametrize("log", [inspect_log(), lm_eval_samples()], ids=["Inspect", "lm-eval"])
def test_a_harness_log_needs_the_chairs_confirmation_as_test_set_and_as_answers(log):
    purchase = Purchase()
    purchase.save_plan()
    chair = ApiClient(purchase.chair)

    def upload(path, details):
        with nothing_stored():
            assert "held out" in errors(chair.post(path, details, log))["is_held_out"]
        accepted(chair.post(path, details | {"is_held_out": True}, log))

    upload("test-sets/", {"scoring": {"scorer": "graded"}})
    heron = add_candidate(purchase.chair, system=Candidate(name="Heron", model="heron-1"))
    start_evaluation(purchase.chair)
    upload(f"candidates/{heron.id}/answers/", {"provenance": PROVENANCE})
    assert [(each["score"], each["items"]) for each in analysis_for(purchase.chair)["candidates"]] == [(0.75, 4)]
