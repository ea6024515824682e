from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from statsmodels.stats.proportion import proportion_confint

from evidencepack.core.analysis.details.results import UNANSWERABLE
from evidencepack.core.items import Answer, Item
from tests.support.details import HINT3_SYSTEMS, candidates_of, details_of, hint3, hint3_rows, labelled

COSTLY = "CANCEL_ORDER"


@cache
def hint3_details(prevalence=None):
    return details_of(hint3(costly_class={"label": COSTLY.lower(), "miss_cost": 5, "prevalence": prevalence}))


def columns(system):
    rows = hint3_rows(system)
    return np.array([row["label"] for row in rows]), np.array([row["predicted_node"] for row in rows])


def exact(right, items):
    return pytest.approx((right / items, *proportion_confint(right, items, method="beta")))


@pytest.mark.parametrize(("place", "system"), list(enumerate(HINT3_SYSTEMS)))
def test_the_matrix_precision_and_recall_agree_with_scikit_learn_and_statsmodels(place, system):
    truth, given = columns(system)
    rows = hint3_details().confusions[place].classes
    labels = [row.label for row in rows]
    matrix = metrics.confusion_matrix(truth, given, labels=labels)
    assert [[row.given.get(label, 0) for label in labels] for row in rows] == matrix.tolist()
    precisions, recalls, _, sizes = metrics.precision_recall_fscore_support(
        truth, given, labels=labels, zero_division=np.nan
    )
    assert [row.unread for row in rows] == (sizes - matrix.sum(axis=1)).tolist()
    assert [row.recall.score for row in rows] == pytest.approx(recalls)
    assert [row.precision.score if row.precision else np.nan for row in rows] == pytest.approx(precisions, nan_ok=True)
    for row, right, size, named in zip(rows, matrix.diagonal(), sizes, matrix.sum(axis=0), strict=True):
        assert tuple(row.recall.figures) == exact(right, size)
        assert not named or tuple(row.precision.figures) == exact(right, named)


def test_the_baseline_is_scikit_learns_dummy():
    truth, _ = columns("bert")
    baseline = hint3_details().fixed_answer
    assert baseline.label == "NO_NODES_DETECTED"
    assert baseline.result.score == pytest.approx(DummyClassifier().fit(truth, truth).score(truth, truth))


@pytest.mark.parametrize(("place", "system"), list(enumerate(HINT3_SYSTEMS)))
def test_the_costly_class_agrees_with_scikit_learn_at_any_prevalence(place, system):
    truth, given = columns(system)
    is_costly, raised, named = truth == COSTLY, given == COSTLY, np.isin(given, truth)
    sampled = hint3_details().costly_class.results[place]
    assert tuple(sampled.sensitivity.figures) == exact((is_costly & raised).sum(), is_costly.sum())
    assert tuple(sampled.specificity.figures) == exact((~is_costly & ~raised & named).sum(), (~is_costly).sum())
    assert tuple(sampled.positive_value.figures) == exact((is_costly & raised).sum(), raised.sum())

    rare = hint3_details(prevalence=0.5).costly_class.results[place]
    weights = np.where(is_costly, 0.005 / is_costly.mean(), 0.995 / (~is_costly).mean())
    assert rare.positive_value.score == pytest.approx(metrics.precision_score(is_costly, raised, sample_weight=weights))
    assert rare.negative_value.score == pytest.approx(
        metrics.precision_score(~is_costly, ~raised & named, sample_weight=weights)
    )
    assert rare.weighted_error.score == pytest.approx(
        metrics.zero_one_loss(truth, given, sample_weight=weights * np.where(is_costly, 5, 1))
    )


def test_predictive_values_at_another_prevalence_cover_the_truth():
    dice, truth = np.random.default_rng(4), ["ill"] * 30 + ["well"] * 90
    answers = {
        str(run): np.where(dice.random(120) < [0.9] * 30 + [0.05] * 90, "ill", "well").tolist() for run in range(200)
    }
    evidence = labelled(truth, answers, costly_class={"label": "ill", "prevalence": 2})
    results = details_of(evidence).costly_class.results
    real, clear = 0.018 / (0.018 + 0.049), 0.931 / (0.931 + 0.002)
    assert np.mean([each.positive_value.low <= real <= each.positive_value.high for each in results]) >= 0.95
    assert np.mean([each.negative_value.low <= clear <= each.negative_value.high for each in results]) >= 0.95


def test_always_saying_normal_raises_no_alarm_and_only_equals_the_baseline():
    details = details_of(
        labelled(["ill"] * 2 + ["normal"] * 98, {"a": ["normal"] * 100}, costly_class={"label": "ill"})
    )
    (result,), (confusion,) = details.costly_class.results, details.confusions
    assert (result.sensitivity.score, result.specificity.score, result.positive_value) == (0, 1, None)
    assert result.negative_value.score == details.fixed_answer.result.score == 0.98
    assert (details.fixed_answer.leads["a"].difference, confusion.classes[1].precision) == (0, None)


def test_missing_failed_and_unreadable_answers_have_their_own_column():
    answers = ["cat", None, Answer("2", "", error="Timed out"), "no idea what it is", "cat"]
    cat, dog = details_of(labelled(["cat"] * 4 + ["dog"], {"a": answers})).confusions[0].classes
    assert (cat.given, cat.unread, cat.recall.score, cat.precision.score) == ({"cat": 1}, 3, 0.25, 0.5)
    assert (dog.given, dog.unread) == ({"cat": 1}, 0)


def test_an_items_repeats_share_it():
    answers = [
        Answer("0", "cat", 0),
        Answer("0", "cat", 1),
        Answer("0", "cat", 2),
        Answer("0", "dog", 3),
        Answer("1", "cat"),
    ]
    cat, _ = details_of(labelled(["cat", "dog"], {"a": answers})).confusions[0].classes
    assert cat.given == {"cat": 0.75, "dog": 0.25}
    assert cat.precision.score == pytest.approx(0.75 / 1.75)


def test_items_that_cannot_be_answered_are_a_class_given_by_declining():
    answers = ["cat", "I don't know.", "dog", "I don't know.", "cat"]
    rows = details_of(labelled(["cat", "cat", "dog", "", ""], {"a": answers})).confusions[0].classes
    (unanswerable,) = [row for row in rows if row.label == UNANSWERABLE]
    assert (unanswerable.given, unanswerable.precision.score) == ({"cat": 1, UNANSWERABLE: 1}, 0.5)


def test_any_accepted_label_is_right_for_the_candidate_and_the_baseline():
    items = [Item("0", "", ("cat",)), Item("1", "", ("cat",)), Item("2", "", ("dog", "cat")), Item("3", "", ("dog",))]
    candidates = candidates_of(items, {"a": [Answer(item.id, "cat") for item in items]})
    details = details_of(replace(labelled([], {}), items=items, candidates=candidates))
    assert details.fixed_answer.result.score == 0.75
    assert [row.given for row in details.confusions[0].classes] == [{"cat": 2}, {"cat": 1, "dog": 1}]


def test_a_costly_class_that_no_item_has_gives_no_figures():
    assert details_of(labelled(["cat", "dog"], {"a": ["cat"] * 2}, costly_class={"label": "wolf"})).costly_class is None
