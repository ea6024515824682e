"""Issuing the pack, and downloading its editions."""

from django.http import HttpResponseBase
from django.shortcuts import redirect, render

from apps.files.downloads import download
from apps.packs import actions
from apps.packs.keys import signing_keys
from apps.packs.permissions import why_not_issue
from apps.packs.queries import issuing, pack_pdf
from apps.procurements.models import Participant
from apps.web.pages import (
    Request,
    confirmation_page,
    is_polling,
    link,
    procurement_page,
    reload_page,
)
from evidencepack.core.errors import NotAllowedError, require


@procurement_page
def issue(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_issue(actor))

    def act() -> HttpResponseBase:
        actions.issue_pack(actor)
        return redirect(link(actor, "issued"))

    return confirmation_page(
        request,
        act,
        title="Issue the signed pack",
        button="Issue and sign",
        consequences=[
            "The pack becomes one signed PDF, with the audit chain attached. It can never be changed.",
            "The committee and auditors can download it. Vendors cannot.",
        ],
    )


@procurement_page
def issued(request: Request, actor: Participant) -> HttpResponseBase:
    current = issuing(actor)
    if current is None:
        raise NotAllowedError("No pack has been issued yet.")
    job = current.job
    if is_polling(request):
        return render(request, "parts/progress.html", {"job": job}) if job and job.is_active else reload_page()
    context = {"pack": current.pack, "job": job, "may_issue": not why_not_issue(actor), "keys": signing_keys()}
    return render(request, "packs/issued.html", context)


@procurement_page
def pdf(request: Request, actor: Participant) -> HttpResponseBase:
    return download(pack_pdf(actor))
