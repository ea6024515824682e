"""Issuing and correcting the pack, and downloading its editions."""

from uuid import UUID

from django.http import HttpResponseBase
from django.shortcuts import redirect, render

from apps.files.actions import receive
from apps.files.downloads import download
from apps.jobs.models import Job
from apps.packs import downloads, drafts
from apps.packs.actions import issue_pack
from apps.packs.corrections import open_correction, why_not_correct
from apps.packs.documents import CorrectionReason
from apps.packs.keys import signing_keys
from apps.packs.permissions import why_not_issue
from apps.packs.queries import correction_open, editions, issuing, signed_pack
from apps.procurements.models import Participant
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, is_polling, link, procurement_page, reload_page
from evidencepack.core.errors import NotAllowedError, require
from evidencepack.core.pack.options import IssueOptions


@procurement_page
def issue(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_issue(actor))
    form, old = Form(IssueOptions), signed_pack(actor)
    form.add_file("Logo for the cover", "A PNG or JPEG image of up to 5 MB.", is_optional=True)

    def save(options: IssueOptions) -> HttpResponseBase:
        upload = request.FILES.get("file")
        issue_pack(actor, options=options, logo=receive(upload) if upload else None)
        return redirect(link(actor, "issued"))

    consequences = [
        "The pack is signed in three editions: the full record for auditors, a public one, and each vendor's debrief.",
        "Vendors can download their own debrief at once, and nothing else.",
        f"It supersedes pack {old.number}." if old else "It can never be changed, only superseded by a correction.",
    ]
    return form_page(
        request, form, save, title="Issue the signed pack", button="Issue and sign", consequences=consequences
    )


@procurement_page
def issued(request: Request, actor: Participant) -> HttpResponseBase:
    current = issuing(actor)
    if current is None:
        raise NotAllowedError("No pack has been issued yet.")
    if is_polling(request):
        return _progress(request, current.job)
    context = {
        "pack": current.pack,
        "job": current.job,
        "editions": list(editions(actor)),
        "may_issue": not why_not_issue(actor),
        "may_correct": not why_not_correct(actor),
        "is_being_corrected": correction_open(actor),
        "keys": signing_keys(),
    }
    return render(request, "packs/issued.html", context)


@procurement_page
def correct(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_correct(actor))

    def save(why: CorrectionReason) -> HttpResponseBase:
        open_correction(actor, why=why)
        return done(request, "The correction is open. Change the committee's words, then issue the pack again.", "pack")

    consequences = [
        "Only the committee's words can change. The evidence and the decision stand.",
        "The new pack shows what changed. The old one stays on record, marked as superseded.",
    ]
    return form_page(
        request,
        Form(CorrectionReason),
        save,
        title="Correct the pack",
        button="Open a correction",
        consequences=consequences,
    )


@procurement_page
def pdf(request: Request, actor: Participant) -> HttpResponseBase:
    return download(downloads.download_audit_edition(actor))


@procurement_page
def edition(request: Request, actor: Participant, edition_id: UUID) -> HttpResponseBase:
    return download(downloads.download_edition(actor, edition_id))


@procurement_page
def debrief(request: Request, actor: Participant) -> HttpResponseBase:
    context = {"debrief": downloads.own_debrief(actor), "editions": list(editions(actor)), "keys": signing_keys()}
    return render(request, "packs/debrief.html", context)


@procurement_page
def draft(request: Request, actor: Participant) -> HttpResponseBase:
    if request.method == "POST":
        drafts.request_draft(actor)
        return redirect(link(actor, "draft"))
    last = drafts.drafting(actor)
    if is_polling(request):
        return _progress(request, last.job if last else None)
    return render(request, "packs/draft.html", {"draft": last and last.draft, "job": last and last.job})


@procurement_page
def draft_pdf(request: Request, actor: Participant) -> HttpResponseBase:
    return download(drafts.download_draft(actor))


def _progress(request: Request, job: Job | None) -> HttpResponseBase:
    return render(request, "parts/progress.html", {"job": job}) if job and job.is_active else reload_page()
