"""From answer files straight to results, for one person comparing open-weight models."""

from pathlib import PurePath
from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import redirect
from pydantic import Field, create_model

from apps.evaluations import uploads
from apps.evaluations.documents import AnswersDetails, HeldOut
from apps.files.actions import receive_all
from apps.procurements.models import Participant
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, link, procurement_page
from apps.workflow.quick_start import AnsweredCandidate, previews, start_quickly, why_not_start_quickly
from evidencepack.core.candidates import Candidate
from evidencepack.core.documents import Document
from evidencepack.core.errors import require
from evidencepack.core.provenance import AnswerProvenance


@procurement_page
def choose(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_start_quickly(actor))

    def hold(_: Document) -> HttpResponseBase:
        files = receive_all(request.FILES.getlist("file"))
        previews(actor, files)
        uploads.hold_together(actor, files)
        return redirect(link(actor, "check_quick_start"))

    form = Form(Document)
    form.add_file("Files", "Choose one for each candidate. CSV, TSV, Excel, JSON or JSON Lines.")
    form["file"].kind = "files"
    return form_page(
        request, form, hold, "test_sets/choose.html", title="Upload answer files", kind="answers", button="Preview"
    )


@procurement_page
def check(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_start_quickly(actor))
    held = uploads.held_together(actor)
    if not held:
        return redirect(link(actor, "quick_start"))
    files = {f"file_{place}": upload.file.read() for place, upload in enumerate(held)}
    read = previews(actor, list(files.values()))
    fields: dict[str, Any] = {key: (Candidate, Field(title=file.name)) for key, file in files.items()}
    unasked = {f"{key}.{name}" for key in files for name in ("quantisation", "surroundings")} | {"system"}
    form = Form(
        create_model("QuickStart", __base__=(HeldOut, AnswerProvenance), **fields),
        {"system": "Each its own", "produced_by": actor.user.name}
        | {key: dict.fromkeys(("name", "model"), PurePath(file.name).stem) for key, file in files.items()},
        without=unasked if any(preview.from_harness for preview in read) else unasked | {"is_held_out"},
    )

    def save(given: Any) -> HttpResponseBase:
        entries = []
        for key, file in files.items():
            system = getattr(given, key)
            provenance = AnswerProvenance(produced_by=given.produced_by, system=system.model, witnessed=given.witnessed)
            entries.append(
                AnsweredCandidate(system, file, AnswersDetails(provenance=provenance, is_held_out=given.is_held_out))
            )
        start_quickly(actor, entries)
        for upload in held:
            uploads.release(upload)
        return done(request, "The evaluation has started.", "results")

    rows = [(form[key], preview) for key, preview in zip(files, read, strict=True)]
    return form_page(request, form, save, "test_sets/quick_start.html", rows=rows, button="Start the evaluation")
