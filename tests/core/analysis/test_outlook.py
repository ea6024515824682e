import numpy as np
import pytest

from evidencepack.core.analysis.outlook import outlook
from evidencepack.core.plan import Rules
from evidencepack.core.scorers import Scoring
from evidencepack.core.stats.means import DIFFERENCES, Design
from tests.support.decisions import decided, gate, measured, planned, traffic
from tests.support.statistics import numbered_items

TOPICS = ["easy"] * 280 + ["hard"] * 20


def outlook_of(items=300, cluster_column="", **rules):
    rows = numbered_items(items, topic=TOPICS * 10, patient=[str(number // 5) for number in range(items)])
    return outlook(rows, Scoring(scorer="exact"), Rules(**rules), cluster_column)


@pytest.mark.parametrize("items", [100, 1_000])
def test_the_smallest_gap_is_detected_four_times_in_five(items):
    gap, trials = outlook_of(items).smallest_gap, 1_000
    samples = np.random.default_rng(1).choice([1.0, -1, 0], trials * items, p=[0.1 + gap / 2, 0.1 - gap / 2, 0.8])
    lows = Design(np.repeat(np.arange(trials), items)).means(samples, DIFFERENCES).low
    assert 0.76 <= np.mean(lows > 0) <= 0.85


def test_clusters_and_reweighting_widen_the_gap_and_a_few_items_show_none():
    plain = outlook_of().smallest_gap
    assert outlook_of(cluster_column="patient").smallest_gap == outlook_of(60).smallest_gap > plain
    assert outlook_of(traffic=traffic(easy=50, hard=50)).smallest_gap > plain
    assert "too small to detect any gap" in outlook_of(3).gap_sentence


def test_a_gate_with_too_few_items_says_how_many_a_faultless_candidate_needs():
    (found,) = outlook_of(traffic=traffic(), gates=[gate(95, slice="hard")]).gates
    assert (found.items, found.can_be_met, found.items_needed) == (20, False, 72)
    statuses = [decided(planned({"A": [1] * items}, gates=[gate(95)])).standings[0].status for items in (71, 72)]
    assert statuses == ["not_shown", "met"]


def test_each_kind_of_gate_has_its_outlook():
    gates = [
        gate(95, name="Whole"),
        gate(100, name="Perfect"),
        gate(900, "p95_latency", name="Quick", slice="hard"),
        gate(90, name="Absent", slice="odd"),
        gate(90, name="Misuse", test_set="Red team"),
    ]
    found = [(each.can_be_met, each.items_needed) for each in outlook_of(traffic=traffic(), gates=gates).gates]
    assert found == [(True, None), (False, None), (False, 72), (False, None), (None, None)]


def test_what_the_test_set_lacks_is_named():
    rules = {"costly_class": {"label": "tumour"}, "criteria": [measured("sensitivity")]}
    column, costly, criterion = outlook_of(traffic={"column": "ward"}, **rules).problems
    assert "“ward”, but the test set has no such column" in column
    assert costly.endswith("no item whose right answer is “tumour”.")
    assert criterion.startswith("No points can be given for “Sensitivity”")
    assert outlook_of().problems == []
