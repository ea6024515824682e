import pytest

from evidencepack.core.analysis.usage import usage
from evidencepack.core.items import Answer


def test_totals_and_quantiles_come_from_every_answer():
    found = usage([Answer(str(n), "", latency_ms=n, input_tokens=10, output_tokens=2, cost=0.1) for n in range(1, 101)])
    assert (found.answers, found.input_tokens, found.output_tokens, found.cost) == (100, 1_000, 200, 10)
    assert found.latency.median.as_json() == {"value": 50.5, "low": 40, "high": 61}
    assert found.latency.p95.as_json() == {"value": pytest.approx(95.05), "low": 90, "high": 100}


@pytest.mark.parametrize("answers", [[], [Answer("1", "")]])
def test_what_was_not_recorded_is_unknown(answers):
    found = usage(answers)
    assert (found.latency, found.input_tokens, found.output_tokens, found.cost) == (None, None, None, None)


def test_a_partly_recorded_cost_is_no_total_but_a_recorded_zero_is():
    assert usage([Answer("1", "", cost=0.5), Answer("2", "")]).cost is None
    assert usage([Answer("1", "", cost=0), Answer("2", "", cost=0)]).cost == 0


def test_quick_failures_do_not_lower_the_latency():
    latency = usage([Answer("1", "yes", latency_ms=900), Answer("2", "", latency_ms=3, error="HTTP 500")]).latency
    assert (latency.answers, latency.median.as_json()) == (1, {"value": 900, "low": None, "high": None})
