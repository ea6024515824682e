from typing import Literal

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render

from apps.evaluations.documents import ProbeRequest, Recipient
from apps.evaluations.permissions import why_not_export_inputs, why_not_upload_test_set
from apps.evaluations.queries import current_test_sets, disclosures, first_items, main_versions
from apps.evaluations.test_sets import add_probe, export_inputs
from apps.files.downloads import download
from apps.files.models import Attachment
from apps.procurements.models import Participant
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, procurement_page, public_page
from apps.workflow.outlook import current_outlook
from evidencepack.core.documents import AnyDocument
from evidencepack.core.errors import require
from evidencepack.core.probes import DESCRIPTIONS
from evidencepack.core.readers.templates import template

ITEMS_SHOWN = 8


@procurement_page
def overview(request: Request, actor: Participant) -> HttpResponseBase:
    versions = main_versions(actor)
    context = {
        "test_set": versions[-1] if versions else None,
        "versions": versions[::-1],
        "items": first_items(actor, ITEMS_SHOWN),
        "outlook": current_outlook(actor),
        "side_sets": [
            (each, DESCRIPTIONS.get(each.terms.purpose)) for each in current_test_sets(actor).values() if each.name
        ],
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
        set_form(Recipient, actor),
        lambda recipient: download(export_inputs(actor, to=recipient)),
        title="Give out the questions",
        consequences=[
            "The file has each item's question, context and options, and an empty column for the answers.",
            "It has no answer key and no source passages.",
            "Whoever gets it could tune a system on these questions, so the pack records the disclosure.",
        ],
        button="Record the disclosure and download",
    )


@procurement_page
def probe(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_upload_test_set(actor))
    made = current_test_sets(actor)
    options = [(each.value, f"{each.label}. {words}") for each, words in DESCRIPTIONS.items() if each.label not in made]

    def save(chosen: ProbeRequest) -> HttpResponseBase:
        items = add_probe(actor, request=chosen).item_count
        return done(request, f"The probe has {items:,} items. Candidates answer it like any test set.", "test_set")

    lead = "A probe makes your own items harder in one way. The pack reports how far each candidate drops."
    form = Form(ProbeRequest, options={"purpose": options})
    return form_page(request, form, save, title="Make a probe", lead=lead, button="Make it")


def set_form(kind: type[AnyDocument], actor: Participant) -> Form[AnyDocument]:
    """A form that asks which set is meant, if there is more than one."""
    names = [(name, name or "The main test set") for name in current_test_sets(actor)]
    form = Form(kind, options={"test_set": names}, without=["test_set"] if len(names) < 2 else [])
    if "test_set" in form:
        form["test_set"].hint, form["test_set"].is_optional = "", False
    return form


@public_page
def file_template(
    request: HttpRequest, kind: Literal["items", "answers"], file_format: Literal["csv", "xlsx"]
) -> HttpResponseBase:
    if kind not in ("items", "answers") or file_format not in ("csv", "xlsx"):
        raise Http404
    return download(Attachment(f"{kind}.{file_format}", template(kind, file_format)))
