"""No page or list asks the database once for each row."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.claims.actions import submit_claim
from apps.claims.drafts import start_draft
from apps.evaluations.documents import Recipient
from apps.evaluations.test_sets import export_inputs
from apps.files.models import Attachment
from apps.fit.actions import agree_fit, rate_fit
from apps.jobs.tasks import run_waiting_jobs
from apps.packs.documents import PassageEdit
from apps.packs.writing import write_passage
from apps.procurements.actions import start_procurement
from apps.procurements.documents import NewProcurement
from apps.vendors.actions import add_candidate
from apps.workflow.actions import open_submissions, start_evaluation
from apps.workflow.documents import Invitee
from apps.workflow.invitations import invite
from evidencepack.core.candidates import Candidate
from evidencepack.core.placement import Section
from tests.apps.clients import ApiClient, Browser
from tests.support.claim_documents import claim, fit
from tests.support.procurements import WORKLOAD, Purchase, answer_rows

pytestmark = pytest.mark.django_db

VENDORS_PAGES = ["overview", "plan", "candidates", "people"]
VENDORS_LISTS = ["candidates/", "claims/", "people/", "invitations/"]
BUYERS_PAGES = [*VENDORS_PAGES, "test_set", "fit", "results", "pack", "audit", "decide"]
BUYERS_LISTS = [
    *VENDORS_LISTS,
    "/api/procurements/",
    "test-sets/",
    "benchmarks/",
    "runs/",
    "results/",
    "audit/",
    "pack/",
]


def queries(ask, address):
    with CaptureQueriesContext(connection) as captured:
        response = ask(address)
    assert (getattr(response, "status", None) or response.status_code) == 200, address
    return len(captured)


def counts(actor, pages, lists):
    browser, api = Browser(actor), ApiClient(actor)
    return {page: queries(browser.open, page) for page in pages} | {path: queries(api.get, path) for path in lists}


def with_bids(rows):
    """So many plan versions, test sets, members, vendors and invitations, and as many candidates for each vendor."""
    purchase = Purchase()
    purchase.members, purchase.vendors, purchase.candidates = [], [], []
    for n in range(rows):
        start_procurement(purchase.chair.user, details=NewProcurement(title=f"Purchase {n}", buyer="Fictional Buyer"))
        purchase.save_plan(workload=WORKLOAD | {"difficulty": f"Up to {n} carries."})
        purchase.upload_test_set()
        purchase.members.append(purchase.join("member", f"Member {n}"))
        purchase.vendors.append(purchase.join("vendor", f"Bid manager {n}", f"Vendor {n}"))
        invite(purchase.chair, invitee=Invitee(email=f"auditor-{n}@example.org", role="auditor"))
    open_submissions(purchase.chair)
    for vendor in purchase.vendors:
        for letter in "ABC"[:rows]:
            candidate = add_candidate(vendor, system=Candidate(name=f"Model {letter}", model="model"))
            source = Attachment("report.txt", b"A fictional report")
            submit_claim(vendor, candidate, claim=claim({"tested.task": f"Task {letter}"}), source=source)
            start_draft(vendor, candidate)
            invite(vendor, invitee=Invitee(email=f"{letter}@example.org", role="vendor"))
            purchase.candidates.append(candidate)
    return purchase


def evaluated(rows):
    purchase = with_bids(rows)
    start_evaluation(purchase.chair)
    purchase.declare(purchase.chair, *purchase.members)
    for benchmark in purchase.benchmarks:
        for rater in [*purchase.members, purchase.chair]:
            rate_fit(rater, benchmark, fit=fit())
        agree_fit(purchase.chair, benchmark, fit=fit())
    for section, candidate in zip(Section, purchase.candidates[:rows], strict=False):
        export_inputs(purchase.chair, to=Recipient(recipient=str(candidate.vendor)))
        purchase.upload_answers(candidate, answer_rows(80))
        write_passage(purchase.chair, section, edit=PassageEdit(text="It did well."))
    run_waiting_jobs()
    return purchase


def test_a_vendor_makes_as_many_queries_with_one_row_as_with_several():
    one, several = (counts(with_bids(rows).vendors[0], VENDORS_PAGES, VENDORS_LISTS) for rows in (1, 3))
    assert several == one


def test_the_chair_makes_as_many_queries_with_one_row_as_with_several():
    one, several = (counts(evaluated(rows).chair, BUYERS_PAGES, BUYERS_LISTS) for rows in (1, 3))
    assert several == one
