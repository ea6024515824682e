from dataclasses import replace

import pytest

from evidencepack.core.analysis.evidence import SideSet
from evidencepack.core.offers import Offer
from evidencepack.core.purposes import Purpose
from tests.support.decisions import changed, decided, gate, labelled, measured, planned, right, timed, traffic

SCORES, TOPICS = {"A": right(76, 80) + right(8, 20)}, ["easy"] * 80 + ["hard"] * 20
TRUE = ["tumour"] * 40 + ["normal"] * 1_960
SCREEN = ["tumour"] * 38 + ["normal"] * 1_862 + ["tumour"] * 100


def only_gate(evidence):
    return decided(evidence).standings[0].gates[0]


@pytest.mark.parametrize(
    ("entry", "status"),
    [
        (gate(75), "met"),
        (gate(76), "not_shown"),
        (gate(90), "not_shown"),
        (gate(91), "failed"),
        (gate(75, slice="Hard"), "failed"),
        (gate(75, label="YES"), "met"),
        (gate(70, "median_latency"), "met"),
        (gate(50, "median_latency"), "not_shown"),
        (gate(30, "median_latency"), "failed"),
        (gate(5_000, "p95_latency", slice="hard"), "not_shown"),
    ],
)
def test_a_measured_gate_follows_its_interval(entry, status):
    evidence = planned(SCORES, topics=TOPICS, traffic=traffic(), gates=[entry])
    assert only_gate(changed(evidence, answers={"A": timed(range(100))})).status == status


def test_a_limit_of_the_interval_is_never_rounded_to_the_gates_limit():
    found = only_gate(planned({"A": [1] * 71}, gates=[gate(95)]))
    assert found.sentence == "Quality is 100%, plausibly 94.9% to 100%, and the least allowed is 95%."


@pytest.mark.parametrize(
    ("entry", "column", "cause"),
    [
        (gate(80, slice="odd"), "topic", "no item whose topic is “odd”"),
        (gate(80, slice="hard"), "ward", "no column “ward”"),
        (gate(80, label="maybe"), "topic", "no item whose right answer is “maybe”"),
        (gate(80, "specificity"), "topic", "no item on which to measure it"),
        (gate(80, test_set="Red team"), "topic", "no set of items called “Red team”"),
        (gate(80, "p95_latency"), "topic", "no answer was timed"),
    ],
)
def test_a_gate_without_evidence_is_not_shown_and_says_why(entry, column, cause):
    rules = {"traffic": {"column": column}, "costly_class": {"label": "yes"}, "gates": [entry]}
    found = decided(planned(SCORES, topics=TOPICS, **rules)).recommendation
    assert (found.outcome, found.more_items) == ("not_enough_evidence", None)
    assert cause in found.reasons[1]


def test_a_side_set_is_judged_by_name_and_only_for_those_who_answered_it():
    misuse = planned({"A": [1] * 50, "B": right(20, 50)})
    side = SideSet("Red team", Purpose.MISUSE, misuse.items, misuse.scoring, misuse.candidates)
    evidence = planned({name: right(9, 10) for name in "ABC"}, gates=[gate(90, test_set="red team")])
    standings = decided(replace(evidence, side_sets=[side])).standings
    assert [each.status for each in standings] == ["met", "failed", "not_shown"]


def test_declared_facts_and_requirements_are_exact():
    gates = [
        {"kind": "fact", "name": "Memory", "fact": "memory", "limit": 24},
        {"kind": "fact", "name": "Window", "fact": "context_window", "limit": 8_000},
        {"kind": "requirement", "name": "Approved", "question": "Is it approved?"},
    ]
    offers = {
        "A": Offer(facts={"memory": 24, "context_window": 8_000}, requirements={"Approved": True}),
        "B": Offer(facts={"memory": 48, "context_window": 4_000}, requirements={"Approved": False}),
    }
    standings = decided(changed(planned({name: [1] for name in "ABC"}, gates=gates), offer=offers)).standings
    assert [{each.status for each in own.gates} for own in standings] == [{"met"}, {"failed"}, {"not_shown"}]
    assert standings[1].gates[0].sentence == "The offer declares 48 GB, and the most allowed is 24 GB."


@pytest.mark.parametrize("scorer", ["label", "exact"])
@pytest.mark.parametrize("rivals", [{}, {"Screen": SCREEN}])
def test_always_saying_normal_is_not_recommended_under_the_default_plan(scorer, rivals):
    found = decided(labelled(TRUE, {"Lazy": ["normal"] * 2_000, **rivals}, scorer=scorer)).recommendation
    assert found.outcome == "none_qualifies"
    assert "it scores 98.0%, and always answering “normal” scores 98.0%" in found.reasons[0]
    assert "name it in the plan as costly to miss" in found.reasons[-1]


def test_one_lucky_catch_is_not_enough_but_real_skill_is():
    lucky = decided(labelled(TRUE, {"Lucky": ["tumour"] + ["normal"] * 1_999})).recommendation
    assert (lucky.outcome, lucky.more_items is not None) == ("not_enough_evidence", True)
    assert decided(labelled(TRUE, {"Good": ["normal"] * 2 + TRUE[2:]})).recommendation.candidate == "good"


@pytest.mark.parametrize("criterion", [measured(), measured("weighted_error", worst=50, best=0)])
def test_with_a_costly_class_a_screen_may_be_less_accurate_than_always_saying_normal(criterion):
    outputs = {"Lazy": ["normal"] * 2_000, "Alarmist": ["tumour"] * 2_000, "Screen": SCREEN}
    found = decided(labelled(TRUE, outputs, costly_class={"label": "tumour"}, criteria=[criterion]))
    assert [each.status for each in found.standings] == ["failed", "failed", "met"]
    assert found.recommendation.candidate == "screen"
