import pytest

from evidencepack.core.analysis.analyse import analyse
from evidencepack.core.pack.findings import weaknesses
from tests.support.decisions import VOLUME, changed, costing, measured, planned, priced, right, traffic

TOPICS = [f"topic {number % 10}" for number in range(260)] + ["recalls"] * 40


def star_and_steady(star, steady, **rules):
    values = {"Star": right(star[0], 260) + right(star[1], 40), "Steady": right(steady[0], 260) + right(steady[1], 40)}
    return planned(values, topics=TOPICS, traffic=traffic(critical=["recalls"]), **rules)


def loss(analysis):
    (sentence,) = (each for each in analysis.recommendation.reasons if "loses the critical slice" in each)
    return sentence


@pytest.mark.parametrize(("on_recalls", "is_shown"), [(31, False), (15, True)])
def test_a_loss_is_beyond_chance_only_where_the_failure_modes_show_it(on_recalls, is_shown):
    evidence = star_and_steady((220, on_recalls), (180, 40))
    analysis = analyse(evidence)
    assert bool(weaknesses(analysis.candidates[0], analysis.details)) is is_shown
    assert ("more than chance" in loss(analysis)) is is_shown
    assert analyse(evidence, in_full=False).recommendation == analysis.recommendation


def test_a_cheap_leader_that_trails_everywhere_is_not_said_to_have_a_weak_slice():
    evidence = star_and_steady((130, 20), (260, 40), criteria=[measured(weight=10), priced(90)], volume=VOLUME)
    analysis = analyse(changed(evidence, offer={"Star": costing(1_000), "Steady": costing(90_000)}))
    assert not weaknesses(analysis.candidates[0], analysis.details)
    assert loss(analysis).endswith("50% against 100%, and it scores no higher than that rival overall.")
    assert "Its lead in total points is more than chance" in " ".join(analysis.recommendation.reasons)


def test_nobody_leads_overall_on_a_tie():
    assert loss(analyse(star_and_steady((220, 30), (215, 35)))).startswith("Star shares the lead, but")
