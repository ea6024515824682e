import numpy as np
import pytest
from sklearn.metrics import accuracy_score, recall_score
from statsmodels.stats.proportion import proportion_confint

from evidencepack.core.analysis.frames import Frames, NoEvidenceError, Scope
from evidencepack.core.analysis.item_scores import by_variant
from evidencepack.core.analysis.layout import Layout
from evidencepack.core.analysis.measures import Performance
from evidencepack.core.measures import Measure
from tests.support.decisions import VOLUME, changed, labelled, planned, right, timed, traffic

TOPICS = ["easy"] * 80 + ["hard"] * 20
SCORES = {"A": right(72, 80) + right(10, 20)}


def performance(evidence):
    frames, (own,) = Frames(Layout(evidence), evidence.scoring, evidence.rules), evidence.candidates
    return Performance(frames, by_variant(own.scores, frames.layout)[""], own.answers)


@pytest.mark.parametrize(
    ("shares", "quality", "problem"),
    [
        ({}, 82, None),
        ({"easy": 25, "HARD": 75}, 60, None),
        ({"easy": 1, "hard": 3}, 60, None),
        ({"hard": 75}, 60, "no share of traffic to “easy”. Those items stand for the remaining 25%"),
        ({"hard": 100}, 50, "Those items count for nothing"),
        ({"easy": 10, "hard": 30, "odd": 60}, 60, "no items in “odd”"),
    ],
)
def test_quality_is_reweighted_to_the_shares_of_traffic(shares, quality, problem):
    own = performance(planned(SCORES, topics=TOPICS, traffic=traffic(**shares)))
    assert own.figure(Measure.QUALITY).value == pytest.approx(quality)
    assert [problem in found for found in own.frames.mix.problems] == ([True] if problem else [])
    assert own.figure(Measure.QUALITY, Scope(slice="Easy")).value == 90


def test_review_effort_follows_the_errors():
    figure = performance(planned(SCORES, volume=VOLUME)).figure(Measure.REVIEW_EFFORT)
    low, high = proportion_confint(18, 100, method="beta")
    assert (figure.value, figure.low, figure.high) == pytest.approx((2.8, 1 + 10 * low, 1 + 10 * high))


def test_the_measures_of_a_costly_class_match_scikit_learn():
    random = np.random.default_rng(1)
    true = random.choice(["tumour", "cyst", "normal"], 300, p=[0.2, 0.2, 0.6])
    said = np.where(random.random(300) < 0.7, true, random.choice(["tumour", "cyst", "normal"], 300))
    own = performance(labelled(true.tolist(), {"A": said.tolist()}, costly_class={"label": "Tumour", "miss_cost": 5}))
    sick = true == "tumour"
    found = [
        own.figure(each).value / 100 for each in (Measure.SENSITIVITY, Measure.SPECIFICITY, Measure.WEIGHTED_ERROR)
    ]
    assert found == pytest.approx(
        [
            recall_score(sick, said == "tumour"),
            recall_score(~sick, said != "tumour"),
            1 - accuracy_score(true, said, sample_weight=np.where(sick, 5, 1)),
        ]
    )


@pytest.mark.parametrize("scorer", ["label", "exact"])
def test_a_missing_failed_or_unreadable_answer_neither_catches_nor_clears(scorer):
    said = ["tumour", None, "!", "hmm", "normal", None, "!", "hmm"]
    own = performance(
        labelled(["tumour"] * 4 + ["normal"] * 4, {"A": said}, scorer=scorer, costly_class={"label": "tumour"})
    )
    assert [own.figure(each).value for each in (Measure.SENSITIVITY, Measure.SPECIFICITY)] == [25, 25]


def test_weighted_error_is_taken_at_the_workloads_prevalence():
    true, said = ["tumour"] * 10 + ["normal"] * 10, ["tumour"] * 5 + ["normal"] * 14 + ["tumour"]
    own = performance(labelled(true, {"A": said}, costly_class={"label": "tumour", "prevalence": 2}))
    assert own.figure(Measure.WEIGHTED_ERROR).value == pytest.approx(100 * (0.2 * 0.5 + 0.98 * 0.1) / 1.18)


def test_latency_is_taken_within_a_slice_and_needs_nearly_every_answer_timed():
    evidence = planned(SCORES, topics=TOPICS, traffic=traffic())
    own = performance(changed(evidence, answers={"A": timed(range(100))}))
    assert own.figure(Measure.MEDIAN_LATENCY, Scope(slice="hard")).value == 89.5
    patchy = performance(changed(evidence, answers={"A": timed([1] * 80 + [None] * 20)}))
    with pytest.raises(NoEvidenceError, match="only 80 of 100 answers were timed"):
        patchy.figure(Measure.P95_LATENCY)
