"""One issued pack with a little of everything, built once. Its tests need the files and not the database."""

import re
from types import SimpleNamespace

import pytest
from django.db import transaction

from apps.evaluations.actions import add_answers, set_run_aside
from apps.evaluations.connections import save_connection
from apps.evaluations.documents import AnswersDetails, Approval, ConnectionDetails, ProbeRequest
from apps.evaluations.grading.documents import HumanLabel, JudgeApproval, JudgeDetails
from apps.evaluations.grading.judges import save_judge, start_judging
from apps.evaluations.grading.queues import review_queues, task_id
from apps.evaluations.grading.reviews import label_answer
from apps.evaluations.live_runs import start_run
from apps.evaluations.test_sets import add_probe
from apps.fit.responses import agree_response, rate_response, responses
from apps.jobs.models import Job
from apps.jobs.queries import latest_job
from apps.jobs.tasks import run_waiting_jobs
from apps.packs.keys import signing_keys
from apps.packs.record import attachments_of
from apps.procurements.documents import Reason
from apps.procurements.refresh import refresh_results
from apps.vendors.actions import add_candidate, withdraw_candidate
from apps.vendors.offers import save_offer
from evidencepack.core.candidates import Candidate
from evidencepack.core.closed_text import ProseRule
from evidencepack.core.documents import parse
from evidencepack.core.offers import Offer, ResponseRating
from tests.apps.plans import ACCURATE, PRICE, QUALITY, SUPPORT, VOLUME, yearly
from tests.support.model_server import ModelServer, Say
from tests.support.procurements import PROVENANCE, Purchase, answer_rows, item_rows, json_lines_file

TOTAL = 30
RULES = {
    "criteria": [QUALITY, PRICE, SUPPORT],
    "gates": [ACCURATE | {"limit": 40}],
    "volume": VOLUME,
    "rubrics": [{"name": "Correct", "kind": "correct"}],
    "reviewing": {"sample_size": 4, "double_share": 0},
}


def items(**keys):
    secret = {"context": "SECRET-PASSAGE " * 100, "source": "SECRET-SOURCE"}
    return [
        row | secret | {"input": f"SECRET-QUESTION {row['input']}", "target": keys.get(row["id"], row["target"])}
        for row in item_rows(TOTAL)
    ]


def reply(call):
    """As a judge, it fails the trial's wrong answer and -1. As a candidate, it repeats a number of the question."""
    if marker := re.search(r"VERDICT-\d+", call.prompt):
        fails = "three hours" in call.prompt or ">\n-1\n<" in call.prompt
        return f"REASON: I compared them.\n{marker[0]}: {'FAIL' if fails else 'PASS'}"
    asked = int(re.search(r"What is (\d+)", call.prompt)[1])
    return Say(f"You get {asked + 1} from {asked}.")


def bid(purchase):
    purchase.save_plan(**RULES, prompting={"variants": [{"name": "Terse", "template": "Briefly: {input}"}]})
    purchase.upload_test_set(items())
    add_probe(purchase.chair, request=ProbeRequest(purpose="typos"))
    purchase.advance_to("submitted")
    withdrawn = add_candidate(purchase.harbor, system=Candidate(name="WITHDRAWN-BID", model="withdrawn-bid"))
    for vendor, candidate, price in [
        (purchase.northlight, purchase.northlight_3, 95_000),
        (purchase.northlight, purchase.northlight_3, 90_000),
        (purchase.harbor, purchase.harbor_70b, 40_000),
        (purchase.harbor, withdrawn, 987_654),
    ]:
        offer = parse(Offer, {"prices": yearly(price), "responses": {"Support": "Within a day."}})
        save_offer(vendor, candidate, offer=offer, rule=ProseRule())
    withdraw_candidate(purchase.harbor, withdrawn)
    purchase.advance_to("rated")
    for response in responses(purchase.chair):
        rating = ResponseRating(level="good", reason="It names a time.")
        rate_response(purchase.chair, response, rating=rating)
        rate_response(purchase.member, response, rating=rating)
        agree_response(purchase.chair, response, rating=rating)


def evaluate(purchase, server):
    chair, northlight, harbor = purchase.chair, purchase.northlight_3, purchase.harbor_70b
    first, _, _ = (purchase.upload_answers(northlight, answer_rows(right, TOTAL)) for right in (3, 20, 29))
    set_run_aside(chair, first, reason=Reason(reason="It was the wrong file."))
    endpoint = {"url": server.url, "model": "test-model"}
    save_connection(chair, harbor, details=parse(ConnectionDetails, endpoint))
    start_run(chair, harbor, approval=Approval(discloses_test_set=True))
    probed = parse(AnswersDetails, {"provenance": PROVENANCE, "test_set": "Typos"})
    add_answers(chair, harbor, file=json_lines_file("typos.jsonl", answer_rows(12, TOTAL - 2)), details=probed)
    run_waiting_jobs()
    purchase.upload_test_set(items(q25="-1")[:-1], reason="One key was wrong, and one item was unclear.")
    reworded = {"variants": [{"name": "Terse", "template": "In short: {input}"}]}
    purchase.save_plan(**RULES, prompting=reworded, reason="The variant was unclear.")
    judge = save_judge(chair, None, details=parse(JudgeDetails, endpoint | {"name": "The judge"}))
    start_judging(chair, judge, approval=JudgeApproval(discloses_test_set=True))
    run_waiting_jobs()
    for place, cell in enumerate(list(review_queues(chair).sheet.sample_cells())):
        label_answer(purchase.member, task_id(cell), label=HumanLabel(passes=place != 3))
    Job.objects.filter(state="waiting").delete()
    refresh_results(purchase.procurement)
    run_waiting_jobs()


@pytest.fixture(scope="session")
def issued(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic(), ModelServer(reply) as server:
        purchase = Purchase("planned")
        bid(purchase)
        evaluate(purchase, server)
        purchase._reached = Purchase.STAGES.index("scored")
        pack = purchase.advance_to("issued").procurement.packs.get()
        assert pack.file, latest_job(pack.id).error
        purchase.procurement.refresh_from_db()
        made = SimpleNamespace(
            pdf=pack.file.read().content,
            trust_pem=signing_keys().trust_pem,
            opening=purchase.procurement.opening_fingerprint,
            files=attachments_of(pack, with_questions=False),
            files_with_questions=attachments_of(pack, with_questions=True),
        )
        transaction.set_rollback(True)
    return made
