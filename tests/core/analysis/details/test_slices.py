from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import fisher_exact
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from evidencepack.core.plan import Rules
from evidencepack.core.scorers import ScorerName
from tests.support.details import details_of, eus_trivia
from tests.support.statistics import evidence_of


def test_on_eus_trivia_it_finds_what_scipy_and_statsmodels_find():
    evidence = eus_trivia()
    right = {each.key: np.array([score.value == 1 for score in each.scores]) for each in evidence.candidates}
    tests = []
    for column in evidence.slice_columns:
        cells = np.array([item.slices[column] for item in evidence.items])
        for value in set(cells):
            inside = cells == value
            for key, own in right.items():
                table = [[(own & part).sum(), (~own & part).sum()] for part in (inside, ~inside)]
                tests.append(((key, value, "elsewhere"), fisher_exact(table, "less").pvalue))
            for a, b in combinations(right, 2):
                only_a, only_b = (right[a] & ~right[b] & inside).sum(), (right[b] & ~right[a] & inside).sum()
                tests.append(
                    ((b if only_a > only_b else a, value, "rival"), mcnemar([[0, only_a], [only_b, 0]]).pvalue)
                )
    rejected = multipletests([p for _, p in tests], method="holm")[0]

    details = details_of(evidence)
    found = {
        (weak.candidate, weak.value, kind)
        for weak in details.weak_slices
        for kind in ("elsewhere", "rival")
        if getattr(weak, kind) is not None
    }
    assert details.slice_comparisons == len(tests)
    assert found == {name for (name, _), is_rejected in zip(tests, rejected, strict=True) if is_rejected}
    assert {kind for *_, kind in found} == {"elsewhere", "rival"}


def equal_candidates(dice, kind):
    """No slice is harder and no candidate better, though patients differ, and differ by candidate."""
    items, patients = 240, np.repeat(np.arange(40), 6)
    topics = dice.choice(4, items, p=[0.6, 0.25, 0.1, 0.05])
    slices = {"topic": [str(topic) for topic in topics], "site": [str(patient % 4) for patient in patients]}
    if kind == "clustered":
        values = {name: dice.random(items) < dice.beta(1.6, 0.4, 40)[patients] for name in "ABC"}
        return evidence_of(values, slices=slices, clusters=[str(patient) for patient in patients])
    if kind == "continuous":
        return evidence_of({name: dice.beta(2, 0.4, items) for name in "ABC"}, scorer=ScorerName.F1, slices=slices)
    return evidence_of({name: dice.random(items) < kind for name in "ABC"}, slices=slices)


@pytest.mark.parametrize("kind", [0.6, 0.97, "continuous", "clustered"])
def test_a_weak_slice_is_reported_where_none_exists_at_most_5_percent_of_the_time(kind):
    dice = np.random.default_rng(7)
    assert np.mean([bool(details_of(equal_candidates(dice, kind)).weak_slices) for _ in range(200)]) <= 0.05


def test_ignoring_the_clusters_would_invent_weak_slices():
    dice = np.random.default_rng(7)
    ignored = (replace(equal_candidates(dice, "clustered"), cluster_column="") for _ in range(30))
    assert np.mean([bool(details_of(evidence).weak_slices) for evidence in ignored]) > 0.3


@pytest.mark.parametrize("clusters", [None, [str(n // 2) for n in range(400)]])
def test_the_leaders_weak_slice_names_the_rival_that_it_beats_overall(clusters):
    values = {
        "Leader": [1] * 360 + [0] * 30 + [1] * 10,
        "Steady": [1, 1, 1, 1, 0] * 72 + [1] * 38 + [0] * 2,
        "Best": [1] * 400,
    }
    details = details_of(evidence_of(values, slices={"topic": ["common"] * 360 + ["rare"] * 40}, clusters=clusters))
    (weak,) = [weak for weak in details.weak_slices if weak.candidate == "leader"]
    assert (weak.value, weak.result.score, weak.elsewhere) == ("rare", 0.25, 1)
    assert (weak.rival.candidate, weak.rival.trails_overall) == ("steady", True)
    assert weak.rival.lead.low < weak.rival.lead.difference == pytest.approx(0.7)


def test_a_column_with_one_value_is_not_searched():
    details = details_of(evidence_of({"A": [1] * 50, "B": [0] * 50}, slices={"language": ["en"] * 50}))
    assert (details.slice_comparisons, details.weak_slices) == (0, [])


def test_a_critical_slice_is_shown_though_nothing_is_wrong_and_it_is_no_slice_column():
    evidence = evidence_of({"A": [1] * 10}, slices={"topic": ["Sterile"] * 2 + ["Other"] * 8})
    slices = [{"value": "sterile", "is_critical": True}, {"value": "Implants", "is_critical": True}]
    details = details_of(
        replace(evidence, slice_columns=[], rules=Rules(traffic={"column": "Topic", "slices": slices}))
    )
    (critical,) = details.critical_slices
    assert (critical.value, critical.results["a"].right) == ("Sterile", 2)
    assert "“Implants”" in details.mix_problems[0]
