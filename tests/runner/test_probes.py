import pytest

from evidencepack.core.endpoints import Endpoint
from evidencepack.core.errors import InputError
from evidencepack.core.items import Answer
from evidencepack.runner.addresses import LOOPBACK
from evidencepack.runner.probes import RunEstimate, estimate, probe
from evidencepack.runner.questions import HARMLESS_QUESTION, Question
from tests.support.model_server import ModelServer, fail

QUESTIONS = [Question(str(number), 0, "", "word" * 100) for number in range(1000)]
PROBED = Answer("", "ready", latency_ms=400, input_tokens=10, output_tokens=2)
BASE = {"url": "https://models.example/v1", "model": "m", "concurrency": 10, "token_cap": 500}


def test_a_probe_sends_only_the_harmless_prompt_and_adapts_settings():
    refusal = fail(400, "`temperature` is deprecated for this model.")
    with ModelServer(lambda call: refusal if "temperature" in call.body else "ready") as server:
        answer = probe(server.endpoint(protocol="anthropic"), "", allowed_networks=LOOPBACK)
    assert set(server.asked) == {HARMLESS_QUESTION.prompt}
    assert (answer.output, answer.model, answer.settings) == ("ready", "test-model", {"max_tokens": 4096})
    assert answer.latency_ms > 0


def test_a_failed_probe_gives_the_reason_at_once():
    with ModelServer(lambda call: fail(500, "Out of memory")) as server, pytest.raises(InputError, match="of memory"):
        probe(server.endpoint(), "", allowed_networks=LOOPBACK)
    assert len(server.calls) == 1


def test_https_to_a_plain_server_is_explained():
    with ModelServer() as server, pytest.raises(InputError, match="No secure connection"):
        probe(server.endpoint(url=server.url.replace("http", "https")), "", allowed_networks=LOOPBACK)


def test_an_estimate_gives_the_least_and_the_most_cost():
    found = estimate(Endpoint(**BASE, input_price=2, output_price=10), QUESTIONS, PROBED)
    assert found == RunEstimate(1000, 40, pytest.approx(0.22), pytest.approx(5.2))


def test_a_rate_limit_sets_the_time_and_an_unknown_cost_is_none():
    assert estimate(Endpoint(**BASE, requests_per_minute=100), QUESTIONS, PROBED) == RunEstimate(1000, 600, None, None)
