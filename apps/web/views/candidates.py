from uuid import UUID

from django.http import HttpResponseBase
from django.shortcuts import render

from apps.claims.drafts import drafts_of
from apps.claims.imports import imports_of
from apps.fit.permissions import why_not_read_claims
from apps.procurements.models import Participant
from apps.vendors import queries
from apps.vendors.actions import add_candidate, change_candidate, withdraw_candidate
from apps.vendors.permissions import why_not_describe, why_not_submit, why_not_submit_for
from apps.web.forms import Form
from apps.web.pages import Request, confirmation_page, done, form_page, procurement_page
from apps.workflow.queries import bid_receipt, own_rule, submissions
from evidencepack.core.candidates import Candidate
from evidencepack.core.errors import require


@procurement_page
def candidates(request: Request, actor: Participant) -> HttpResponseBase:
    drafts, imports = drafts_of(actor), imports_of(actor)
    cards = [
        {
            "submission": each,
            "may_claim": not why_not_submit_for(actor, each.candidate),
            "may_change": not why_not_describe(actor, each.candidate),
            "imports": [source for source in imports if source.candidate_id == each.candidate.id],
            "drafts": [draft for draft in drafts if draft.candidate_id == each.candidate.id],
        }
        for each in submissions(actor)
    ]
    context = {
        "cards": cards,
        "may_add": not why_not_submit(actor),
        "hidden_because": why_not_read_claims(actor),
        "awaits_bids": actor.procurement.is_sealed and queries.vendors(actor).exists(),
    }
    return render(request, "candidates/candidates.html", context)


def _form(actor: Participant, initial: Candidate | None = None) -> Form[Candidate]:
    return Form(Candidate, initial.as_json() if initial else None, without=["is_baseline"] if actor.is_vendor else [])


@procurement_page
def add(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_submit(actor))

    def save(system: Candidate) -> HttpResponseBase:
        return done(
            request, f"{add_candidate(actor, system=system, rule=own_rule(actor))} has been entered.", "candidates"
        )

    lead = "A candidate is one exact system. Another version or quantisation is another candidate."
    return form_page(request, _form(actor), save, title="Enter a candidate", lead=lead, button="Save")


@procurement_page
def change(request: Request, actor: Participant, candidate_id: UUID) -> HttpResponseBase:
    candidate = queries.candidate(actor, candidate_id)
    require(why_not_describe(actor, candidate))

    def save(system: Candidate) -> HttpResponseBase:
        return done(
            request,
            f"{change_candidate(actor, candidate, system=system, rule=own_rule(actor))} has been saved.",
            "candidates",
        )

    return form_page(request, _form(actor, candidate.system), save, title=f"Change {candidate}", button="Save")


@procurement_page
def withdraw(request: Request, actor: Participant, candidate_id: UUID) -> HttpResponseBase:
    candidate = queries.candidate(actor, candidate_id)
    require(why_not_describe(actor, candidate))

    def act() -> HttpResponseBase:
        withdraw_candidate(actor, candidate)
        return done(request, f"{candidate} has been withdrawn.", "candidates")

    consequences = ["Its prices and claims go with it. This cannot be undone, though you can enter it anew."]
    if actor.is_vendor:
        consequences.append("It stays sealed for good: the buyer will learn only that you withdrew a candidate.")
    return confirmation_page(
        request, act, title=f"Withdraw {candidate}", consequences=consequences, button="Withdraw", is_grave=True
    )


@procurement_page
def receipt(request: Request, actor: Participant) -> HttpResponseBase:
    return render(request, "candidates/bid_receipt.html", {"lines": bid_receipt(actor)})
