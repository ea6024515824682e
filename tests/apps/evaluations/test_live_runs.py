"""Runs against a loopback endpoint, through the actions and the worker's own task."""

import re

import pytest
from django.db import connection as database

from apps.evaluations.connections import save_connection, try_connection
from apps.evaluations.documents import Approval, ConnectionDetails
from apps.evaluations.live_runs import Order, start_run, steer_run
from apps.evaluations.queries import disclosures, evaluation, runs
from apps.jobs.tasks import run_waiting_jobs
from apps.packs.assembly import assemble_pack
from apps.packs.permissions import why_not_decide
from apps.web.pages import link
from evidencepack.core.documents import parse
from evidencepack.core.errors import InputError
from evidencepack.core.items import Outcome
from tests.support.model_server import QUOTA_SPENT, ModelServer, Say, fail
from tests.support.procurements import ITEMS, Purchase, item_rows

KEY = "sk-fictional-0123456789abcdef"
APPROVED = Approval(discloses_test_set=True)


def add_one(call):
    """Wrong on every fifth item."""
    found = re.search(r"What is (\d+) plus 1", call.prompt)
    return str(int(found[1]) + bool(int(found[1]) % 5)) if found else "ready"


@pytest.fixture
def purchase(db):
    return Purchase("rated")


@pytest.fixture
def server():
    with ModelServer(add_one) as running:
        yield running


def connect(purchase, server, **fields):
    details = parse(ConnectionDetails, {"url": server.url, "model": "test-model", "key": KEY} | fields)
    return save_connection(purchase.chair, purchase.harbor_70b, details=details)


def run_to_its_end(purchase):
    run = start_run(purchase.chair, purchase.harbor_70b, approval=APPROVED)
    run_waiting_jobs()
    run.refresh_from_db()
    return run


def result(purchase):
    return evaluation(purchase.chair).results.analysis.candidates[0]


def test_a_run_is_asked_stored_scored_and_recorded_as_a_disclosure(purchase, server):
    connect(purchase, server)
    run = run_to_its_end(purchase)
    assert (run.state, result(purchase).right, len(server.calls)) == ("complete", 80, ITEMS)
    assert server.calls[0].headers["Authorization"] == f"Bearer {KEY}"
    assert [each.recipient for each in disclosures(purchase.chair)] == [f"127.0.0.1:{server.server_port} (Harbor 70B)"]
    answer = run.answers.first()
    assert (answer.model, answer.finish_reason, answer.input_tokens) == ("test-model", "stop", 10)
    assert answer.settings["temperature"] == 0


def test_nothing_is_sent_without_the_chairs_approval(purchase, server):
    connect(purchase, server)
    with pytest.raises(InputError, match="Confirm that you approve"):
        start_run(purchase.chair, purchase.harbor_70b, approval=Approval())
    run_waiting_jobs()
    assert (server.calls, disclosures(purchase.chair)) == ([], [])


def test_candidates_get_the_context_but_never_the_source(purchase, server):
    rows = [row | {"context": "Shared passage", "source": "The proof"} for row in item_rows(3)]
    purchase.upload_test_set(rows, reason="Passages added.")
    connect(purchase, server)
    run_to_its_end(purchase)
    assert all("Shared passage" in call.prompt and "The proof" not in str(call.body) for call in server.calls)
    assert len(server.calls) == 3


def test_testing_the_connection_discloses_nothing_and_estimates_the_run(purchase, server):
    purchase.save_plan(repeats=3, reason="More repeats.")
    connect(purchase, server, input_price=1, output_price=2)
    test = try_connection(purchase.chair, purchase.harbor_70b)
    assert (test.reply, test.estimate.calls) == ("ready", 3 * ITEMS)
    assert 0 < test.estimate.cost < test.estimate.highest_cost
    assert [call.prompt for call in server.calls] == [test.prompt]
    assert disclosures(purchase.chair) == []


def test_repeats_and_variants_each_make_their_own_calls(purchase, server):
    purchase.save_plan(
        repeats=2, prompting={"variants": [{"name": "Polite", "template": "Please: {input}"}]}, reason="Test."
    )
    connect(purchase, server)
    run_to_its_end(purchase)
    assert len(server.calls) == 4 * ITEMS
    assert (result(purchase).items, [variant.name for variant in result(purchase).variants]) == (ITEMS, ["Polite"])


def test_amending_the_prompt_stops_earlier_live_runs_counting(purchase, server):
    connect(purchase, server)
    run_to_its_end(purchase)
    purchase.save_plan(prompting={"template": "Be brief. {input}"}, reason="Shorter answers.")
    assert evaluation(purchase.chair).results is None
    assert "prompt that has since been amended" in runs(purchase.chair)[0].why_not


def test_a_spent_quota_pauses_the_run_and_resuming_asks_only_the_rest(purchase, server):
    server.script = lambda call: add_one(call) if call.number <= 30 else QUOTA_SPENT
    connect(purchase, server, concurrency=1)
    run = run_to_its_end(purchase)
    assert (run.state, run.answers.count()) == ("unfinished", 30)
    assert "quota" in run.paused_because
    assert evaluation(purchase.chair).results is None

    server.script = add_one
    steer_run(purchase.chair, run, order=Order.RESUME)
    run_waiting_jobs()
    assert (result(purchase).right, len(server.calls)) == (80, ITEMS + 1)


def test_the_spending_limit_holds_across_resumes(purchase, server):
    connect(purchase, server, concurrency=1, token_cap=2, input_price=1000, output_price=1000, spending_limit=0.5)
    run = run_to_its_end(purchase)
    calls = len(server.calls)
    steer_run(purchase.chair, run, order=Order.RESUME)
    run_waiting_jobs()
    assert 0 < calls == len(server.calls) < ITEMS
    assert sum(run.answers.values_list("cost", flat=True)) <= 0.5


def test_a_paused_run_cannot_resume_at_another_address_or_model(purchase, server):
    server.script = lambda call: QUOTA_SPENT
    connect(purchase, server)
    run = run_to_its_end(purchase)
    connect(purchase, server, model="another-model")
    with pytest.raises(InputError, match="have changed since this run started"):
        steer_run(purchase.chair, run, order=Order.RESUME)


def test_a_run_under_way_blocks_the_decision_and_a_cancelled_one_never_counts(purchase, server):
    purchase.advance_to("reasoned")
    connect(purchase, server)
    run = start_run(purchase.chair, purchase.harbor_70b, approval=APPROVED)
    assert "still under way" in why_not_decide(purchase.chair)
    steer_run(purchase.chair, run, order=Order.CANCEL)
    run_waiting_jobs()
    assert (server.calls, why_not_decide(purchase.chair)) == ([], None)
    with pytest.raises(InputError, match="cancelled, so it cannot be resumed"):
        steer_run(purchase.chair, run, order=Order.RESUME)


def test_cut_offs_and_a_change_of_model_are_shown(purchase, server, client):
    server.script = lambda call: Say(add_one(call), cut_off=call.number <= 3, model=f"model-{call.number > 50}")
    connect(purchase, server)
    run = run_to_its_end(purchase)
    assert (result(purchase).outcomes[Outcome.CUT_OFF], result(purchase).model_changed) == (3, True)
    client.force_login(purchase.member.user)
    page = client.get(link(purchase.member, "run", run.id)).text
    assert "3 cut off" in page
    assert "The model changed during this run" in page


def test_loopback_is_refused_when_the_operator_has_not_allowed_it(purchase, server, settings):
    settings.ENDPOINT_NETWORKS = []
    connect(purchase, server)
    with pytest.raises(InputError, match="allow"):
        try_connection(purchase.chair, purchase.harbor_70b)
    assert (run_to_its_end(purchase).state, server.calls) == ("unfinished", [])


def test_a_stored_key_is_kept_for_the_same_address_and_dropped_for_another(purchase, server):
    connect(purchase, server)
    assert connect(purchase, server, key="", concurrency=2).encrypted_key
    assert not connect(purchase, server, key="", url=f"{server.url}/elsewhere").encrypted_key


def test_the_key_is_in_no_table_page_or_pack_even_when_the_endpoint_echoes_it(purchase, server, client, caplog):
    server.script = lambda call: fail(401, f"Bad key {KEY}") if call.number > 5 else f"Your key is {KEY}"
    connect(purchase, server, concurrency=1)
    run = run_to_its_end(purchase)
    assert run.state == "unfinished"
    client.force_login(purchase.chair.user)
    chair, candidate = purchase.chair, purchase.harbor_70b.id
    pages = [link(chair, "connect", candidate), link(chair, "start_run", candidate), link(chair, "run", run.id)]
    seen = [client.get(page).text for page in [*pages, link(chair, "audit"), link(chair, "results")]]
    seen += [client.post(pages[1], {"test": ""}).text, client.post(pages[0], {"key": KEY, "url": "nonsense"}).text]
    seen += [assemble_pack(chair).model_dump_json(), caplog.text, *database.connection.iterdump()]
    assert not [text for text in seen if KEY in text]
