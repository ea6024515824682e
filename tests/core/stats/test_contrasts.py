import numpy as np
import pytest
from scipy.stats import fisher_exact

from evidencepack.core.stats.contrasts import Rests, p_of_lower
from evidencepack.core.stats.means import Design


@pytest.mark.parametrize(
    "table",
    [
        [[7, 13], [240, 40]],
        [[0, 1], [99, 0]],
        [[0, 12], [300, 0]],
        [[18, 2], [5_000, 3]],
        [[900, 100], [19, 1]],
        [[0, 40], [3, 200]],
        [[40_000, 10_000], [40_500, 9_500]],
    ],
)
def test_on_right_or_wrong_scores_it_is_fishers_exact_test(table):
    groups, values = np.repeat([0, 0, 1, 1], np.ravel(table)), np.repeat([1.0, 0, 1, 0], np.ravel(table))
    lower, higher = p_of_lower(Design(groups).means(values), Rests(groups, None).means(values))
    assert lower == pytest.approx(fisher_exact(table, "less").pvalue, rel=0.01, abs=1e-12)
    assert higher == 1


@pytest.mark.parametrize("clustered", [False, True])
def test_each_rest_is_what_the_other_items_give_on_their_own(clustered):
    dice = np.random.default_rng(1)
    groups, values = dice.integers(5, size=120), dice.random(120)
    clusters = np.unique(dice.integers(50, size=120), return_inverse=True)[1] if clustered else None
    rests = Rests(groups, clusters).means(values)
    for group in range(5):
        kept = groups != group
        alone = Design.whole(kept.sum(), clusters[kept] if clustered else None).means(values[kept])
        assert [rests.mean[group], rests.low[group], rests.high[group]] == pytest.approx(
            [alone.mean.item(), alone.low.item(), alone.high.item()]
        )
