import pytest

from evidencepack.core.items import Answer
from evidencepack.core.offers import Offer
from tests.support.decisions import VOLUME, changed, decided, planned

TOKENS = {"input_tokens": 1_000, "output_tokens": 100}


def cost(prices, volume=VOLUME, **recorded):
    answers = [Answer("q0", "yes", **recorded), Answer("q1", "", error="HTTP 500")]
    evidence = changed(planned({"A": [1, 0]}, volume=volume), answers={"A": answers}, offer={"A": Offer(prices=prices)})
    return decided(evidence).standings[0].cost


@pytest.mark.parametrize(
    ("prices", "recorded", "yearly", "unstated"),
    [
        ({"one_off": 9_000, "yearly": 500, "per_task": 0.1}, {"cost": 7}, 13_500, []),
        ({"one_off": 0, "yearly": 0, "per_task": 0}, {}, 0, []),
        ({"one_off": 0, "yearly": 0, "per_task": 0, "per_million_input": 2, "per_million_output": 10}, TOKENS, 300, []),
        (
            {"one_off": 0, "yearly": 0, "per_task": 0.001, "per_million_input": 2, "per_million_output": 10},
            TOKENS,
            400,
            [],
        ),
        ({"one_off": 0, "yearly": 0, "per_million_input": 2}, TOKENS, 200, ["price for output tokens"]),
        ({"yearly": 500}, {}, 500, ["one-off price", "price for use"]),
        ({}, {"cost": 0.02}, 2_000, ["one-off price", "yearly price"]),
    ],
)
def test_the_yearly_price_adds_up_what_is_stated(prices, recorded, yearly, unstated):
    found = cost(prices, **recorded)
    assert (found.yearly_price, found.unstated, found.why_unknown) == (pytest.approx(yearly), unstated, "")


@pytest.mark.parametrize(
    ("prices", "volume", "cause"),
    [
        ({}, VOLUME, "the offer states no price"),
        ({"one_off": 0}, VOLUME, "states no yearly price or price for use"),
        ({"yearly": 5, "per_million_input": 2}, VOLUME, "tokens used were not recorded"),
        ({"per_task": 1}, {}, "how many tasks"),
    ],
)
def test_an_unknown_price_is_never_zero(prices, volume, cause):
    found = cost(prices, volume)
    assert found.yearly_price is None
    assert cause in found.why_unknown


def test_checking_is_costed_beside_the_price():
    found = cost({"yearly": 500})
    assert (found.yearly_price, found.yearly_checking) == (500, 600_000)
    assert cost({}, {**VOLUME, "hourly_cost": 0}).yearly_checking is None
