import numpy as np
import pytest

from evidencepack.core.stats.means import DIFFERENCES, Design
from evidencepack.core.stats.power import Doubt, growth, items_to_detect, items_to_settle
from tests.support.statistics import cases_of


def differences(won, lost, items):
    return np.array([1.0] * won + [-1.0] * lost + [0.0] * (items - won - lost))


def lead(values):
    means = Design.whole(len(values)).means(values, DIFFERENCES)
    return Doubt(means.grown(growth(len(values))).low, means.standard_error.item())


@cases_of("miller_sample_size")
def test_the_items_needed_to_detect_a_gap_match_the_published_example(case):
    given = case["inputs"]
    variance = given["omega2"] + (given["sigma2_a"] + given["sigma2_b"]) / given["k"]
    assert items_to_detect(given["delta"], variance) == case["expected"]["n"]


@pytest.mark.parametrize("observed", [(12, 7, 100), (30, 21, 300), (4, 1, 20)])
def test_that_many_more_items_settle_the_lead_four_times_in_five(observed):
    values, trials = differences(*observed), 1_000
    extra = items_to_settle([lead(values)], len(values))
    samples = np.hstack([np.tile(values, (trials, 1)), np.random.default_rng(1).choice(values, (trials, extra))])
    lows = Design(np.repeat(np.arange(trials), samples.shape[1])).means(samples.ravel(), DIFFERENCES).low
    assert 0.76 <= np.mean(lows > 0) <= 0.87


def test_two_close_rivals_need_more_items_than_one():
    close = lead(differences(12, 7, 100))
    assert items_to_settle([close, close], 100) > items_to_settle([close], 100)


@pytest.mark.parametrize("observed", [(10, 10, 100), (0, 0, 100), (5_001, 5_000, 50_000)])
def test_no_practical_number_settles_a_tie_or_a_tiny_lead(observed):
    assert items_to_settle([lead(differences(*observed))], observed[-1]) is None
