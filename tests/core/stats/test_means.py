import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from evidencepack.core.stats.means import DIFFERENCES, SCORES, Design
from tests.support.statistics import cases_of


def limits(values, scale=SCORES, **design):
    means = Design.whole(len(values), **design).means(np.array(values, float), scale)
    return means.low.item(), means.high.item()


def expected_limits(case):
    return pytest.approx((case["expected"]["lower"], case["expected"]["upper"]), abs=case["tolerance"])


def spelled_out(totals, sizes, appended):
    """The method as the manual states it, with the appended unit really appended."""
    found = []
    for end, level in [(0, 0.025), (1, 0.975)]:
        all_totals, all_sizes = np.append(totals, end * appended), np.append(sizes, appended)
        mean = all_totals.sum() / all_sizes.sum()
        variance = ((all_totals - mean * all_sizes) ** 2).sum() / all_sizes.sum() ** 2
        variance *= (len(sizes) + 1) / (len(sizes) + 2)
        concentration = mean * (1 - mean) / variance - 1
        found.append(stats.beta.ppf(level, mean * concentration, (1 - mean) * concentration))
    return tuple(found)


@cases_of("clopper_pearson")
def test_right_and_wrong_scores_give_the_published_clopper_pearson_limits(case):
    right, items = case["inputs"]["k"], case["inputs"]["n"]
    assert limits([1] * right + [0] * (items - right)) == expected_limits(case)


@cases_of("bounded_beta")
def test_bounded_scores_give_the_reference_limits(case):
    assert limits(case["inputs"]["values"], tuple(case["inputs"]["scale"])) == expected_limits(case)


@cases_of("cluster_beta")
def test_clustered_scores_give_the_reference_limits(case):
    clusters = case["inputs"]["clusters"]
    codes = np.repeat(np.arange(len(clusters)), [len(cluster) for cluster in clusters])
    assert limits(np.concatenate(clusters), clusters=codes) == expected_limits(case)


@pytest.mark.parametrize("items", [1, 2, 7, 300, 100_000])
def test_right_and_wrong_scores_agree_with_statsmodels(items):
    for right in {0, 1, items // 3, items - 1, items}:
        reference = proportion_confint(right, items, method="beta")
        assert limits(np.arange(items) < right) == pytest.approx(reference, abs=1e-10)


def test_all_right_and_all_wrong_still_have_an_interval():
    assert limits([1] * 10) == (pytest.approx(0.6915, abs=1e-4), 1)
    assert limits([0] * 10) == (0, pytest.approx(0.3085, abs=1e-4))


def test_weighted_scores_append_the_largest_weight():
    random = np.random.default_rng(1)
    values, weights = random.random(40), random.choice([0.2, 1, 6], 40)
    assert limits(values, weights=weights) == pytest.approx(spelled_out(values * weights, weights, appended=6))


def test_weighted_clusters_append_the_heaviest_cluster():
    random = np.random.default_rng(2)
    values, weights, clusters = random.random(60), random.choice([0.2, 1, 6], 60), random.integers(12, size=60)
    totals, sizes = np.bincount(clusters, values * weights), np.bincount(clusters, weights)
    assert limits(values, weights=weights, clusters=clusters) == pytest.approx(spelled_out(totals, sizes, sizes.max()))


def test_equal_weights_and_clusters_of_one_change_nothing():
    values = np.random.default_rng(3).random(25)
    assert limits(values, weights=np.full(25, 0.3)) == pytest.approx(limits(values))
    assert limits(values, clusters=np.arange(25)) == pytest.approx(limits(values))


def test_groups_computed_together_match_each_computed_alone():
    random = np.random.default_rng(4)
    values, groups, clusters = random.random(200), random.integers(5, size=200), random.integers(30, size=200)
    together = Design(groups, clusters).means(values)
    for group in range(5):
        own = groups == group
        sizes = np.bincount(clusters[own])
        totals, sizes = np.bincount(clusters[own], values[own])[sizes > 0], sizes[sizes > 0]
        reference = spelled_out(totals, sizes, (sizes**2).sum() / sizes.sum())
        assert (together.low[group], together.high[group]) == pytest.approx(reference)


def test_a_grown_sample_matches_the_sample_repeated():
    values, clusters = np.random.default_rng(5).random(30), np.arange(30) // 4
    grown = Design.whole(30, clusters).means(values).grown(np.array([3.0]))
    repeated = limits(np.tile(values, 3), clusters=np.concatenate([clusters, clusters + 8, clusters + 16]))
    assert (grown.low.item(), grown.high.item()) == pytest.approx(repeated)


@given(st.lists(st.tuples(st.floats(-1, 1), st.integers(0, 9)), min_size=1, max_size=60))
def test_the_interval_holds_the_mean_and_its_p_value_agrees_with_it(rows):
    values, clusters = map(np.array, zip(*rows, strict=True))
    means = Design.whole(len(values), clusters).means(values, DIFFERENCES)
    assert -1 <= means.low <= means.mean <= means.high <= 1
    assert 0 <= means.p_of_zero <= 1
    assert (means.p_of_zero < 0.05) == (means.low > 0 or means.high < 0)


def test_the_p_value_is_five_percent_where_the_interval_touches_zero():
    design, noise = Design.whole(50), np.random.default_rng(6).uniform(-0.5, 0.5, 50)
    for _ in range(20):
        noise -= design.means(noise, DIFFERENCES).low
    assert design.means(noise, DIFFERENCES).p_of_zero == pytest.approx(0.05)
    assert design.means(-noise, DIFFERENCES).p_of_zero == pytest.approx(0.05)
