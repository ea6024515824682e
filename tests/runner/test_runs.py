import random
import threading
import time
from dataclasses import replace

import pytest

from evidencepack.core.errors import InputError
from evidencepack.core.items import Item
from evidencepack.core.prompts import Prompting
from evidencepack.runner.questions import HARMLESS_QUESTION, pending_questions
from evidencepack.runner.runs import Status
from tests.support.model_server import BROKEN_JSON, DROP, HALF_SENT, HANG, QUOTA_SPENT, ModelServer, Raw, Say, fail
from tests.support.runs import QUICK, ask, numbered_questions

FAULTS = {
    "500": fail(500),
    "hang": HANG,
    "drop": DROP,
    "half sent": HALF_SENT,
    "broken JSON": BROKEN_JSON,
    "no choices": Raw({"choices": []}),
    "not an object": Raw([]),
}


def outputs(answers):
    return sorted((int(answer.item_id), answer.output) for answer in answers)


def echoes(numbers):
    return [(number, f"q{number}") for number in numbers]


@pytest.mark.parametrize("seed", range(3))
def test_no_item_is_lost_or_counted_twice_on_a_misbehaving_server(seed):
    def misbehave(call):
        chance = random.Random(f"{seed} {call.prompt} {call.attempt}")
        if call.attempt <= 2 and chance.random() < 0.3:
            return chance.choice([*FAULTS.values(), fail(429), fail(529), fail(502)])
        return call.prompt

    with ModelServer(misbehave) as server:
        ending, answers = ask(server.endpoint(timeout=0.3, concurrency=32), 150, patience=replace(QUICK, while_busy=30))
    assert ending.status is Status.FINISHED
    assert outputs(answers) == echoes(range(150))
    assert len(server.calls) > 180


@pytest.mark.parametrize("fault", [*FAULTS.values(), fail(400), fail(403)], ids=[*FAULTS, "400", "403"])
def test_an_item_that_keeps_failing_while_others_succeed_is_stored_once_as_failed(fault):
    with ModelServer(lambda call: fault if call.prompt == "q1" else call.prompt) as server:
        ending, answers = ask(server.endpoint(timeout=0.25 if fault is HANG else 30), 4)
    assert ending.status is Status.FINISHED
    assert outputs(answers) == [(0, "q0"), (1, ""), (2, "q2"), (3, "q3")]
    assert [(answer.item_id, answer.latency_ms) for answer in answers if answer.error] == [("1", None)]


def test_a_run_of_nothing_but_bad_items_still_ends():
    with ModelServer(lambda call: "ready" if call.prompt == HARMLESS_QUESTION.prompt else fail(400, "Long")) as server:
        ending, answers = ask(server.endpoint(concurrency=2), 7)
    assert ending.status is Status.FINISHED
    assert [answer.error for answer in answers] == ["The endpoint rejected the request (HTTP 400): Long"] * 7


def test_a_system_that_rejects_the_harmless_question_is_checked_with_one_it_answered():
    with ModelServer(lambda call: call.prompt if call.prompt == "q0" else fail(422)) as server:
        ending, answers = ask(server.endpoint(), 2)
    assert (ending.status, outputs(answers)) == (Status.FINISHED, [(0, "q0"), (1, "")])


@pytest.mark.parametrize(("reply", "words"), [(QUOTA_SPENT, "quota or credit is spent"), (fail(401), "accept the key")])
def test_a_spent_quota_or_a_bad_key_pauses_after_one_call(reply, words):
    with ModelServer(lambda call: reply) as server:
        ending, answers = ask(server.endpoint(concurrency=64), 100)
    assert (ending.status, answers, len(server.calls)) == (Status.PAUSED, [], 1)
    assert words in ending.reason


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (QUOTA_SPENT, "quota"),
        (fail(404), "does not know this model"),
        (fail(400), "Every request is failing"),
        (fail(500), "Every request is failing"),
        (DROP, "connection broke"),
        (fail(429), "limiting the rate"),
        (fail(429, headers={"Retry-After": "7200"}), "wait of 120 minutes"),
    ],
)
def test_an_endpoint_that_fails_midway_pauses_with_no_wrong_answers_and_the_run_resumes(reply, words):
    with ModelServer(lambda call: call.prompt if call.number <= 20 else reply) as server:
        ending, first = ask(server.endpoint(), 60)
        server.script = lambda call: call.prompt
        done = {answer.item_id for answer in first}
        _, rest = ask(server.endpoint(), [each for each in numbered_questions(60) if each.item_id not in done])
    assert (ending.status, len(first)) == (Status.PAUSED, 20)
    assert words in ending.reason
    assert outputs(first + rest) == echoes(range(60))


@pytest.mark.parametrize("failing_calls", [6, 24, 26])
def test_an_outage_that_outlasts_an_items_attempts_is_not_blamed_on_it(failing_calls):
    with ModelServer(lambda call: fail(500) if 1 < call.number <= 1 + failing_calls else call.prompt) as server:
        _, answers = ask(server.endpoint(concurrency=4), 5)
    assert outputs(answers) == echoes(range(5))


def test_an_endpoint_that_takes_no_connections_pauses():
    with ModelServer() as server:
        pass
    ending, answers = ask(server.endpoint(), 5)
    assert (ending.status, answers) == (Status.PAUSED, [])
    assert "connection refused" in ending.reason


def test_an_item_that_is_always_rate_limited_stays_unasked_and_blocks_no_other():
    with ModelServer(lambda call: fail(429) if call.prompt == "q0" else call.prompt) as server:
        ending, answers = ask(server.endpoint(concurrency=1), 6)
    assert (ending.status, outputs(answers)) == (Status.PAUSED, echoes(range(1, 6)))


def test_retry_after_holds_back_every_request_and_is_no_part_of_latency():
    with ModelServer(lambda call: fail(429, headers={"Retry-After": "1"}) if call.number == 1 else "ok") as server:
        _, answers = ask(server.endpoint(), 10)
    refused, *later = server.calls
    assert min(call.at for call in later) - refused.at >= 1
    assert len(answers) == 10
    assert all(0 < answer.latency_ms < 1000 for answer in answers)


def test_a_server_that_is_swamped_by_our_own_concurrency_gets_no_failed_answers():
    def three_at_a_time(call):
        if not slots.acquire(blocking=False):
            return HANG
        time.sleep(0.01)
        slots.release()
        return call.prompt

    slots = threading.Semaphore(3)
    with ModelServer(three_at_a_time) as server:
        _, answers = ask(server.endpoint(concurrency=32, timeout=0.2), 60)
    assert outputs(answers) == echoes(range(60))


def test_concurrency_is_reached_and_never_passed():
    together = threading.Barrier(5, timeout=20)

    def meet(call):
        if call.number > 1:
            together.wait()
        return "ok"

    with ModelServer(meet) as server:
        ask(server.endpoint(concurrency=5), 21)
    assert (server.most_at_once, len(server.calls)) == (5, 21)


def test_requests_a_minute_are_spread_out():
    started = time.monotonic()
    with ModelServer() as server:
        ask(server.endpoint(requests_per_minute=1200), 11)
    assert server.calls[-1].at - started >= 0.49


def test_the_spending_limit_holds_under_concurrency_and_across_resumes():
    with ModelServer(lambda call: Say("ok", tokens=(900, 100))) as server:
        limits = {"input_price": 1000, "output_price": 1000, "token_cap": 200, "concurrency": 64}
        ending, first = ask(server.endpoint(**limits, spending_limit=10.5), 100)
        _, none = ask(server.endpoint(**limits, spending_limit=10.1), 100, spent=10)
        _, more = ask(server.endpoint(**limits, spending_limit=15), 100, spent=10)
    assert "spending limit of 10.5" in ending.reason
    assert ([answer.cost for answer in first], none, len(more), len(server.calls)) == ([1] * 10, [], 5, 15)


def test_a_spending_limit_that_cannot_be_tracked_pauses():
    with ModelServer(lambda call: Say("ok", tokens=None)) as server:
        ending, [answer] = ask(server.endpoint(input_price=1, output_price=1, spending_limit=5), 10)
    assert "no token counts" in ending.reason
    assert answer.cost is None


def test_each_repeat_and_variant_is_its_own_call_and_those_done_are_left_out():
    prompting = Prompting(variants=[{"name": "loud", "template": "{input}!"}])
    questions = pending_questions([Item("1", "Why", ("so",))], prompting, repeats=3, done={("1", 1, "loud")})
    with ModelServer() as server:
        _, answers = ask(server.endpoint(), questions)
    assert server.asked == {"Why": 3, "Why!": 2}
    slots = sorted((answer.variant, answer.repeat) for answer in answers)
    assert slots == [("", 0), ("", 1), ("", 2), ("loud", 0), ("loud", 2)]


def test_save_gets_heartbeats_on_the_callers_thread_and_can_stop_a_hanging_run():
    saved, threads = [], set()

    def save(batch):
        saved.extend(batch)
        threads.add(threading.current_thread())
        return bool(batch) or len(saved) < 3

    with ModelServer(lambda call: "ok" if call.number <= 3 else HANG) as server:
        ending, _ = ask(server.endpoint(timeout=3600), 50, save=save)
    assert (ending.status, len(saved), threads) == (Status.STOPPED, 3, {threading.current_thread()})


def test_asking_waits_while_saving_is_stuck():
    seen = []

    def stuck(batch):
        for seconds in (1.5, 0.4):
            time.sleep(seconds)
            seen.append(len(server.calls))
        raise OSError("The disk is full")

    with ModelServer() as server, pytest.raises(OSError, match="disk is full"):
        ask(server.endpoint(requests_per_minute=6000), 10_000, save=stuck)
    assert seen[0] == seen[1] > 0


def test_a_key_that_could_forge_a_header_is_refused():
    with ModelServer() as server, pytest.raises(InputError, match="line break"):
        ask(server.endpoint(), key="abc\r\nX-Admin: 1")
