import numpy as np
import pytest
from scipy.stats import binomtest

from evidencepack.core.stats.correction import Correction
from evidencepack.core.stats.means import DIFFERENCES, Design
from tests.support.judged import truth_and_judge

TRIALS = 400


def corrected(truth, judged, sampled):
    """The first items are the sample."""
    labels = np.where(np.arange(len(truth)) < sampled, truth, np.nan)
    return Correction(judged, labels, np.zeros(len(truth), np.bool_))


def figures(means):
    return np.concatenate([means.mean, means.low, means.high])


def covers(means, value):
    return means.low.item() <= value <= means.high.item()


def width(means):
    return (means.high - means.low).item()


def test_with_every_item_labelled_it_is_the_plain_interval_whatever_the_design():
    random = np.random.default_rng(1)
    (a, judged_a), (b, judged_b) = (truth_and_judge(random, 90, 0.7, 0.3, 0.1) for _ in "ab")
    design = Design(np.arange(90) % 3, np.arange(90) // 5, random.uniform(0.5, 2, 90))
    own, other = corrected(a, judged_a, 90).on(design), corrected(b, judged_b, 90).on(design)
    assert figures(own.means(design)) == pytest.approx(figures(design.means(a)))
    assert figures(own.gap(other, design)) == pytest.approx(figures(design.means(a - b, DIFFERENCES)))


@pytest.mark.parametrize("right", [0, 1, 13, 20])
def test_a_judge_that_passes_everything_leaves_clopper_pearson_on_the_labels(right):
    design, exact = Design.whole(500), binomtest(right, 20).proportion_ci()
    means = corrected((np.arange(500) < right) * 1.0, np.ones(500), 20).on(design).means(design)
    assert figures(means) == pytest.approx([right / 20, exact.low, exact.high])


def test_on_passes_and_fails_the_figure_is_that_of_stratifying_by_the_verdict():
    truth, judged = truth_and_judge(np.random.default_rng(2), 800, 0.6, 0.3, 0.1)
    strata = sum(np.mean(judged == each) * truth[:80][judged[:80] == each].mean() for each in (0, 1))
    assert corrected(truth, judged, 80).on(Design.whole(800)).values.mean() == pytest.approx(strata)


def test_a_slice_with_no_label_could_be_anything():
    truth, judged = truth_and_judge(np.random.default_rng(2), 200, 0.6, 0.1)
    design = Design((np.arange(200) >= 150).astype(np.intp))
    means = corrected(truth, judged, 50).on(design).means(design)
    assert (means.low[1], means.high[1]) == pytest.approx((0, 1), abs=1e-6)


@pytest.mark.parametrize(("items", "sampled"), [(300, 30), (1_500, 150)])
def test_a_judge_ten_points_too_kind_to_one_candidate_misleads_neither_interval_nor_winner(items, sampled):
    random, design, found = np.random.default_rng(4), Design.whole(items), []
    for _ in range(1_000):
        own = corrected(*truth_and_judge(random, items, 0.55, 0.1 / 0.45), sampled).on(design)
        other = corrected(*truth_and_judge(random, items, 0.55, 0.11, 0.09), sampled).on(design)
        found.append([covers(own.means(design), 0.55), own.gap(other, design).p_of_zero.item() < 0.05])
    coverage, false_winners = np.mean(found, axis=0)
    assert coverage >= 0.95
    assert false_winners <= 0.05


@pytest.mark.parametrize(
    ("sampled", "accuracy", "too_kind"),
    [(3, 0.5, 0.5), (10, 0.55, 0.6), (20, 0.98, 1), (100, 0.97, 0.5), (100, 0.5, 0.07)],
)
def test_coverage_holds_with_few_labels_rare_errors_and_near_the_top(sampled, accuracy, too_kind):
    random, design = np.random.default_rng(5), Design.whole(2_000)
    runs = (corrected(*truth_and_judge(random, 2_000, accuracy, too_kind), sampled) for _ in range(TRIALS))
    assert np.mean([covers(each.on(design).means(design), accuracy) for each in runs]) >= 0.95


def test_coverage_holds_on_clusters_and_under_reweighting_when_the_bias_differs_by_slice():
    random, clusters, is_rare = np.random.default_rng(6), np.arange(600) % 30, np.arange(600) % 10 == 0
    clustered, weighted = Design.whole(600, clusters), Design.whole(600, None, np.where(is_rare, 9.0, 1))
    found = []
    for _ in range(TRIALS):
        in_clusters = corrected(*truth_and_judge(random, 600, random.beta(3, 1, 30)[clusters], 0.4), 100)
        by_slice = corrected(*truth_and_judge(random, 600, np.where(is_rare, 0.4, 0.9), is_rare * 0.9), 100)
        found.append(
            [
                covers(in_clusters.on(clustered).means(clustered), 0.75),
                covers(by_slice.on(weighted).means(weighted), 0.65),
            ]
        )
    assert np.mean(found, axis=0).min() >= 0.95


def test_a_fair_judge_narrows_the_interval_and_the_gain_from_more_labels_is_foreseen():
    random, design, widths = np.random.default_rng(7), Design.whole(1_500), []
    for _ in range(100):
        truth, judged = truth_and_judge(random, 1_500, 0.55, 0.2, 0.2)
        now, then = corrected(truth, judged, 150), corrected(truth, judged, 200)
        parts = now.on(design), now.on(design, more_labels=50), then.on(design)
        widths.append([width(Design.whole(150).means(truth[:150])), *(width(each.means(design)) for each in parts)])
    alone, with_judge, foreseen, real = np.mean(widths, axis=0)
    assert with_judge <= 0.9 * alone
    assert foreseen == pytest.approx(real, rel=0.02)
