import numpy as np
import pytest

from evidencepack.core.analysis.analyse import analyse
from evidencepack.core.stats.draws import draws
from tests.support.decisions import VOLUME, changed, costing, decided, gate, measured, planned, priced, right, timed
from tests.support.statistics import disagreeing, scores_of


def stability(evidence):
    return analyse(evidence).stability


def test_a_wide_lead_holds_in_every_version():
    found = stability(planned({"A": right(290, 300), "B": right(200, 300)}))
    assert list(found.kinds) == ["items"]
    assert found.sentence == (
        "A comes first in all 200 reasonable versions of this evaluation, with enough evidence to recommend it in 200; "
        "the smallest change found to matter, marking 90 of A’s 290 right answers wrong, would leave no "
        "candidate ahead of "
        "the rest."
    )


def test_the_resamples_are_the_documented_draws_decided_in_full():
    values = {
        name: np.random.default_rng(seed).random(40) < chance for name, seed, chance in (("A", 1, 0.9), ("B", 2, 0.65))
    }
    evidence = planned(values, gates=[gate(65)])
    in_order_of_id = np.array(sorted(range(40), key=str))
    advice = [
        decided(
            planned({name: own[in_order_of_id[row]] for name, own in values.items()}, gates=[gate(65)])
        ).recommendation
        for row in draws(2, 200 * 40, 40).reshape(200, 40)
    ]
    found = analyse(evidence)
    same = [each for each in advice if each.first == found.recommendation.first]
    tally = found.stability.kinds["items"]
    assert tally.same_first == len(same)
    assert 0 < tally.same_outcome == sum(each.outcome == found.recommendation.outcome for each in same) < 200


def test_clusters_are_drawn_whole():
    values = {name: np.repeat(own, 10) for name, own in disagreeing(only_a=5, only_b=3, both=12).items()}
    clustered = stability(planned(values, clusters=[str(item // 10) for item in range(200)])).overall
    assert clustered.same_first < 160 < 190 < stability(planned(values)).overall.same_first


def test_a_large_test_set_varies_as_much_as_theory_says():
    """A lead of one standard error survives 84% of resamples."""
    found = stability(planned(disagreeing(only_a=1_275, only_b=1_225, both=7_500)))
    assert found.overall.same_first / 200 == pytest.approx(0.84, abs=0.07)


def test_a_lead_in_latency_alone_varies_too():
    evidence = planned({"A": [1] * 200, "B": [1] * 200}, criteria=[measured("median_latency", worst=1_000, best=0)])
    close, far = (
        changed(evidence, answers={"A": timed(range(200)), "B": timed(range(lag + 200, lag, -1))}) for lag in (5, 200)
    )
    assert 100 < stability(close).overall.same_first < 180
    assert stability(far).overall.same_first == 200


def test_a_lead_that_rests_on_one_slice_is_found_out():
    values = {"A": right(95, 100) + right(70, 100), "B": right(50, 100) + right(90, 100)}
    found = stability(planned(values, topics=["x"] * 100 + ["y"] * 100))
    assert found.kinds["slice_left_out"].firsts == {"a": 1, "b": 1}
    assert (found.kinds["slice_weights"].versions, found.overall.versions) == (4, 206)
    assert found.flips[-1].change == "cutting the share of topic “x” from 50% to 30%"


def test_the_weight_at_which_the_cheaper_candidate_wins_is_named():
    def evidence(weight):
        criteria = [measured(weight=100 - weight), priced(weight)]
        tender = planned({"A": right(270, 300), "B": right(225, 300)}, criteria=criteria, volume=VOLUME)
        return changed(tender, offer={"A": costing(60_000), "B": costing(30_000)})

    found = stability(evidence(30))
    assert (found.kinds["criterion_weights"].same_first, found.kinds["criterion_weights"].versions) == (2, 4)
    flip = next(each for each in found.flips if "weight" in each.change)
    assert (flip.change, flip.effect) == ("cutting the weight of “Quality” from 70% to 66%", "put B first")
    assert [decided(evidence(weight)).recommendation.first for weight in (33, 34)] == ["a", "b"]


def test_a_prompt_or_a_try_that_was_really_run_is_the_smallest_change():
    good, poor = right(45, 50), right(25, 50)
    scores = {
        "A": scores_of(good)
        + scores_of(good, repeat=1)
        + scores_of(poor, variant="terse")
        + scores_of(poor, variant="own"),
        "B": scores_of(poor) + scores_of([1] * 50, repeat=1) + scores_of(good, variant="terse"),
    }
    found = stability(changed(planned({"A": good, "B": poor}), scores=scores))
    assert (found.kinds["prompts"].firsts, found.kinds["repeats"].firsts) == ({"b": 1}, {"a": 1, "b": 1})
    assert found.sentence.endswith("using the prompt “terse”, would put B first.")


@pytest.mark.parametrize(
    ("values", "gates", "opening"),
    [
        ({"A": [1, 0]}, [], "With one candidate and no gates"),
        ({"A": [1, 0], "B": [1, 0]}, [], "No candidate comes first in all 200"),
        ({"A": [0] * 9, "B": [0] * 9}, [gate(90)], "No candidate qualifies in all 200"),
    ],
)
def test_a_result_without_a_contest_has_its_own_sentence(values, gates, opening):
    assert stability(planned(values, gates=gates)).sentence.startswith(opening)


def test_a_change_never_opens_with_a_name_which_a_capital_would_respell():
    (flip,) = analyse(planned({"gpt-4": right(290, 300), "claude": right(200, 300)})).stability.flips
    assert flip.change == "marking 90 of gpt-4’s 290 right answers wrong"
