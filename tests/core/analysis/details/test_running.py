from dataclasses import replace

import pytest

from evidencepack.core.items import Answer
from evidencepack.core.offers import Offer
from tests.support.details import EUS_TRIVIA_SYSTEMS, details_of, eus_trivia, labelled


def costs_of(offers, **volume):
    """`offers` holds each candidate's number of right answers in 100, and its prices."""
    answers = {key: ["cat"] * right + ["dog"] * (100 - right) for key, (right, _) in offers.items()}
    evidence = labelled(["cat"] * 100, answers, volume=volume)
    candidates = [replace(each, offer=Offer(prices=offers[each.key][1])) for each in evidence.candidates]
    return details_of(replace(evidence, candidates=candidates)).costs


def test_the_cost_of_a_right_answer_on_eus_trivia_is_the_bill_over_the_published_total():
    evidence = eus_trivia()
    costs = details_of(evidence).costs
    for candidate, running, right in zip(evidence.candidates, costs.candidates, (801, 1170, 1254), strict=True):
        assert running.per_right_answer == pytest.approx(sum(answer.cost for answer in candidate.answers) / right)
    assert [(each.candidate, each.by) for each in costs.dominated] == [EUS_TRIVIA_SYSTEMS[1:]]


def test_checking_can_make_the_cheaper_offer_the_dearer():
    offers = {"good": (95, {"one_off": 3_000, "yearly": 9_000, "per_task": 0.1}), "cheap": (60, {"yearly": 1_000})}
    costs = costs_of(offers, tasks_a_year=10_000, minutes_to_check=1, minutes_to_fix=10, hourly_cost=60)
    assert costs.compared == pytest.approx({"good": 11_000 + 15_000, "cheap": 1_000 + 50_000})
    assert costs.candidates[0].per_right_answer == pytest.approx(2.6 / 0.95)
    (dominated,) = costs.dominated
    assert (dominated.candidate, dominated.lead.difference) == ("cheap", pytest.approx(0.35))


def test_an_unknown_cost_neither_dominates_nor_is_dominated():
    costs = costs_of({"silent": (99, {}), "poor": (10, {}), "priced": (80, {"per_task": 1})}, tasks_a_year=10)
    assert (costs.compared, costs.dominated) == ({"priced": 10}, [])
    assert (costs.candidates[0].per_task, costs.candidates[0].per_right_answer) == (None, None)


def test_a_licence_does_not_pass_for_free_when_the_volume_is_unknown():
    costs = costs_of({"licence": (90, {"yearly": 50_000, "per_task": 0}), "metered": (80, {"per_task": 0.01})})
    assert (costs.candidates[0].per_task, costs.dominated) == (None, [])


def test_free_use_is_not_a_free_offer_until_the_other_prices_are_stated():
    costs = costs_of({"vague": (90, {"per_task": 0}), "free": (80, {"one_off": 0, "yearly": 0, "per_task": 0})})
    assert costs.compared == {"free": 0}


def test_twins_do_not_dominate_each_other_and_no_right_answer_has_no_price():
    costs = costs_of({"a": (0, {"per_task": 1}), "b": (0, {"per_task": 1})})
    assert (costs.dominated, costs.candidates[0].per_right_answer) == ([], None)


@pytest.mark.parametrize(("times", "rate"), [([500.0, 1_500.0], 3_600), ([500.0, None], None), ([0.0, 0.0], None)])
def test_throughput_is_an_hour_over_the_mean_latency(times, rate):
    answers = [Answer(str(n), "cat", latency_ms=time) for n, time in enumerate(times)]
    assert details_of(labelled(["cat"] * 2, {"a": answers})).costs.candidates[0].tasks_an_hour == rate
