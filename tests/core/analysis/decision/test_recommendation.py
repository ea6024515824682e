from dataclasses import replace

import numpy as np
import pytest

from evidencepack.core.analysis.analyse import analyse
from evidencepack.core.analysis.results import RecommendationOutcome
from evidencepack.core.scorers import ScorerName
from tests.support.statistics import disagreeing, evidence_of


def recommendation(values, **options):
    return analyse(evidence_of(values, **options), in_full=False).recommendation


def test_a_clear_leader_is_recommended():
    found = recommendation(disagreeing(only_a=5, only_b=40, both=221, neither=34))
    assert (found.outcome, found.candidate) == (RecommendationOutcome.CANDIDATE, "b")
    assert (found.tie_break, found.more_items, found.headline) == (None, None, "B is recommended.")
    assert found.reasons[0] == "It was right on 261 of 300 items: 87%, plausibly 83% to 91%."
    assert found.reasons[1].startswith("B is 11.7 points ahead of A, plausibly ")


def test_a_lead_within_the_noise_names_the_tie_break_and_the_items_needed():
    found = recommendation({**disagreeing(only_a=12, only_b=7, both=70, neither=11), "C": [0] * 100})
    assert (found.outcome, found.candidate, found.tie_break) == (RecommendationOutcome.NOT_ENOUGH_EVIDENCE, None, "a")
    assert found.headline == "There is not enough evidence to choose between A and B."
    assert f"about {found.more_items} more items would probably settle it" in found.reasons[-2]
    times = 1 + found.more_items // 100
    larger = disagreeing(only_a=12 * times, only_b=7 * times, both=70 * times, neither=11 * times)
    assert recommendation(larger).candidate == "a"


@pytest.mark.parametrize("values", [{"A": [1, 0, 1], "B": [0, 1, 1]}, {"A": [0.1, 0.2, 0], "B": [0, 0, 0.3]}])
def test_an_exact_tie_picks_nobody(values):
    found = recommendation(values)
    assert (found.outcome, found.tie_break, found.more_items) == (RecommendationOutcome.NOT_ENOUGH_EVIDENCE, None, None)
    assert "A and B have exactly the same score" in found.reasons[-1]


def test_a_single_candidate_is_not_called_the_best():
    found = recommendation({"A": [1, 0, 0, 0]})
    assert (found.candidate, found.headline) == ("a", "A is the only candidate evaluated.")
    assert "only because it has no rival" in found.reasons[-1]


def test_without_candidates_there_is_not_enough_evidence():
    found = analyse(replace(evidence_of({"A": [1]}), candidates=[])).recommendation
    assert (found.outcome, found.tie_break) == (RecommendationOutcome.NOT_ENOUGH_EVIDENCE, None)


def test_the_reasons_admit_it_when_the_table_of_pairs_says_otherwise():
    cautious = recommendation(disagreeing(only_a=6, only_b=0, both=90, neither=4))
    assert cautious.candidate is None
    assert any("does separate it from B" in reason for reason in cautious.reasons)
    values = disagreeing(only_a=20, only_b=7, both=60, neither=13)
    bold = recommendation({**values, "C": values["B"], "D": values["B"]})
    assert bold.candidate == "a"
    assert "does not separate it from B, C or D" in bold.reasons[-1]


def test_the_order_of_the_candidates_changes_nothing():
    values = {**disagreeing(only_a=9, only_b=9, both=30), "C": [0] * 48}
    assert recommendation(values) == recommendation(dict(reversed(values.items())))


@pytest.mark.parametrize(
    ("candidates", "units", "cluster_size", "scorer"),
    [(2, 300, 1, "exact"), (2, 10, 1, "exact"), (4, 100, 1, "exact"), (2, 100, 1, "f1"), (2, 30, 5, "exact")],
)
def test_equal_candidates_seldom_yield_a_winner(candidates, units, cluster_size, scorer):
    generator, trials, winners = np.random.default_rng([candidates, units]), 200, 0
    clusters = [str(item // cluster_size) for item in range(units * cluster_size)] if cluster_size > 1 else None
    for _ in range(trials):
        chances = generator.beta(0.8, 0.2, (candidates, units)).repeat(cluster_size, axis=1)
        values = chances if scorer == "f1" else generator.random(chances.shape) < chances
        named = dict(zip("ABCD", values.tolist(), strict=False))
        winners += recommendation(named, scorer=ScorerName(scorer), clusters=clusters).candidate is not None
    assert winners / trials <= 0.05
