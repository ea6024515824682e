import numpy as np
import pytest
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss

from evidencepack.core.items import Answer
from tests.support.details import HINT3_SYSTEMS, details_of, hint3, hint3_rows, labelled


def test_bins_brier_score_and_coverage_agree_with_scikit_learn():
    for system, found in zip(HINT3_SYSTEMS, details_of(hint3()).calibrations, strict=True):
        rows = hint3_rows(system)
        right = np.array([row["label"] == row["predicted_node"] for row in rows])
        stated = np.array([float(row["predicted_node_score"]) for row in rows])
        scores, confidences = calibration_curve(right, stated, n_bins=10)
        assert [each.result.score for each in found.bins] == pytest.approx(scores)
        assert [each.confidence for each in found.bins] == pytest.approx(confidences)
        assert found.brier.score == pytest.approx(brier_score_loss(right, stated))
        for step in found.coverage:
            kept = stated >= step.confidence
            assert (step.share, step.result.score) == pytest.approx((kept.mean(), right[kept].mean()))
        assert found.coverage[-1].share == 1


def test_a_candidate_that_states_no_confidence_is_left_out():
    assert details_of(labelled(["cat", "dog"], {"a": ["cat", "dog"]})).calibrations == []


def test_leaving_the_confidence_off_wrong_answers_buys_no_coverage():
    answers = [Answer("0", "cat", confidence=1.0), "cat", None, Answer("3", "", error="Timed out", confidence=0.5)]
    (found,) = details_of(labelled(["cat", "dog", "dog", "dog"], {"a": answers})).calibrations
    assert found.without_confidence == 3
    assert [(step.share, step.result.score) for step in found.coverage] == [(0.25, 1)]


def test_each_repeat_keeps_its_own_confidence_and_adds_no_certainty():
    once = [Answer(str(n), "cat", confidence=0.9) for n in range(10)]
    doubts = [Answer(str(n), "dog", repeat=2**50, confidence=0.1) for n in range(10)]
    often = [Answer(str(n), "cat", repeat, confidence=0.9) for n in range(10) for repeat in range(5)]
    single, mixed = details_of(labelled(["cat"] * 10, {"once": once, "often": doubts + often})).calibrations
    assert [each.result.score for each in mixed.bins] == [0, 1]
    assert mixed.bins[1].result.low == pytest.approx(single.bins[0].result.low)
