"""The candidates answer the buyer's questions, in files or live."""

from collections.abc import Sequence
from dataclasses import replace

from apps.evaluations.actions import add_answers
from apps.evaluations.connections import save_connection
from apps.evaluations.documents import AnswersDetails, Approval, ConnectionDetails, Recipient
from apps.evaluations.live_runs import start_run
from apps.evaluations.models import MAIN
from apps.evaluations.test_sets import export_inputs
from apps.example.cases import Case
from apps.example.endpoint import serving
from apps.example.purchase import Purchase
from apps.example.replies import answers_file, live_model
from apps.example.script import Behaviour
from apps.jobs.tasks import run_waiting_jobs
from evidencepack.core.provenance import AnswerProvenance
from evidencepack.core.purposes import Purpose

# The made-up model takes its time over each reply, and the build should not.
_REQUESTS_AT_ONCE = 100


def collect_answers(purchase: Purchase) -> None:
    """The chair's own candidate is asked live. Vendors send files."""
    for name, bid in purchase.script.bids.items():
        if not bid.behaviour:
            continue
        if not bid.vendor:
            _ask_live(purchase, name, bid.behaviour)
            continue
        _upload(purchase, name, bid.behaviour, purchase.cases, MAIN)
        if factor := bid.behaviour.typos_factor:
            harder = [replace(case, difficulty=case.difficulty * factor) for case in purchase.cases]
            _upload(purchase, name, bid.behaviour, harder, Purpose.TYPOS.label)
    run_waiting_jobs()


def _upload(purchase: Purchase, name: str, behaviour: Behaviour, cases: Sequence[Case], test_set: str) -> None:
    bid = purchase.script.bids[name]
    export_inputs(purchase.chair, to=Recipient(recipient=bid.vendor, test_set=test_set))
    provenance = AnswerProvenance(produced_by=bid.vendor, system=bid.system.model, witnessed=True)
    details = AnswersDetails(provenance=provenance, test_set=test_set)
    file = answers_file(bid.system.model, behaviour, cases)
    add_answers(purchase.chair, purchase.candidates[name], file=file, details=details)


def _ask_live(purchase: Purchase, name: str, behaviour: Behaviour) -> None:
    candidate, model = purchase.candidates[name], purchase.script.bids[name].system.model
    with serving(live_model(model, behaviour, purchase.cases, purchase.script.plan.prompting)) as url:
        details = ConnectionDetails(url=url, model=model, concurrency=_REQUESTS_AT_ONCE)
        save_connection(purchase.chair, candidate, details=details)
        start_run(purchase.chair, candidate, approval=Approval(discloses_test_set=True))
        run_waiting_jobs()
