import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from statsmodels.stats.proportion import confint_proportions_2indep

from evidencepack.core.claim_noise import exceeds_noise, interval_of, noise_sentence, saturation_sentence
from tests.support.claim_documents import claim


def scored(value, items=None, **metric):
    return claim({"metric.value": value, "tested.items": items} | {f"metric.{k}": v for k, v in metric.items()})


@given(st.integers(1, 10**6).flatmap(lambda items: st.tuples(st.integers(0, items), st.just(items))))
def test_an_interval_from_the_item_count_is_scipys(counts):
    right, items = counts
    found = interval_of(scored(right / items, items, scale="fraction"))
    expected = binomtest(right, items).proportion_ci(method="wilsoncc")
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-9)


@pytest.mark.parametrize(
    ("made", "wording", "basis"),
    [
        (scored(87, 300), "82.5% to 90.5%", "300 items"),
        (scored(87, 300, stderr=0), "82.5% to 90.5%", "300 items"),
        (scored(87, 300, stderr=1), "85.0% to 89.0%", "a standard error of 1"),
        (scored(0.99, scale="fraction", stderr=0.01), "0.970 to 1.000", "a standard error of 0.01"),
        (scored(1287, scale="other", name="Elo", stderr=4), "1,279 to 1,295", "a standard error of 4"),
        (scored(8.9, scale="other", stderr=0.05), "8.80 to 9.00", "a standard error of 0.05"),
    ],
)
def test_an_interval_is_on_the_claims_scale_and_says_where_it_comes_from(made, wording, basis):
    assert (interval_of(made).wording, interval_of(made).basis) == (wording, basis)


@pytest.mark.parametrize(
    "made",
    [scored(87), scored(31, 300, name="BLEU"), scored(5, 300, name="Word error rate"), scored(9, 80, scale="other")],
)
def test_no_interval_is_invented(made):
    assert interval_of(made) is None


def test_a_gap_exceeds_the_noise_where_statsmodels_says_so_or_one_item_or_two_later():
    rights = range(800, 860)
    ours = min(
        right for right in rights if exceeds_noise(scored(right / 10, 1000), scored(0.8, 1000, scale="fraction"))
    )
    theirs = min(right for right in rights if confint_proportions_2indep(right, 1000, 800, 1000, "newcomb")[0] > 0)
    assert 0 <= ours - theirs <= 2


def test_the_sentence_on_noise_names_no_leader():
    def sentence(*pairs, like_for_like=True):
        return noise_sentence(pairs, like_for_like=like_for_like)

    close, far = ("A and B", scored(80, 100), scored(84, 100)), ("A and C", scored(80, 100), scored(50, 100))
    unknown = "B and D", scored(84, 100), scored(83)
    assert sentence(close) == "The gap of 4.0 points between A and B is within the noise."
    assert sentence(far, like_for_like=False).endswith("exceeds the noise, but the conditions could explain that.")
    assert sentence(unknown).startswith("Without both intervals, nobody can say")
    assert sentence(close, far, unknown) == (
        "The gap exceeds the noise only between A and C. For want of an interval, 1 of the 3 gaps cannot be judged."
    )


@pytest.mark.parametrize(
    ("claims", "opening"),
    [
        ([scored(90), scored(0.97, scale="fraction")], "The benchmark looks saturated"),
        ([scored(3, direction="lower"), scored(10, direction="lower")], "The benchmark looks saturated"),
        ([scored(97), scored(80)], "The figures do not look saturated"),
        ([scored(70), claim({"origin.saturation": "yes"})], "The benchmark is declared to be saturated"),
        ([scored(1287, scale="other")], ""),
    ],
)
def test_saturation_is_judged_by_the_distance_from_a_perfect_score(claims, opening):
    sentence = saturation_sentence(claims)
    assert sentence.startswith(opening)
    assert bool(sentence) == bool(opening)


def test_comparing_claims_loads_no_scipy():
    check = "import sys, evidencepack.core.pack.corroboration; print('scipy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "False"
