"""The alarm's test against references, and seeded years of checks."""

from itertools import product

import numpy as np
import pytest
from scipy.stats import binomtest

from evidencepack.core.monitoring.alarm import allowance, chance_of_lead, has_dropped
from evidencepack.core.monitoring.findings import POOLED_CHECKS
from evidencepack.core.stats.means import Design

ITEMS, CANDIDATES = 300, 3
WHOLE, SLICE = Design.whole(ITEMS), Design.whole(60)

# Each item's chance of a right answer. All average 85%.
MODELS = {
    "deterministic": lambda dice: (dice.random(ITEMS) < 0.85).astype(float),
    "noisy": lambda dice: dice.beta(0.85, 0.15, ITEMS),
    "every answer a toss": lambda dice: np.full(ITEMS, 0.85),
}


def answers(dice, chances):
    return (dice.random(ITEMS) < chances).astype(float)


def winner(dice, model):
    """The luckiest of equally good candidates, with its run."""
    rivals = [MODELS[model](dice) for _ in range(CANDIDATES)]
    return max(((chances, answers(dice, chances)) for chances in rivals), key=lambda rival: rival[1].sum())


def first_alert(dice, award, chances, counts, *, with_gate=False):
    """`counts` gives each check's place among those of the year. The gate alerts on any worsening, failed or not."""
    recent = []
    for number, checks_this_year in enumerate(counts, 1):
        recent = [*recent, answers(dice, chances)][-POOLED_CHECKS:]
        allowed = allowance(checks_this_year, CANDIDATES) / (2 if with_gate else 1)
        if has_dropped(WHOLE, award, recent, allowed):
            return number
        if with_gate and has_dropped(SLICE, award[:60], [run[:60] for run in recent], allowed):
            return number
    return None


def share_of_false_alarms(model, counts, years):
    dice = np.random.default_rng(7)
    winners = (winner(dice, model) for _ in range(years))
    return np.mean([bool(first_alert(dice, award, chances, counts, with_gate=True)) for chances, award in winners])


def share_caught(model, within, trials):
    dice, caught = np.random.default_rng(8), 0
    for _ in range(trials):
        chances, award = winner(dice, model)
        worse = chances * (1 - 0.1 / chances.mean())
        if model == "deterministic":
            worse = chances.copy()
            worse[np.flatnonzero(chances)[:30]] = 0
        caught += bool(first_alert(dice, award, worse, [53] * within))
    return caught / trials


@pytest.mark.parametrize(("lost", "gained"), [(30, 0), (12, 5), (3, 9), (1, 0), (700, 600)])
def test_two_runs_of_right_and_wrong_give_the_one_sided_exact_mcnemar_test(lost, gained):
    runs = np.array([[1] * lost + [0] * gained + [1] * 40, [0] * lost + [1] * gained + [1] * 40], float)
    assert chance_of_lead(runs) == pytest.approx(binomtest(lost, lost + gained, alternative="greater").pvalue, 1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_several_runs_of_partial_scores_give_what_counting_every_deal_gives(seed):
    runs = np.random.default_rng(seed).integers(0, 5, (3, 7)) / 4
    runs[:, 0] = [1, 0, 0.5]
    deals = [sum(deal) >= runs[0].sum() for deal in product(*runs.T)]
    assert chance_of_lead(runs) == pytest.approx(np.mean(deals))


def test_any_number_of_checks_in_a_year_shares_five_percent_and_no_share_rises():
    shares = [allowance(number, 1) for number in range(1, 20_000)]
    assert 0.0499 < sum(shares) <= 0.05
    assert shares == sorted(shares, reverse=True)


@pytest.mark.parametrize("model", MODELS)
def test_an_unchanged_winner_raises_an_alert_in_at_most_five_percent_of_years_of_weekly_checks(model):
    assert share_of_false_alarms(model, range(1, 53), years=60) <= 0.05


@pytest.mark.parametrize(
    ("counts", "years"), [([53] * 52, 60), (range(1, 366), 20)], ids=["a later year", "a check every day"]
)
def test_the_limit_holds_in_later_years_and_for_checks_on_demand(counts, years):
    assert share_of_false_alarms("noisy", counts, years) <= 0.05


@pytest.mark.parametrize(("model", "within", "least"), [("deterministic", 1, 1), ("noisy", 4, 0.95)])
def test_a_drop_of_ten_points_on_300_items_is_caught_soon(model, within, least):
    assert share_caught(model, within, trials=200) >= least


def test_a_small_drop_that_stays_is_caught_once_checks_confirm_it_and_not_after_it_is_put_right():
    design, award, worse = Design.whole(20), np.ones(20), np.repeat([0.0, 1.0], [8, 12])
    allowed = allowance(1, CANDIDATES)
    assert not has_dropped(design, award, [worse], allowed)
    assert has_dropped(design, award, [worse] * 3, allowed)
    assert not has_dropped(design, award, [worse, worse, worse, award], allowed)


def test_items_that_fail_together_in_one_cluster_count_once():
    award, worse = np.ones(ITEMS), np.repeat([0.0, 1.0], [30, 270])
    assert has_dropped(WHOLE, award, [worse], allowance(1, CANDIDATES))
    assert not has_dropped(Design.whole(ITEMS, np.arange(ITEMS) // 15), award, [worse], allowance(1, CANDIDATES))
