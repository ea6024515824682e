import pytest

from evidencepack.core.claims import Claim, Disclosure
from evidencepack.core.documents import parse
from evidencepack.core.errors import InputError
from tests.support.claim_documents import DISCLOSURES, HIDDEN, claim, claim_data


def problems(data):
    with pytest.raises(InputError) as refusal:
        parse(Claim, data)
    return {problem.field: problem.message for problem in refusal.value.problems}


@pytest.mark.parametrize("field", ["tested", "conditions", "metric", "relevance"])
def test_each_of_the_four_fields_is_required(field):
    data = claim_data()
    del data[field]
    assert problems(data) == {field: "This needs an answer."}


@pytest.mark.parametrize("filler", ["N/A", "n.a.", "-", "TBD", "?", "unknown", "Available on request", "xxx", ""])
def test_filler_is_not_disclosure(filler):
    found = problems(claim_data(dict.fromkeys(DISCLOSURES, filler)))
    assert list(found) == DISCLOSURES
    assert all("answer “not disclosed”" in message for message in found.values())


@pytest.mark.parametrize("path", ["tested.benchmark", "tested.task", "metric.name", "metric.scoring_rule"])
def test_what_was_tested_and_the_metric_cannot_be_withheld(path):
    assert "is not an answer" in problems(claim_data({path: HIDDEN}))[path]


@pytest.mark.parametrize("answer", ["Not disclosed.", "UNDISCLOSED", {"status": "not_disclosed"}])
def test_not_disclosed_is_stored_as_such_and_printed_in_words(answer):
    made = claim({"conditions.hardware": answer})
    assert (made.undisclosed, str(made.conditions.hardware)) == (["Hardware"], "Not disclosed")


def test_does_not_apply_is_disclosure_only_with_a_reason():
    decoding = claim({"conditions.decoding": "N/A - it is a classifier"}).conditions.decoding
    assert (decoding.status, str(decoding)) == (Disclosure.DOES_NOT_APPLY, "Does not apply: it is a classifier")
    assert problems(claim_data({"conditions.decoding": {"status": "does_not_apply", "text": "TBD"}})) == {
        "conditions.decoding": "Say why this does not apply."
    }


def test_an_answer_cannot_be_both_stated_and_withheld():
    answer = {"status": "not_disclosed", "text": "bf16"}
    assert "Keep one of the two" in problems(claim_data({"conditions.quantisation": answer}))["conditions.quantisation"]


@pytest.mark.parametrize(("scale", "value"), [("fraction", 92.4), ("percent", 101), ("percent", -1)])
def test_a_value_must_lie_on_its_scale(scale, value):
    assert "not on the scale" in problems(claim_data({"metric.scale": scale, "metric.value": value}))["metric.value"]


@pytest.mark.parametrize(
    ("scale", "value", "figure"), [("percent", 92.4, "92.4%"), ("fraction", 0.861, "0.861"), ("other", 24525, "24,525")]
)
def test_a_value_is_printed_as_it_was_given(scale, value, figure):
    assert claim({"metric.scale": scale, "metric.value": value}).metric.figure == figure


def test_fit_is_shared_across_spellings_vendors_and_scores():
    rival = {"tested.benchmark": "illuminate", "tested.version": "Version 2.1", "metric.value": 3}
    assert claim(rival | {"conditions.model_version": "harbor-70b"}).benchmark_key == claim().benchmark_key


@pytest.mark.parametrize(
    "changes",
    [
        {"tested.benchmark": "Illuminate+"},
        {"tested.version": "21"},
        {"tested.task": "Summaries"},
        {"metric.name": "F1"},
    ],
)
def test_another_version_task_or_metric_is_rated_separately(changes):
    assert claim(changes).benchmark_key != claim().benchmark_key


def test_a_stored_claim_reads_back_whole():
    made = claim({"conditions.decoding": "does not apply: a classifier", "tested.version": HIDDEN})
    assert parse(Claim, made.as_json()) == made
