"""A claim is filled in one part at a time, checked, and then never edited."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from apps.claims import drafts
from apps.claims.models import ClaimDraft
from apps.clarifications.permissions import why_not_ask_about
from apps.clarifications.queries import exchanges_by_claim
from apps.files.actions import receive
from apps.files.downloads import download
from apps.fit.queries import readable_claims, readable_revisions, source_file
from apps.procurements.models import Participant
from apps.procurements.queries import current_plan
from apps.vendors.permissions import why_not_submit_for
from apps.vendors.queries import candidate
from apps.web.forms import Form
from apps.web.pages import Request, confirmation_page, done, form_page, link, procurement_page
from apps.workflow.queries import weighed
from evidencepack.core.claims import Claim
from evidencepack.core.documents import Document, parse

PARTS: dict[str, Any] = {name: field.annotation for name, field in Claim.model_fields.items()}


def _next_page(actor: Participant, draft: ClaimDraft) -> str:
    missing = next((part for part in PARTS if part not in draft.parts), None)
    return link(actor, "claim_part", draft.id, missing) if missing else link(actor, "check_claim", draft.id)


@procurement_page
@require_POST
def start(request: Request, actor: Participant, candidate_id: UUID) -> HttpResponseBase:
    return redirect(_next_page(actor, drafts.start_draft(actor, candidate(actor, candidate_id))))


@procurement_page
@require_POST
def correct(request: Request, actor: Participant, claim_id: UUID) -> HttpResponseBase:
    revision = readable_claims(actor).get(id=claim_id)
    return redirect(_next_page(actor, drafts.start_draft(actor, revision.candidate, corrects=revision)))


@procurement_page
def part(request: Request, actor: Participant, draft_id: UUID, name: str) -> HttpResponseBase:
    draft = drafts.draft_of(actor, draft_id)
    if name not in PARTS:
        raise Http404

    def save(answers: Document) -> HttpResponseBase:
        if "file" in request.FILES:
            drafts.attach_source(draft, receive(request.FILES.get("file")))
        drafts.save_part(draft, name, answers)
        return redirect(_next_page(actor, draft))

    form = Form(PARTS[name], draft.parts.get(name))
    if name == "origin":
        hint = f"{draft.source_file} is attached." if draft.source_file else "The report or log that shows the result."
        form.add_file("Source file", hint, is_optional=True)
    return form_page(
        request,
        form,
        save,
        "claims/part.html",
        title=Claim.model_fields[name].title,
        caption=f"Claim for {draft.candidate}: step {list(PARTS).index(name) + 1} of {len(PARTS)}",
        button="Save and continue",
        part=name,
        version=current_plan(actor),
    )


@procurement_page
def check(request: Request, actor: Participant, draft_id: UUID) -> HttpResponseBase:
    draft = drafts.draft_of(actor, draft_id)
    if set(PARTS) - set(draft.parts):
        return redirect(_next_page(actor, draft))

    def submit() -> HttpResponseBase:
        return done(request, "Your claim has been submitted.", "claim", drafts.submit_draft(actor, draft).id)

    claim = parse(Claim, draft.parts)
    return confirmation_page(
        request,
        submit,
        template="claims/check.html",
        draft=draft,
        claim=claim,
        button="Submit the claim",
    )


@procurement_page
@require_POST
def discard(request: Request, actor: Participant, draft_id: UUID) -> HttpResponseBase:
    drafts.discard_draft(drafts.draft_of(actor, draft_id))
    return done(request, "The draft has been discarded.", "candidates")


@procurement_page
def claim(request: Request, actor: Participant, claim_id: UUID) -> HttpResponseBase:
    revision = readable_revisions(actor).get(id=claim_id)
    correction = readable_revisions(actor).filter(corrects=revision).first()
    context = {
        "revision": revision,
        "strength": weighed(actor, [revision])[0].strength,
        "correction": correction,
        "exchanges": exchanges_by_claim(actor).get(revision.id, []),
        "may_ask": not correction and not why_not_ask_about(actor, revision),
        "may_correct": not correction and not why_not_submit_for(actor, revision.candidate),
    }
    return render(request, "claims/claim.html", context)


@procurement_page
def source(request: Request, actor: Participant, claim_id: UUID) -> HttpResponseBase:
    return download(source_file(actor, claim_id))
