import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from evidencepack.core.stats.significance import holm, mcnemar_exact
from tests.support.statistics import cases_of


@cases_of("mcnemar_exact")
def test_mcnemar_gives_the_published_p_values(case):
    p = mcnemar_exact(case["inputs"]["only_a"], case["inputs"]["only_b"])
    assert p == pytest.approx(case["expected"]["p"], abs=case["tolerance"])


@given(st.integers(0, 5_000), st.integers(0, 60))
def test_mcnemar_agrees_with_statsmodels(only_a, lead):
    reference = mcnemar([[0, only_a], [only_a + lead, 0]], exact=True).pvalue
    assert mcnemar_exact(only_a, only_a + lead) == mcnemar_exact(only_a + lead, only_a) == pytest.approx(reference)


@cases_of("holm")
def test_holm_gives_the_published_adjustments(case):
    assert holm(case["inputs"]["p"]) == pytest.approx(case["expected"]["adjusted"], abs=case["tolerance"])


def test_holm_agrees_with_statsmodels_on_ties():
    p_values = [0.01, 0.04, 0.01, 1.0, 0.0, 0.04, 0.3]
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


def test_holm_accepts_no_tests():
    assert holm([]) == []
