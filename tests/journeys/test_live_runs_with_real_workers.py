"""A misbehaving endpoint, a worker killed with SIGKILL, and a chair at the browser."""

import os
import re
import signal
import time
from pathlib import Path

import pytest

from tests.support.browser import Visitor, chromium
from tests.support.installation import PASSWORD, running, wait_until
from tests.support.model_server import BROKEN_JSON, DROP, HANG, ModelServer, Say, fail
from tests.support.procurements import WORKLOAD, item_rows, json_lines_file

CONCURRENCY = 8


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    with running(tmp_path_factory.mktemp("live")) as started:
        started.chair = started.first_account()
        yield started


def ready_to_run(installation, items):
    procurement = installation.chair.post("procurements/", {"title": "Sums", "buyer": "Fictional Buyer"})["id"]
    api = installation.chair.within(procurement)
    api.put("plan/", {"workload": WORKLOAD})
    api.post("test-sets/", {"scoring": {"scorer": "number"}}, json_lines_file("items.jsonl", item_rows(items)))
    candidate = api.post("candidates/", {"name": "Adder", "model": "adder-1"})["id"]
    api.post("start-evaluation/")
    return api, procurement, candidate


def start(api, candidate, server, **endpoint):
    api.put(
        f"candidates/{candidate}/endpoint/",
        {"url": server.url, "model": "adder-1", "concurrency": CONCURRENCY} | endpoint,
    )
    return api.post(f"candidates/{candidate}/runs/", {"discloses_test_set": True})["id"]


def number_in(call):
    found = re.search(r"What is (\d+)", call.prompt)
    return int(found[1]) if found else 0


def slowly(call):
    time.sleep(0.05)
    return str(number_in(call) + 1)


def test_no_item_is_lost_or_counted_twice_when_the_endpoint_misbehaves(installation):
    troubles = [fail(429, headers={"Retry-After": "0.05"}), fail(500), HANG, BROKEN_JSON, DROP]

    def script(call):
        number = number_in(call)
        if number % 10 == 0 and call.attempt == 1:
            return troubles[number // 10 % len(troubles)]
        return Say(None if number == 7 else str(number + 1))

    api, _, candidate = ready_to_run(installation, 100)
    with ModelServer(script) as server:
        run = start(api, candidate, server, timeout=0.5)
        result = api.wait_for("results/", "analysis")["candidates"][0]
    assert (result["items"], result["right"], result["missing"], sum(result["outcomes"].values())) == (100, 99, 0, 100)
    assert api.get(f"runs/{run}/")["asking"]["done"] == 100


def runs_worker(installation):
    children = Path(f"/proc/{installation.process.pid}/task/{installation.process.pid}/children").read_text().split()
    return next(int(child) for child in children if b"runs@localhost" in Path(f"/proc/{child}/cmdline").read_bytes())


@pytest.mark.skipif(not Path("/proc").exists(), reason="finding the worker's process needs /proc")
def test_a_run_finishes_by_itself_after_its_worker_is_killed(installation):
    api, _, candidate = ready_to_run(installation, 600)
    with ModelServer(slowly) as server:
        start(api, candidate, server)
        wait_until(lambda: len(server.calls) > 300)
        os.kill(runs_worker(installation), signal.SIGKILL)
        killed_at = time.monotonic()
        result = api.wait_for("results/", "analysis")["candidates"][0]
    assert (result["right"], sum(result["outcomes"].values())) == (600, 600)
    # Only the calls in flight, and those of about the last second, are made again.
    repeated = [call for call in server.calls if server.asked[call.prompt] > 1 and call.attempt == 1]
    assert len([call for call in repeated if call.at < killed_at - 2]) <= CONCURRENCY
    assert max(server.asked.values()) <= 2


def test_a_chair_connects_tests_starts_pauses_and_resumes_a_run_in_the_browser(installation):
    _, procurement, _ = ready_to_run(installation, 2000)
    with ModelServer(slowly) as server, chromium() as browser:
        chair = Visitor(browser, installation.url)
        chair.open(f"/procurements/{procurement}/plan/")
        chair.submit("Sign in", {"login": "chair@example.org", "password": PASSWORD})
        chair.follow("Add a prompt variant")
        chair.submit("Save", {"name": "Polite", "template": "Please: {input}", "reason": "To check the wording."})
        chair.follow("Results")
        chair.follow("Ask live (Adder)")
        chair.submit("Save", {"url": server.url, "model": "adder-1", "key": "sk-fictional-key"})
        chair.press("Test connection")
        chair.sees("4,000 calls")
        chair.press("Start the run")
        chair.sees("Confirm that you approve")
        chair.submit("Start the run", {"discloses_test_set": "true"})
        chair.sees("of 4,000 answers, about")
        chair.press("Pause")
        chair.sees("Items not yet asked are not counted as wrong")
        server.script = lambda call: str(number_in(call) + 1)
        chair.press("Resume")
        chair.sees("All the answers are in")
        chair.follow("See the results")
        chair.sees("right on 2,000 of 2,000")
