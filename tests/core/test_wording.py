import pytest
from hypothesis import given
from hypothesis import strategies as st

from evidencepack.core import wording
from evidencepack.core.analysis.results import Estimate, Pair, PairTest, SliceResult


@pytest.mark.parametrize(
    ("value", "words"),
    [(0.87, "87%"), (0.125, "13%"), (1, "100%"), (0, "0%"), (0.996, "99.6%"), (0.99996, "99.996%"), (0.004, "0.4%")],
)
def test_percents_are_whole_unless_that_would_mean_all_or_none(value, words):
    assert wording.percent(value) == words


@given(st.floats(1e-9, 1 - 1e-9))
def test_only_all_and_none_read_as_all_and_none(value):
    assert 0 < float(wording.percent(value).rstrip("%")) < 100
    assert float(wording.signed(value)) > 0


def test_differences_keep_their_sign_in_tables_and_drop_it_in_sentences():
    differences = [0.0432, -0.0432, -0.0002, 0, -0.0]
    assert [wording.signed(each) for each in differences] == ["+4.3", "−4.3", "−0.02", "0", "0"]
    assert [wording.points(each) for each in differences[1:4]] == ["4.3 points", "0.02 points", "0 points"]
    assert wording.points(0.01, decimals=0) == "1 point"


def test_a_p_value_is_never_rounded_up_to_the_threshold():
    assert [wording.p_value(p) for p in (1e-9, 0.0312, 0.04999, 0.05, 1)] == [
        "< 0.001",
        "0.031",
        "0.0499",
        "0.050",
        "1.000",
    ]


def test_a_small_cost_is_never_rounded_to_nothing():
    assert [wording.amount(cost) for cost in (1204.5, 0.5, 0.00312, 0.0)] == ["1,204.50", "0.50", "0.0031", "0.00"]


def test_names_are_listed_as_in_a_sentence():
    assert [wording.listed(list(names)) for names in ("", "A", "AB", "ABC")] == ["", "A", "A and B", "A, B and C"]


def test_a_result_gives_a_count_when_there_is_one_and_a_decimal_when_the_interval_is_narrow():
    counted = Estimate(items=300, right=261, score=0.87, low=0.8266, high=0.9059)
    averaged = Estimate(items=100_000, right=None, score=0.6123, low=0.6101, high=0.6144)
    assert wording.result_phrase(counted) == "right on 261 of 300 items: 87%, plausibly 83% to 91%"
    assert wording.result_phrase(averaged) == "scored on 100,000 items: an average of 61.2%, plausibly 61.0% to 61.4%"


def test_a_slice_is_named_in_its_sentence():
    result = SliceResult(column="topic", value="Recalls", items=1, right=1, score=1, low=0.025, high=1)
    expected = "For the topic “Recalls”, Alpha was right on 1 of 1 item: 100%, plausibly 3% to 100%."
    assert wording.slice_sentence("Alpha", result) == expected


@pytest.mark.parametrize(
    ("figures", "separated", "expected"),
    [
        ((0.05, 0.0003, 0.1), True, "A is 5.0 points ahead of B, plausibly 0.03 to 10.0 points. That is more than"),
        ((-0.05, -0.1, -0.01), True, "B is 5.0 points ahead of A, plausibly 1.0 to 10.0 points. That is more than"),
        ((-0.02, -0.07, 0.03), False, "B is 2.0 points ahead of A, plausibly from 3.0 points behind to 7.0 points"),
        ((0, -0.09, 0.09), False, "A is level with B, plausibly from 9.0 points behind to 9.0 points ahead. Chance"),
        ((0.05, 0.01, 0.1), False, "That range excludes a tie, but the test"),
        ((0.05, -0.01, 0.1), True, "The test separates the two, although"),
    ],
)
def test_a_pair_is_told_from_the_side_of_its_leader(figures, separated, expected):
    gap = dict(zip(("difference", "low", "high"), figures, strict=True))
    pair = Pair(a="a", b="b", p=0.5, p_adjusted=0.5, separated=separated, test=PairTest.MCNEMAR, **gap)
    assert expected in wording.pair_sentence(pair, {"a": "A", "b": "B"})
