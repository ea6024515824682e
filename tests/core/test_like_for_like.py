import pytest
from hypothesis import given
from hypothesis import strategies as st

from evidencepack.core.like_for_like import CitedClaim, compare_claims
from evidencepack.core.strength import strength_of
from tests.support.claim_documents import CONDITIONS, HIDDEN, claim, fit


def cited(candidate, changes=None, *, rated=True):
    made = claim(changes)
    return CitedClaim(
        id=candidate[0], candidate=candidate, claim=made, strength=strength_of(made, fit() if rated else None)
    )


def compared(northlight=None, harbor=None):
    [comparison] = compare_claims([cited("Northlight", northlight), cited("Harbor", harbor)])
    return comparison


def test_different_models_under_the_same_conditions_are_like_for_like():
    assert compared({}, {"conditions.model_version": "harbor-70b"}).as_json() == {
        "benchmark": "Illuminate",
        "claim_ids": ["H", "N"],
        "like_for_like": True,
        "differing": [],
        "hidden": [],
        "sentences": [
            "The Illuminate figures are like for like: they state the same test, conditions and metric.",
            "No candidate has the stronger evidence here: each has a strong claim.",
        ],
        "noise": "There is no gap between Harbor and Northlight.",
        "saturation": "The benchmark looks saturated: every figure is within 10 points of perfect, so it can hardly "
        "tell good systems apart.",
    }


@pytest.mark.parametrize(
    "changes",
    [
        {"tested.benchmark": "ILLUMINATE", "tested.version": "v2.1", "conditions.quantisation": "BF-16"},
        {"metric.scale": "fraction", "metric.value": 0.887},
        {"tested.items": 1000},
    ],
)
def test_spelling_scale_and_an_optional_count_make_no_difference(changes):
    assert compared(changes).like_for_like


@pytest.mark.parametrize(
    ("path", "answer", "name"),
    [
        ("tested.version", "21", "Benchmark version"),
        ("tested.task", "Summarising", "Task"),
        ("tested.split", "validation", "Split"),
        ("tested.items", 200, "Number of items"),
        ("metric.name", "F1", "Metric"),
        ("conditions.configuration", "0-shot", "Configuration"),
        ("conditions.decoding", "does not apply: it ranks the options", "Decoding"),
    ],
)
def test_each_difference_is_named(path, answer, name):
    comparison = compared({"tested.items": 1000}, {path: answer})
    assert (comparison.like_for_like, comparison.differing, comparison.hidden) == (False, [name], [])
    assert comparison.sentences[:2] == [
        "The Illuminate figures are not like for like.",
        f"They differ in {name.lower()}.",
    ]


def test_it_says_what_is_hidden_and_by_whom_and_whose_evidence_is_stronger():
    comparison = compared({"conditions.decoding": HIDDEN, "conditions.model_version": HIDDEN, "tested.split": ""})
    assert (comparison.like_for_like, comparison.hidden) == (False, ["Split", "Model version", "Decoding"])
    assert comparison.sentences == [
        "The Illuminate figures cannot be shown to be like for like.",
        "Not disclosed for Northlight: split, model version and decoding.",
        "The claim for Harbor is the stronger evidence (strong), judged on fit and disclosure and not on the score.",
    ]


def test_hiding_the_same_conditions_is_not_agreement():
    hidden = dict.fromkeys(CONDITIONS, HIDDEN)
    comparison = compared(hidden, hidden)
    assert (comparison.like_for_like, len(comparison.hidden)) == (False, 5)
    assert comparison.sentences[-1] == "None of these claims carries weight as evidence."


def test_a_split_that_nobody_names_is_a_stated_assumption():
    comparison = compared({"tested.split": ""}, {"tested.split": ""})
    assert comparison.like_for_like
    assert "No claim names its split, so this takes them to use the same one." in comparison.sentences


def test_names_of_one_benchmark_are_grouped_and_its_variants_are_not():
    names = {"Alder": "BBH", "Birch": "big bench hard", "Cedar": "MMLU", "Damson": "MMLU-Pro"}
    comparisons = compare_claims([cited(candidate, {"tested.benchmark": name}) for candidate, name in names.items()])
    assert [(each.benchmark, each.claim_ids) for each in comparisons] == [("BIG-Bench Hard", ["A", "B"])]


def test_one_candidate_is_not_compared_with_itself():
    assert compare_claims([cited("Harbor"), cited("Harbor", {"tested.task": "Summarising"})]) == []


@given(st.lists(st.floats(0, 100), min_size=3, max_size=3), st.permutations(range(3)))
def test_neither_scores_nor_the_order_of_arrival_change_the_order_or_the_stronger_evidence(values, order):
    def claims(values):
        return [
            cited("Alder", {"metric.value": values[0]}, rated=False),
            cited("Birch", {"metric.value": values[1]}),
            cited("Cedar", {"metric.value": values[2]}),
        ]

    [comparison] = compare_claims([claims(values)[place] for place in order])
    [usual] = compare_claims(claims([1, 2, 3]))
    assert (comparison.claim_ids, comparison.sentences) == (usual.claim_ids, usual.sentences)
    assert comparison.sentences[-1].startswith("The claims for Birch and Cedar are the stronger evidence")
