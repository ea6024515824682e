"""The short cuts must give what building each varied sample in full would give."""

import numpy as np
import pytest

from evidencepack.core.stats.means import SCORES, Design
from evidencepack.core.stats.variations import Recounted, Reweighted

RANDOM = np.random.default_rng(1)
VALUES, WEIGHTS, GROUPS = RANDOM.random(60), RANDOM.random(60) + 0.5, RANDOM.integers(0, 3, 60)
SUMS = ("mean", "units", "size", "size_squares", "residual_squares", "sized_residuals")

pytestmark = pytest.mark.parametrize("clusters", [np.arange(60), np.arange(60) // 3], ids=["items", "clusters"])


def sums(means, place=0):
    return [getattr(means, name)[place] for name in SUMS]


def test_recounting_matches_a_sample_with_the_units_repeated(clusters):
    counts = np.random.default_rng(2).integers(0, 3, (4, clusters.max() + 1))
    found = Recounted(Design.whole(60, clusters, WEIGHTS), clusters, counts.astype(float)).means(VALUES, SCORES)
    for place, row in enumerate(counts):
        units = [np.flatnonzero(clusters == unit) for unit in np.repeat(np.arange(len(row)), row)]
        items, codes = np.concatenate(units), np.repeat(np.arange(len(units)), list(map(len, units)))
        expected = Design.whole(len(items), codes, WEIGHTS[items]).means(VALUES[items])
        assert sums(found, place) == pytest.approx(sums(expected))


def test_reweighting_matches_a_sample_with_those_weights(clusters):
    groups, factors = np.array([0, 1, 2, 2]), np.array([0, 0.5, 2, 0])
    found = Reweighted(Design.whole(60, clusters, WEIGHTS), GROUPS, groups, factors).means(VALUES, SCORES)
    for place, (group, factor) in enumerate(zip(groups, factors, strict=True)):
        weights = WEIGHTS * np.where(group == GROUPS, factor, 1)
        kept = weights > 0
        expected = Design.whole(kept.sum(), clusters[kept], weights[kept]).means(VALUES[kept])
        assert sums(found, place) == pytest.approx(sums(expected))


def test_a_variation_that_leaves_no_item_keeps_the_figures(clusters):
    design = Design.whole(60, clusters)
    found = Reweighted(design, np.zeros(60, int), np.array([0]), np.array([0.0])).means(VALUES, SCORES)
    assert found.low == pytest.approx(design.means(VALUES).low)
