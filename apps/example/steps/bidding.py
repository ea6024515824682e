"""The buyer plans and opens the purchase, and the bids come in."""

from datetime import datetime, time, timedelta

from django.utils import timezone

from apps.claims.actions import submit_claim
from apps.claims.imports import ImportChoices, start_import, submit_import
from apps.claims.models import ClaimRevision
from apps.clarifications.actions import answer_question, ask_the_buyer
from apps.evaluations.documents import ProbeRequest
from apps.evaluations.test_sets import add_probe, add_test_set
from apps.example.cases import items_file
from apps.example.purchase import Purchase
from apps.example.script import ClaimWithSource, Script
from apps.files.models import Attachment
from apps.procurements.models import Participant
from apps.vendors.actions import add_candidate
from apps.vendors.models import Candidate
from apps.vendors.offers import save_offer
from apps.workflow.actions import open_submissions, save_plan
from apps.workflow.documents import PlanEdit
from apps.workflow.queries import own_rule
from evidencepack.core.documents import parse
from evidencepack.core.purposes import Purpose

_NOON = time(12)


def open_for_bids(purchase: Purchase) -> None:
    script, chair = purchase.script, purchase.chair
    add_test_set(chair, file=items_file(script.test_set_name, purchase.cases), details=script.test_set)
    save_plan(chair, edit=_with_deadline(script))
    if any(bid.behaviour and bid.behaviour.typos_factor for bid in script.bids.values()):
        add_probe(chair, request=ProbeRequest(purpose=Purpose.TYPOS))
    open_submissions(chair)
    for name, bid in script.bids.items():
        if bid.asks:
            question = ask_the_buyer(purchase.bidders[name], query=bid.asks.question)
            answer_question(chair, question, reply=bid.asks.reply)
    if script.amendment:
        save_plan(chair, edit=parse(PlanEdit, script.plan.as_json() | script.amendment))


def _with_deadline(script: Script) -> PlanEdit:
    if not script.days_open:
        return script.plan
    deadline = datetime.combine(timezone.now().date() + timedelta(days=script.days_open), _NOON)
    return script.plan.model_copy(update={"process": script.plan.process.model_copy(update={"deadline": deadline})})


def take_bids(purchase: Purchase) -> None:
    for name, bid in purchase.script.bids.items():
        bidder = purchase.bidders[name]
        candidate = purchase.candidates[name] = add_candidate(bidder, system=bid.system)
        if bid.claim:
            purchase.claims[name] = _submit(bidder, candidate, bid.claim)
        if bid.offer:
            save_offer(bidder, candidate, offer=bid.offer, rule=own_rule(bidder))


def _submit(bidder: Participant, candidate: Candidate, scripted: ClaimWithSource) -> ClaimRevision:
    claim, source = (
        scripted.claim,
        Attachment(scripted.file_name, f"FICTIONAL EXAMPLE\n\n{scripted.file_text}\n".encode()),
    )
    if scripted.is_imported:
        choices = ImportChoices(results={0: {}}, shared=claim.as_json())
        return submit_import(bidder, start_import(bidder, candidate, files=[source]), choices=choices)[0]
    if scripted.mistyped_as is None:
        return submit_claim(bidder, candidate, claim=claim, source=source)
    mistyped = claim.model_copy(update={"metric": claim.metric.model_copy(update={"value": scripted.mistyped_as})})
    first = submit_claim(bidder, candidate, claim=mistyped, source=source)
    return submit_claim(bidder, candidate, claim=claim, corrects=first)
