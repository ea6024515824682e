import random
from dataclasses import replace

import numpy as np
import pytest

from evidencepack.core.analysis.analyse import analyse
from evidencepack.core.offers import Standard
from tests.support.decisions import (
    VOLUME,
    changed,
    costing,
    decided,
    gate,
    measured,
    planned,
    priced,
    rated,
    right,
    timed,
    traffic,
)
from tests.support.statistics import disagreeing

LEVEL = disagreeing(only_a=10, only_b=10, both=250, neither=30)
LATENCY = measured("median_latency", weight=20, worst=1_000, best=0)


def tender(seed):
    """Four candidates under a random plan that uses every kind of criterion."""
    chance = np.random.default_rng(seed)
    criteria = [
        measured(worst=int(chance.integers(70)), best=int(chance.integers(71, 101))),
        LATENCY,
        priced(),
        rated(),
    ]
    evidence = planned(
        {name: chance.random(60) < chance.uniform(0.5, 1) for name in "ABCD"},
        topics=chance.choice(["x", "y", "z"], 60).tolist(),
        clusters=[str(item // 2) for item in range(60)] if seed % 2 else None,
        traffic=traffic(critical=["x"], x=50, y=30, z=20),
        criteria=criteria,
        gates=[gate(40), gate(30, name="Slice", slice="x")],
        volume=VOLUME,
    )
    return changed(
        evidence,
        offer={name: costing(chance.uniform(0, 120_000)) for name in "ABCD"[: 3 + seed % 2]},
        ratings={name: {"Support": list(Standard)[chance.integers(4)]} for name in "ABCD"},
        answers={name: timed(chance.uniform(100, 900, 60).tolist()) for name in "ABCD"},
    )


def test_points_are_the_weighted_sum_of_each_criterion_between_its_anchors():
    evidence = planned(
        {"A": right(90, 100)}, criteria=[measured(weight=40, worst=50), LATENCY, priced(), rated()], volume=VOLUME
    )
    given = {"offer": costing(25_000), "ratings": {"Support": Standard.GOOD}, "answers": timed([2_000] * 100)}
    (standing,) = decided(changed(evidence, **{field: {"A": value} for field, value in given.items()})).standings
    assert [each.points for each in standing.criteria] == pytest.approx([80, 0, 75, 200 / 3])
    assert [each.basis for each in standing.criteria] == ["90%", "2,000.0 ms", "EUR 25,000 a year", "rated good"]
    assert standing.points == pytest.approx(32 + 22.5 + 20 / 3)
    assert standing.points - standing.low == pytest.approx(0.8 * (90 - standing.quality.low))


@pytest.mark.parametrize("seed", range(6))
def test_points_depend_on_no_rival_and_nothing_depends_on_the_order_of_the_rows(seed):
    evidence = tender(seed)
    whole = analyse(evidence)
    for own, standing in zip(evidence.candidates, whole.standings, strict=True):
        assert decided(replace(evidence, candidates=[own])).standings == [standing]

    def shuffled(rows):
        return random.Random(seed).sample(rows, len(rows))

    others = [replace(own, scores=shuffled(own.scores), answers=shuffled(own.answers)) for own in evidence.candidates]
    again = analyse(replace(evidence, items=shuffled(evidence.items), candidates=others[::-1]))
    assert (again.standings[::-1], again.recommendation) == (whole.standings, whole.recommendation)
    assert again.stability == whole.stability


@pytest.mark.parametrize("clusters", [None, [str(item // 4) for item in range(100)]])
def test_under_the_default_plan_the_lead_is_the_paired_difference(clusters):
    found = decided(planned(disagreeing(only_a=20, only_b=6, both=70, neither=4), clusters=clusters))
    (lead,), (pair,) = found.recommendation.leads, found.pairs
    assert (lead.points, lead.low, lead.high) == pytest.approx(
        (100 * pair.difference, 100 * pair.low, 100 * pair.high), abs=1e-12
    )


def test_equal_quality_at_half_the_price_wins():
    evidence = planned(LEVEL, criteria=[measured(), priced()], volume=VOLUME)
    found = decided(changed(evidence, offer={"A": costing(80_000), "B": costing(40_000)})).recommendation
    assert found.candidate == "b"
    assert "It gains most on “Price”: EUR 40,000 a year against EUR 80,000 a year." in found.reasons[2]


@pytest.mark.parametrize(
    ("criterion", "cause"),
    [(priced(), "the offer states no price"), (LATENCY, "no answer was timed"), (rated(), "has not agreed a rating")],
)
def test_what_is_unknown_is_neither_a_free_win_nor_a_zero(criterion, cause):
    known = {
        "offer": {"A": costing(50_000)},
        "answers": {"A": timed([500] * 300)},
        "ratings": {"A": {"Support": Standard.GOOD}},
    }
    found = decided(changed(planned(LEVEL, criteria=[measured(), criterion], volume=VOLUME), **known))
    unknown, advice = found.standings[1].criteria[1], found.recommendation
    assert (unknown.points, unknown.low, unknown.high) == (None, 0, 100)
    assert (advice.outcome, advice.tie_break, advice.more_items) == ("not_enough_evidence", None, None)
    assert any(cause in reason for reason in advice.reasons)


def test_a_lead_larger_than_anything_unknown_still_wins():
    evidence = planned({"A": right(290, 300), "B": right(150, 300)}, criteria=[measured(), rated()])
    assert decided(evidence).recommendation.candidate == "a"


def test_a_lead_beyond_the_best_anchor_earns_nothing():
    values = {"A": right(990, 1_000), "B": right(900, 1_000)}
    evidence = planned(values, criteria=[measured(best=80), priced(1)], volume=VOLUME)
    found = decided(changed(evidence, offer={"A": costing(50_001), "B": costing(50_000)})).recommendation
    assert found.candidate == "b"
    assert found.leads[0].low == pytest.approx(found.leads[0].high)


def test_the_most_accurate_candidate_can_lose_on_a_critical_slice():
    values = {"Star": right(260, 260) + right(15, 40), "Steady": right(225, 260) + right(39, 40)}
    options = {"topics": ["usual"] * 260 + ["recalls"] * 40, "traffic": traffic(critical=["recalls"])}
    found = decided(planned(values, gates=[gate(80, name="Recalls", slice="recalls")], **options)).recommendation
    assert found.candidate == "steady"
    assert found.reasons[2].startswith("Star failed the gate “Recalls”: quality on “recalls” is 38%, plausibly 23% to")
    ungated = decided(planned(values, **options)).recommendation
    assert any(
        "Star leads overall, but loses the critical slice “recalls” to Steady" in each for each in ungated.reasons
    )


def test_a_leader_with_a_gate_not_shown_is_not_recommended_until_more_items_show_it():
    values = {"A": right(95, 100), "B": right(40, 100)}
    found = decided(planned(values, gates=[gate(90)])).recommendation
    assert (found.headline, found.tie_break) == ("There is not enough evidence to recommend A.", "a")
    times = 2 + found.more_items // 100
    larger = planned({name: own * times for name, own in values.items()}, gates=[gate(90)])
    assert decided(larger).recommendation.candidate == "a"


def test_a_rival_with_a_gate_not_shown_still_counts_but_loses_the_tie_break():
    requirement = {"kind": "requirement", "name": "Approved", "question": "Is it approved?"}
    evidence = planned({"A": right(99, 100), "B": right(60, 100)}, gates=[requirement])
    found = decided(changed(evidence, offer={"B": costing(1, requirements={"Approved": True})})).recommendation
    assert (found.outcome, found.leader, found.tie_break) == ("not_enough_evidence", "a", "b")
