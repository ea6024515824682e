"""The promises about the lead in points, under plans with anchors, several criteria and reweighting."""

import numpy as np
import pytest

from evidencepack.core.analysis.decision import terms
from evidencepack.core.analysis.decision.versions import Versions
from evidencepack.core.analysis.measures import Sample
from evidencepack.core.criteria import MeasuredCriterion, points_between
from evidencepack.core.measures import Measure
from evidencepack.core.stats.means import Design
from tests.support.decisions import VOLUME, changed, decided, measured, planned, timed, traffic


class Trials(Versions):
    """Each version is a fresh sample."""

    count = 2_000

    def means(self, frame, values, scale):
        return Design(np.repeat(np.arange(self.count), len(values) // self.count)).means(values, scale)


@pytest.mark.parametrize("items", [20, 300])
@pytest.mark.parametrize(("a", "b"), [(90, 90), (90, 85), (95, 90), (60, 60), (65, 60), (60, 50), (80, 75), (97, 55)])
def test_the_interval_of_a_lead_covers_it_on_at_and_beyond_the_anchors(items, a, b):
    criterion, random, trials = (
        MeasuredCriterion(**measured(worst=60, best=90)),
        np.random.default_rng([a, b]),
        Trials(),
    )
    both = [
        terms.Estimated(
            criterion, Sample(Measure.QUALITY, None, (random.random(trials.count * items) < truth / 100) * 1.0, 0, 100)
        )
        for truth in (a, b)
    ]
    lead = terms.lead(*both, [term.unclamped(trials) for term in both], trials)
    truth = points_between(a, worst=60, best=90) - points_between(b, worst=60, best=90)
    assert np.mean((lead.low <= truth + 1e-9) & (truth - 1e-9 <= lead.high)) >= 0.94
    assert np.all((lead.low <= lead.value + 1e-9) & (lead.value <= lead.high + 1e-9))


SEVERAL = [
    measured(worst=60, best=80),
    measured("review_effort", weight=20, worst=6, best=1),
    measured("median_latency", weight=20, worst=1_000, best=0),
]


@pytest.mark.parametrize(
    "rules",
    [
        {"criteria": SEVERAL},
        {"traffic": traffic(easy=40, hard=60)},
        {"criteria": SEVERAL, "traffic": traffic(easy=40, hard=60)},
    ],
    ids=["several criteria", "reweighted", "both"],
)
def test_equal_candidates_seldom_yield_a_winner(rules):
    random, trials, winners = np.random.default_rng(1), 200, 0
    topics, chances = ["easy"] * 80 + ["hard"] * 20, np.repeat([0.95, 0.7], [80, 20])
    for _ in range(trials):
        evidence = planned({name: random.random(100) < chances for name in "AB"}, topics=topics, volume=VOLUME, **rules)
        answers = {name: timed(random.lognormal(6, 0.5, 100).tolist()) for name in "AB"}
        winners += decided(changed(evidence, answers=answers)).recommendation.candidate is not None
    assert winners / trials <= 0.05
