"""Beyond right/wrong scores, the promise of 95% rests on these simulations. Each trial is one group of a design."""

import numpy as np
import pytest

from evidencepack.core.stats.means import DIFFERENCES, SCORES, Design

TRIALS = 2_000
LEAST_COVERAGE = 0.95 - 2.5 * (0.95 * 0.05 / TRIALS) ** 0.5

pytestmark = [
    pytest.mark.parametrize("units", [10, 30, 100, 300]),
    pytest.mark.parametrize("accuracy", [0.5, 0.8, 0.95, 0.99]),
]


@pytest.fixture
def random(units, accuracy):
    return np.random.default_rng([units, round(accuracy * 100)])


def coverage(samples, truth, scale=SCORES, weights=None):
    trial = np.repeat(np.arange(TRIALS), samples.shape[1])
    design = Design(trial, weights=None if weights is None else np.tile(weights, TRIALS))
    return share_covering(design.means(samples.ravel().astype(float), scale), truth)


def share_covering(means, truth):
    return np.mean((means.low <= truth) & (truth <= means.high))


def test_right_and_wrong_scores_are_covered(random, units, accuracy):
    assert coverage(random.random((TRIALS, units)) < accuracy, accuracy) >= LEAST_COVERAGE


def test_continuous_scores_are_covered(random, units, accuracy):
    assert coverage(random.beta(3 * accuracy, 3 * (1 - accuracy), (TRIALS, units)), accuracy) >= LEAST_COVERAGE


def test_paired_differences_are_covered(random, units, accuracy):
    shared, own = random.random((2, TRIALS, units))
    rival = np.where(random.random((TRIALS, units)) < 0.5, shared, own) < accuracy - 0.04
    assert coverage((shared < accuracy) - rival.astype(float), 0.04, DIFFERENCES) >= LEAST_COVERAGE


def test_clustered_scores_are_covered(random, units, accuracy):
    cluster = np.repeat(np.arange(TRIALS * units), random.choice([1, 2, 8], TRIALS * units, p=[0.6, 0.3, 0.1]))
    chance = random.beta(2 * accuracy, 2 * (1 - accuracy), TRIALS * units)
    right = random.random(len(cluster)) < chance[cluster]
    assert share_covering(Design(cluster // units, cluster).means(right.astype(float)), accuracy) >= LEAST_COVERAGE


def test_reweighted_scores_are_covered(random, units, accuracy):
    """A fifth of the items stand for 60% of the traffic, and hold most of the errors."""
    scarce = np.arange(units) < units // 5
    weights = np.where(scarce, 0.6 / scarce.sum(), 0.4 / (~scarce).sum())
    chance = 1 - (1 - accuracy) * np.where(scarce, 1.5, 0.25)
    assert coverage(random.random((TRIALS, units)) < chance, accuracy, weights=weights) >= LEAST_COVERAGE
