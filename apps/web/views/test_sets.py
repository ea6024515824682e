from typing import Literal

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render

from apps.evaluations.documents import Recipient
from apps.evaluations.permissions import why_not_export_inputs, why_not_upload_test_set
from apps.evaluations.queries import disclosures, first_items, main_versions
from apps.evaluations.test_sets import export_inputs
from apps.files.downloads import download
from apps.files.models import Attachment
from apps.procurements.models import Participant
from apps.web.forms import Form
from apps.web.pages import Request, form_page, procurement_page, public_page
from evidencepack.core.errors import require
from evidencepack.core.readers.templates import template

ITEMS_SHOWN = 8


@procurement_page
def overview(request: Request, actor: Participant) -> HttpResponseBase:
    versions = main_versions(actor)
    context = {
        "test_set": versions[-1] if versions else None,
        "versions": versions[::-1],
        "items": first_items(actor, ITEMS_SHOWN),
        "disclosures": disclosures(actor),
        "may_upload": not why_not_upload_test_set(actor),
        "may_export": not why_not_export_inputs(actor),
    }
    return render(request, "test_sets/test_set.html", context)


@procurement_page
def export(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_export_inputs(actor))
    return form_page(
        request,
        Form(Recipient),
        lambda recipient: download(export_inputs(actor, to=recipient)),
        title="Give out the questions",
        consequences=[
            "The file has each item's question, context and options, and an empty column for the answers.",
            "It has no answer key and no source passages.",
            "Whoever gets it could tune a system on these questions, so the pack records the disclosure.",
        ],
        button="Record the disclosure and download",
    )


@public_page
def file_template(
    request: HttpRequest, kind: Literal["items", "answers"], file_format: Literal["csv", "xlsx"]
) -> HttpResponseBase:
    if kind not in ("items", "answers") or file_format not in ("csv", "xlsx"):
        raise Http404
    return download(Attachment(f"{kind}.{file_format}", template(kind, file_format)))
