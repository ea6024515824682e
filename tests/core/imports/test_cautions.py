import numpy as np
import pytest
from scipy.stats import sem

from evidencepack.core.imports.cautions import cautions
from evidencepack.core.imports.results import ImportedResult


def warned(**fields):
    return " ".join(cautions(ImportedResult(**fields)))


@pytest.mark.parametrize(
    "metric", ["pass@10", "pass_at_10", "exact_match@10", "pass@k:k=10&n=20", "Best-of-10 accuracy"]
)
def test_the_best_of_several_attempts_is_flagged(metric):
    assert "best of 10 attempts" in warned(metric=metric)


@pytest.mark.parametrize(
    "metric", ["pass@1", "pass@k:k=1&n=4", "math_pass@1:32_samples", "ndcg_at_10", "recall@5", "maj@1"]
)
def test_one_attempt_and_ranking_depths_are_not(metric):
    assert warned(metric=metric) == ""


def test_a_majority_vote_is_flagged():
    assert "majority vote over 64" in warned(metric="exact_match", configuration="filter maj@64")


@pytest.mark.parametrize(("right", "items"), [(1, 2), (0, 30), (1, 250), (261, 300), (700, 14_042)])
@pytest.mark.parametrize("top", [1, 100])
def test_an_honest_standard_error_fits_on_either_scale(right, items, top):
    marks = (np.arange(items) < right) * top
    assert warned(metric="acc", value=marks.mean(), stderr=sem(marks), items=items) == ""


@pytest.mark.parametrize("true_items", [100, 10_000])
def test_a_standard_error_from_another_item_count_is_flagged(true_items):
    stderr = sem(np.arange(true_items) < 0.8 * true_items)
    assert "does not fit the item count" in warned(metric="accuracy", value=0.8, stderr=stderr, items=1000)


def test_rounding_and_other_kinds_of_metric_raise_no_alarm():
    assert warned(metric="accuracy", value=0.8, stderr=0.01, items=4000) == ""
    assert warned(metric="perplexity", value=0.8, stderr=0.5, items=4000) == ""
