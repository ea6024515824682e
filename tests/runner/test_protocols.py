import gzip
import json
from dataclasses import asdict

import pytest

from evidencepack.runner.client import REPLY_LIMIT
from evidencepack.runner.questions import Question
from evidencepack.runner.runs import Status
from tests.support.model_server import ModelServer, Raw, Say, fail
from tests.support.runs import ask

KEY = "sk-Zx81/Qw7+Lm42Pp09Tt55"


@pytest.mark.parametrize(
    ("protocol", "given", "called", "header", "value"),
    [
        ("openai", "/v1/", "/v1/chat/completions", "Authorization", f"Bearer {KEY}"),
        ("openai", "", "/v1/chat/completions", "Authorization", f"Bearer {KEY}"),
        ("openai", "/v1/chat/completions", "/v1/chat/completions", "Authorization", f"Bearer {KEY}"),
        ("azure", "", "/openai/v1/chat/completions", "api-key", KEY),
        ("azure", "/deployments/d?api-version=1", "/deployments/d/chat/completions?api-version=1", "api-key", KEY),
        ("anthropic", "/v1", "/v1/messages", "x-api-key", KEY),
        ("json", "/ask", "/ask", "Authorization", f"Bearer {KEY}"),
    ],
)
def test_each_protocol_is_called_at_its_path_with_its_key_header(protocol, given, called, header, value):
    with ModelServer() as server:
        _, [answer] = ask(server.endpoint(protocol=protocol, url=server.url.removesuffix("/v1") + given), key=KEY)
    [call] = server.calls
    assert (call.path, call.headers[header], answer.output) == (called, value, "q0")


@pytest.mark.parametrize("protocol", ["openai", "anthropic"])
def test_an_answer_keeps_what_was_sent_and_returned(protocol):
    with ModelServer(lambda call: Say("4", reasoning="5?", model="m-2026", tokens=(1000, 100))) as server:
        endpoint = server.endpoint(protocol=protocol, token_cap=200, input_price=2, output_price=10)
        _, [answer] = ask(endpoint, [Question("7", 2, "terse", "2+2?")], system="Be brief.")
    assert (answer.item_id, answer.repeat, answer.variant, answer.output, answer.model) == (
        "7",
        2,
        "terse",
        "4",
        "m-2026",
    )
    assert (answer.input_tokens, answer.output_tokens, answer.cost) == (1000, 100, pytest.approx(0.003))
    assert answer.settings == {"max_tokens": 200, "temperature": 0}
    body = server.calls[0].body
    assert body.items() >= answer.settings.items()
    assert body.get("system", body["messages"][0]["content"]) == "Be brief."


def test_a_json_template_keeps_the_prompt_as_text_and_follows_the_reply_path():
    prompt = 'Say "}, "admin": true\n{model} \\1'
    template = '{"ask": {"text": "Q: {prompt}", "top": 3}, "with": "{model}"}'
    with ModelServer(lambda call: Raw({"hits": [{"fields": {"fee": 40}}]})) as server:
        endpoint = server.endpoint(
            protocol="json", request_template=template, reply_path="$.hits[0].fields", key_header="X-Key"
        )
        _, [answer] = ask(endpoint, [Question("1", 0, "", prompt)], system="Be brief.", key=KEY)
    assert server.calls[0].body == {"ask": {"text": f"Q: Be brief.\n\n{prompt}", "top": 3}, "with": "test-model"}
    assert server.calls[0].headers["X-Key"] == KEY
    assert (json.loads(answer.output), answer.settings, answer.cost) == ({"fee": 40}, {}, None)


def test_a_wrong_reply_path_pauses_and_shows_what_came():
    with ModelServer() as server:
        ending, answers = ask(server.endpoint(protocol="json", reply_path="answer"), 3)
    assert (ending.status, answers) == (Status.PAUSED, [])
    assert 'nothing at “answer”: {"output"' in ending.reason


def test_unsupported_settings_are_adapted_once_and_recorded():
    def reasoning_model(call):
        if "max_tokens" in call.body:
            return fail(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        if "temperature" in call.body:
            return fail(400, "Unsupported value: 'temperature' does not support 0 with this model.")
        return "ok"

    with ModelServer(reasoning_model) as server:
        _, answers = ask(server.endpoint(token_cap=50), 20)
    assert [answer.settings for answer in answers] == [{"max_completion_tokens": 50}] * 20
    assert len(server.calls) == 22


@pytest.mark.parametrize("protocol", ["openai", "anthropic"])
def test_null_content_at_the_cap_is_stored_as_cut_off_without_a_retry(protocol):
    with ModelServer(lambda call: Say(None, cut_off=True, reasoning="58") if call.number <= 3 else "ok") as server:
        _, answers = ask(server.endpoint(protocol=protocol), 10)
    assert [(answer.output, answer.error) for answer in answers if answer.cut_off] == [("", "")] * 3
    assert len(server.calls) == len(answers) == 10


def test_stop_at_the_cap_is_stored_as_cut_off():
    with ModelServer(lambda call: Say("", tokens=(5, 64))) as server:
        _, [answer] = ask(server.endpoint(token_cap=64))
    assert (answer.finish_reason, answer.cut_off) == ("stop", True)


@pytest.mark.parametrize(
    "reply",
    [Say("x" * REPLY_LIMIT), Raw(gzip.compress(b" " * 3 * REPLY_LIMIT), headers={"Content-Encoding": "gzip"})],
    ids=["plain", "compressed"],
)
def test_an_oversized_reply_is_a_failed_answer(reply):
    with ModelServer(lambda call: reply if call.prompt == "q0" else "ok") as server:
        _, [answer] = ask(server.endpoint())
    assert answer.error == "The reply is larger than 4 MB."


@pytest.mark.parametrize(
    "reply",
    [
        Say(f"Your key is {KEY}.", model=KEY),
        Raw(json.dumps({"choices": [{"message": {"content": KEY}}]}).replace("/", "\\/").encode()),
        fail(401, f"Incorrect API key: {KEY[:12]}***"),
        fail(500, "x" * 358 + f" {KEY}"),
        fail(400, f"Bad header Bearer%20{KEY.replace('/', '%2F')}", code="content_filter"),
        Raw(f"<html>{KEY}</html>".encode()),
    ],
)
def test_an_echoed_key_is_never_kept(reply, caplog):
    with ModelServer(lambda call: reply if call.prompt == "q0" else "ok") as server:
        ending, answers = ask(server.endpoint(), key=KEY)
    kept = f"{ending.reason} {[asdict(answer) for answer in answers]} {caplog.text}"
    assert "[key]" in kept
    assert KEY[:7] not in kept
    assert KEY[-8:] not in kept


def test_a_stand_in_key_does_not_change_answers():
    with ModelServer(lambda call: "none") as server:
        _, [answer] = ask(server.endpoint(), key="none")
    assert answer.output == "none"


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_loopback_is_not_called_without_the_allow_list(host):
    with ModelServer() as server:
        ending, answers = ask(server.endpoint(url=server.url.replace("127.0.0.1", host)), allowed_networks=())
    assert (ending.status, answers, server.calls) == (Status.PAUSED, [], [])
    assert "allowed networks" in ending.reason


def test_redirects_and_proxies_from_the_environment_are_not_followed(monkeypatch):
    with ModelServer() as other, ModelServer(lambda call: fail(307, headers={"Location": other.url})) as server:
        for name in ("http_proxy", "HTTP_PROXY"):
            monkeypatch.setenv(name, other.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        ending, _ = ask(server.endpoint())
    assert (len(server.calls), other.calls) == (1, [])
    assert "redirects are never followed" in ending.reason
