import numpy as np
import pytest
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from evidencepack.core.analysis.analyse import analyse
from evidencepack.core.analysis.results import PairTest
from evidencepack.core.scorers import ScorerName
from tests.support.statistics import disagreeing, evidence_of


def test_right_and_wrong_pairs_agree_with_statsmodels():
    generator = np.random.default_rng(1)
    right = {name: generator.random(200) < chance for name, chance in {"a": 0.7, "b": 0.8, "c": 0.6, "d": 0.72}.items()}
    pairs = analyse(evidence_of(right)).pairs
    assert [pair.a + pair.b for pair in pairs] == ["ab", "ac", "ad", "bc", "bd", "cd"]
    tables = [np.bincount(2 * right[pair.a] + right[pair.b]).reshape(2, 2) for pair in pairs]
    p_values = [mcnemar(table, exact=True).pvalue for table in tables]
    separated, adjusted, *_ = multipletests(p_values, method="holm")
    assert [pair.p for pair in pairs] == pytest.approx(p_values)
    assert [pair.p_adjusted for pair in pairs] == pytest.approx(adjusted)
    assert [pair.separated for pair in pairs] == list(separated)
    assert {pair.separated for pair in pairs} == {True, False}
    assert pairs[0].difference == pytest.approx(right["a"].mean() - right["b"].mean())
    assert {pair.test for pair in pairs} == {PairTest.MCNEMAR}


@pytest.mark.parametrize(
    "evidence",
    [
        evidence_of({"A": [1, 1, 0, 1], "B": [0, 1, 0, 0]}, clusters=["p", "p", "q", "r"]),
        evidence_of({"A": [1, 1, 0, 1], "B": [0, 1, 0, 0]}, scorer=ScorerName.F1),
        evidence_of({"A": [1, 1, 0, 1], "B": [0, 0.5, 0, 0]}),
    ],
    ids=["clusters", "partial credit", "repeats that disagree"],
)
def test_mcnemar_is_kept_for_independent_right_and_wrong_scores(evidence):
    assert analyse(evidence).pairs[0].test is PairTest.INTERVAL


def test_a_pair_turned_round_is_the_pair_of_the_candidates_in_the_other_order():
    values = disagreeing(only_a=3, only_b=15, both=20)
    (behind,), (ahead,) = (analyse(evidence_of(dict(order(values.items())))).pairs for order in (iter, reversed))
    assert behind.leader_first.as_json() == pytest.approx(ahead.as_json())
    assert ahead.leader_first == ahead


def test_identical_candidates_still_have_an_interval():
    (pair,) = analyse(evidence_of(disagreeing(only_a=0, only_b=0, both=30))).pairs
    assert (pair.difference, pair.p, pair.separated, pair.test_and_interval_disagree) == (0, 1, False, False)
    assert (pair.low, pair.high) == pytest.approx((-0.09340269, 0.09340269))


def test_a_test_that_separates_what_the_interval_does_not_is_marked():
    (pair,) = analyse(evidence_of(disagreeing(only_a=6, only_b=0, both=90, neither=4))).pairs
    assert (pair.separated, pair.excludes_zero, pair.test_and_interval_disagree) == (True, False, True)
