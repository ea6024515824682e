import numpy as np
import pytest

from evidencepack.core.stats.tries import pass_at_k, passes_at_k
from tests.support.statistics import cases_of


@cases_of("pass_at_k")
def test_pass_at_k_matches_the_reference(case):
    n, c, k = (case["inputs"][name] for name in "nck")
    assert pass_at_k(n, c, k) == pytest.approx(case["expected"]["value"], abs=case["tolerance"])


def test_an_item_with_too_few_answers_has_only_those_and_one_with_none_fails():
    assert passes_at_k(np.array([0, 1, 2, 2, 5]), np.array([0, 0, 1, 0, 2]), 3).tolist() == [0, 0, 1, 0, 0.9]
