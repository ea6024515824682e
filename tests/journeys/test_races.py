"""People acting at the same moment, on real threads against a real server."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from functools import partial
from threading import Barrier

import pytest
import requests

from tests.support.installation import PASSWORD, Api, running
from tests.support.judged import CORRECT
from tests.support.procurements import PROVENANCE, WORKLOAD, answer_rows, item_rows, json_lines_file

ITEMS = 6


@pytest.fixture(scope="module")
def accounts(tmp_path_factory):
    """The chair's, and a colleague's."""
    with running(tmp_path_factory.mktemp("races")) as installation:
        account = installation.first_account()
        yield account, accept(Api(account.url), start(account), "member", name="The colleague", password=PASSWORD)
        assert "Traceback" not in installation.log


def start(account, **plan):
    chair = account.within(account.post("procurements/", {"title": "Assistant", "buyer": "Fictional Buyer"})["id"])
    chair.put("plan/", {"workload": WORKLOAD} | plan)
    chair.post("test-sets/", {"scoring": {"scorer": "number"}}, json_lines_file("items.jsonl", item_rows(ITEMS)))
    return chair


def accept(colleague, chair, role, vendor="", **account):
    link = chair.post("invitations/", {"email": "colleague@example.org", "role": role, "vendor": vendor})
    joined = colleague.post("acceptances/", {"invitation": link["invitation"], "account": account or None})
    return Api(chair.url, colleague.token or joined["token"])


def joined(accounts, role, vendor="", **plan):
    chair = start(accounts[0], **plan)
    return chair, Api(chair.url, accept(accounts[1], chair, role, vendor).token, chair.prefix)


def evaluating(accounts, **plan):
    chair, member = joined(accounts, "member", **plan)
    candidate = chair.post("candidates/", {"name": "Alder", "model": "alder-7b"})["id"]
    chair.post("start-evaluation/")
    answers = json_lines_file("answers.jsonl", answer_rows(4, ITEMS))
    chair.post(f"candidates/{candidate}/answers/", {"provenance": PROVENANCE}, answers)
    return chair, member, candidate


@pytest.fixture(scope="module")
def decided(accounts):
    chair, member, candidate = evaluating(accounts)
    chair.wait_for("results/", "analysis")
    chair.put("passages/verdict/", {"text": "It did well on our sums."})
    chair.post("decision/", {"award": candidate})
    return chair, member


def attempt(person, method, path, body=None):
    """A request that may be refused."""
    address, headers = f"{person.url}/api/{person.prefix}{path}", {"Authorization": f"Token {person.token}"}
    return requests.request(method, address, json=body, headers=headers, timeout=120)


def at_once(*deeds):
    line = Barrier(len(deeds))

    def do(deed):
        line.wait()
        return deed()

    with ThreadPoolExecutor(len(deeds)) as threads:
        return list(threads.map(do, deeds))


def recorded(person, action):
    return [event for event in person.get("audit/")["results"] if event["action"] == action]


def test_a_submission_at_the_deadline_is_in_the_bid_or_refused_with_nothing_stored(accounts):
    chair, vendor = joined(accounts, "vendor", "Harbor")
    chair.post("open/")
    early = vendor.post("candidates/", {"name": "Early", "model": "harbor"})["id"]
    due = datetime.now(UTC) + timedelta(seconds=3)
    deadline = {"deadline": due.replace(tzinfo=None).isoformat()}
    chair.put("plan/", {"workload": WORKLOAD, "process": deadline, "reason": "A deadline is set."})

    def wait_for_deadline(offset):
        time.sleep(max(0, (due - datetime.now(UTC)).total_seconds() + offset))

    def submit(place):
        wait_for_deadline(0.03 * (place - 8))
        return attempt(vendor, "POST", "candidates/", {"name": f"System {place}", "model": "harbor"})

    def unseal():
        wait_for_deadline(-0.1)
        while not attempt(chair, "POST", "start-evaluation/").ok:
            assert datetime.now(UTC) < due + timedelta(minutes=1)

    *replies, _ = at_once(*(partial(submit, place) for place in range(12)), unseal)
    assert {reply.status_code for reply in replies} <= {201, 403}
    assert not any(reply.ok for reply in replies[9:])
    acknowledged = {early, *(reply.json()["id"] for reply in replies if reply.ok)}
    chair.post("declaration/", {"interest": "none"})
    assert {each["id"] for each in chair.get("candidates/")["results"]} == acknowledged
    added, (opened,) = recorded(chair, "candidate.added"), recorded(chair, "phase.evaluation")
    assert len(added) == len(vendor.get("receipt/")["results"]) == len(acknowledged)
    assert added[-1]["link"]["sequence"] < opened["link"]["sequence"]
    assert datetime.fromisoformat(opened["at"]) >= due.replace(microsecond=0)


def test_of_two_people_editing_one_text_one_saves_and_the_other_is_shown_it(accounts):
    chair, member, _ = evaluating(accounts)

    def edit(person, text, revision):
        return attempt(person, "PUT", "passages/limits/", {"text": text, "based_on": revision})

    for revision in range(3):
        texts = {chair: f"The chair's {'next ' * revision}words.", member: f"A member's {'next ' * revision}words."}
        replies = at_once(*(partial(edit, person, text, revision) for person, text in texts.items()))
        (saved,) = [text for text, reply in zip(texts.values(), replies, strict=True) if reply.ok]
        (refused,) = [reply for reply in replies if not reply.ok]
        assert saved in refused.json()["errors"][0]["message"]
        latest = chair.get("passages/limits/")
        assert (latest["passage"]["text"], latest["revision"]) == (saved, revision + 1)


def test_two_reviewers_labelling_at_once_never_overwrite_each_other(accounts):
    chair, member, _ = evaluating(accounts, rubrics=[CORRECT], reviewing={"double_share": 100})
    for _ in range(ITEMS):
        task = member.get("reviews/next/")["task"]["id"]
        passing = partial(attempt, chair, "POST", "reviews/", {"task": task, "passes": True, "reason": "Right."})
        failing = partial(attempt, member, "POST", "reviews/", {"task": task, "passes": False, "reason": "Wrong."})
        first, *double_click = at_once(passing, failing, failing)
        assert (first.status_code, sorted(reply.status_code for reply in double_click)) == (204, [204, 400])
    conflicts = chair.get("reviews/next/?queue=conflicts")
    assert (conflicts["waiting"], len(recorded(chair, "answer.reviewed"))) == (ITEMS, 2 * ITEMS)
    opinions = {each["by"]: each["reason"] for each in conflicts["task"]["opinions"]}
    assert opinions == {"The chair": "Right.", "The colleague": "Wrong."}


def test_an_approval_given_during_a_change_never_counts_for_the_changed_text(decided):
    chair, member = decided
    for turn in range(3):
        approval = {"stance": "approve", "fingerprint": member.get("approval/")["fingerprint"]}
        approving, changing = at_once(
            partial(attempt, member, "POST", "approval/", approval),
            partial(attempt, chair, "PUT", "passages/limits/", {"text": f"Only {'very ' * turn}small sums."}),
        )
        assert changing.ok
        assert approving.ok or "has changed" in approving.text
        assert "Not heard from: The colleague" in attempt(chair, "POST", "pack/issue/").text


def test_issuing_twice_at_once_makes_one_pack(decided):
    chair, member = decided
    member.post("approval/", {"stance": "approve", "fingerprint": member.get("approval/")["fingerprint"]})
    replies = at_once(*[partial(attempt, chair, "POST", "pack/issue/", {})] * 3)
    assert sorted(reply.status_code for reply in replies) == [202, 403, 403]
    assert (chair.get("pack/issue/")["number"], len(recorded(chair, "pack.requested"))) == (1, 1)
