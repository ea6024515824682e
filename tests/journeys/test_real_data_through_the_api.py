"""Public test sets and real models' answers, through the API and the workers to signed packs.

GSM8K and its model solutions are OpenAI's. EusTrivia and its answers are the HiTZ Center's. The totals are those that
their publishers' own marking gives; that marking is never uploaded.
"""

import io
import re

import pytest
from pypdf import PdfReader

from apps.files.models import Attachment
from tests.support.environment import json_lines, sample
from tests.support.installation import running
from tests.support.procurements import WORKLOAD, json_lines_file

GSM8K = {"6b_finetuning": 286, "6b_verification": 515, "175b_finetuning": 458, "175b_verification": 742}
EUS_TRIVIA = {"gpt-3.5-turbo-0125": 801, "gpt-4-0613": 1170, "gpt-4-0125-preview": 1254}


@pytest.fixture(scope="module")
def chair(tmp_path_factory):
    sample("test-sets")
    with running(tmp_path_factory.mktemp("real-data")) as installation:
        yield installation.first_account()
        assert installation.log == ""


def test_the_pack_states_gsm8ks_published_totals(chair):
    solutions = json_lines(sample("test-sets/gsm8k/example_model_solutions.jsonl"))
    answers = {
        model: [{"question": row["question"], "output": row[model]["solution"]} for row in solutions] for model in GSM8K
    }

    pdf = signed_pack(chair, sample("test-sets/gsm8k/test.jsonl"), "number", answers)

    assert stated_totals(pdf, GSM8K) == {model: {(right, 1319)} for model, right in GSM8K.items()}


def test_the_pack_states_eus_trivias_published_totals(chair):
    answers = {
        model: [
            {name: value for name, value in row.items() if name != "correct"}
            for row in json_lines(sample(f"test-sets/eus-trivia/{model}.jsonl"))
        ]
        for model in EUS_TRIVIA
    }

    pdf = signed_pack(chair, sample("test-sets/eus-trivia/items.jsonl"), "choice", answers)

    assert stated_totals(pdf, EUS_TRIVIA) == {model: {(right, 1715)} for model, right in EUS_TRIVIA.items()}


def signed_pack(account, items, scorer, answers):
    """One person compares models alone. The test set goes in exactly as it was published."""
    started = account.post("procurements/", {"title": "A comparison", "buyer": "Fictional Buyer"})
    chair = account.within(started["id"])
    chair.put("plan/", {"workload": WORKLOAD})
    chair.post("test-sets/", {"scoring": {"scorer": scorer}}, Attachment(items.name, items.read_bytes()))
    ids = {model: chair.post("candidates/", {"name": model, "model": model})["id"] for model in answers}
    chair.post("start-evaluation/")
    for model, rows in answers.items():
        provenance = {"produced_by": "The test set's publisher", "system": model, "witnessed": False}
        chair.post(f"candidates/{ids[model]}/answers/", {"provenance": provenance}, json_lines_file("out.jsonl", rows))
    analysis = chair.wait_for("results/", "analysis")
    chair.put("passages/verdict/", {"text": "It did best on these questions."})
    chair.post("decision/", {"award": analysis["recommendation"]["candidate"]})
    chair.post("pack/issue/")
    chair.wait_for("pack/issue/", "fingerprint")
    return chair.get("pack/pdf/")


def stated_totals(pdf, models):
    """Each "MODEL was right on R of N" in the printed pages. A line may break anywhere, so spaces are dropped."""
    text = re.sub(r"[\s,]", "", "".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages))
    return {
        model: {(int(right), int(total)) for right, total in re.findall(rf"{model}wasrighton(\d+)of(\d{{4}})", text)}
        for model in models
    }
