import numpy as np
import pytest
from scipy import stats

from evidencepack.core.stats.quantiles import quantile_limits


@pytest.mark.parametrize("share", [0.5, 0.95])
@pytest.mark.parametrize("size", [1, 5, 6, 20, 71, 72, 100, 5_000])
def test_the_limits_agree_with_scipys_quantile_test(size, share):
    values = np.sort(np.random.default_rng(size).lognormal(size=size))
    reference = stats.quantile_test(values, p=share).confidence_interval(0.95)
    assert quantile_limits(values, share) == tuple(None if np.isnan(limit) else limit for limit in reference)


def test_the_median_of_a_hundred_lies_between_the_40th_and_the_61st():
    assert quantile_limits(np.arange(1.0, 101), 0.5) == (40, 61)
