import pytest

from evidencepack.core.analysis.decision.results import GateStatus
from evidencepack.core.analysis.evidence import Evidence
from evidencepack.core.gates import MeasuredGate
from evidencepack.core.items import Answer, Item
from evidencepack.core.monitoring.alarm import allowance
from evidencepack.core.monitoring.compare import compare
from evidencepack.core.monitoring.scope import WatchScope, watch_scope
from evidencepack.core.plan import Rules
from evidencepack.core.scorers import Scoring

SCORING = Scoring(scorer="number")
ITEMS = [Item(f"q{n}", f"{n}?", (str(n),)) for n in range(300)]
QUALITY = MeasuredGate(name="Good enough", limit=90)
SPEED = MeasuredGate(name="Quick", measure="p95_latency", limit=500)


def run(right, slow=0):
    return [Answer(f"q{n}", str(n if n < right else -1), latency_ms=900 if n < slow else 100) for n in range(300)]


def judged(award, check, *gates):
    scope = WatchScope(is_scored=True, gates=list(gates), unwatched_gates=[])
    test_set = Evidence(ITEMS, SCORING, [])
    return compare(test_set, scope, award=award, checks=[check[::-1]], expected_models=[], allowed=allowance(1, 3))


def test_answers_are_paired_by_item_whatever_their_order():
    finding = judged(run(261), run(231))
    assert (finding.worse_items, finding.better_items, finding.has_dropped) == (30, 0, True)
    assert finding.change.difference == pytest.approx(-0.1)


def test_a_better_model_raises_no_alert():
    assert judged(run(231), run(261)).alerts == []


def test_a_gate_that_had_failed_at_the_award_is_reported_but_is_no_news():
    finding = judged(run(240), run(240), QUALITY)
    assert (finding.gates[0].result.status, finding.alerts) == (GateStatus.FAILED, [])
    assert "not clearly worse than at the award" in finding.sentences[-1]


@pytest.mark.parametrize(("slow", "kinds"), [(10, ""), (60, "a failed gate")])
def test_slow_answers_alert_once_they_fail_a_latency_gate(slow, kinds):
    assert judged(run(290), run(290, slow), SPEED, QUALITY).kinds_of_alert == kinds


def test_gates_that_a_check_cannot_measure_are_named():
    typos = MeasuredGate(name="With typos", limit=80, test_set="Typos")
    at_award = [gate.result for gate in judged(run(290), run(290), QUALITY, typos).gates]
    scope = watch_scope(Rules(gates=[QUALITY, SPEED, typos]), SCORING, at_award)
    assert scope.gates == [QUALITY]
    assert scope.sentences[1].startswith("It does not watch “Quick” or “With typos”")


def test_under_a_quality_rubric_neither_quality_nor_any_gate_is_watched():
    rules = Rules(gates=[QUALITY], rubrics=[{"name": "Correct", "kind": "correct", "is_quality": True}])
    scope = watch_scope(rules, SCORING, [gate.result for gate in judged(run(290), run(290), QUALITY).gates])
    test_set = Evidence(ITEMS, SCORING, [], rules=rules)
    finding = compare(test_set, scope, award=run(290), checks=[run(0)], expected_models=[], allowed=0.05)
    assert (finding.is_scored, finding.gates, finding.alerts, finding.now.score) == (False, [], [], 1)
