import random
import subprocess
import sys
from dataclasses import replace

import pytest
from sklearn.metrics import accuracy_score

from evidencepack.core.analysis.details.results import Details
from evidencepack.core.items import Answer
from tests.support.details import details_of, eus_trivia, hint3, labelled


def test_reweighting_agrees_with_scikit_learn_on_eus_trivia():
    shares = {"erraza": 10, "zaila": 90}
    slices = [{"value": value, "share": share} for value, share in shares.items()]
    evidence = eus_trivia(traffic={"column": "difficulty", "slices": slices})
    levels = [item.slices["difficulty"] for item in evidence.items]
    weights = [shares[level] / levels.count(level) for level in levels]
    found = details_of(evidence).reweighting
    assert [each.sampled for each in found.slices] == [levels.count(value) / len(levels) for value in shares]
    assert [each.traffic for each in found.slices] == [0.1, 0.9]
    for candidate in evidence.candidates:
        right = [score.value for score in candidate.scores]
        expected = accuracy_score([1] * len(right), right, sample_weight=weights)
        assert found.results[candidate.key].score == pytest.approx(expected)


def repeated(repeats):
    """On each of ten items, only the last try is right."""
    return [Answer(str(n), "dog" if left else "cat", left) for n in range(10) for left in range(repeats)]


def test_answering_more_often_earns_no_more_tries():
    evidence = labelled(["cat"] * 10, {"twice": repeated(2), "often": repeated(10), "once": repeated(1)})
    found = [(each.candidate, each.tries, each.first.score, each.best.score) for each in details_of(evidence).tries]
    assert found == [("twice", 2, 0.5, 1), ("often", 2, pytest.approx(0.1), pytest.approx(0.2))]


def test_the_order_of_the_rows_changes_nothing():
    dice = random.Random(3)
    truth = dice.choices("abc", k=60)
    answers = [
        Answer(str(n), dice.choice("abc"), repeat, confidence=dice.random(), latency_ms=dice.random())
        for n in range(60)
        for repeat in range(dice.randint(0, 5))
    ]
    evidence = labelled(truth, {"x": answers}, costly_class={"label": "a", "prevalence": 3})

    def mixed(rows):
        return dice.sample(rows, len(rows))

    shuffled = [replace(each, answers=mixed(each.answers), scores=mixed(each.scores)) for each in evidence.candidates]
    assert details_of(replace(evidence, items=mixed(evidence.items), candidates=shuffled)) == details_of(evidence)


def test_the_figures_are_the_shares_and_the_document_survives_storage():
    details = details_of(hint3(costly_class={"label": "COD", "prevalence": 1.5}))
    assert {0.015, details.calibrations[0].brier.score, details.fixed_answer.result.high} <= set(details.figures)
    assert 0 <= min(details.figures) <= max(details.figures) <= 1
    assert Details.model_validate_json(details.model_dump_json()) == details


def test_pages_can_load_the_results_without_numpy():
    program = "import sys, evidencepack.core.analysis.details.results; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
