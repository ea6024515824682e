"""Choosing a test set or an answer file, and checking how it was understood before it becomes evidence."""

from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from django.shortcuts import redirect, render

from apps.evaluations import uploads
from apps.evaluations.actions import add_answers
from apps.evaluations.documents import AnswerColumns, AnswersDetails, Columns, TestSetDetails
from apps.evaluations.permissions import why_not_evaluate, why_not_upload_test_set
from apps.evaluations.queries import current_test_set
from apps.evaluations.test_sets import add_test_set
from apps.files.actions import MEGABYTE, UPLOAD_LIMIT, receive
from apps.procurements.models import Participant, Phase
from apps.vendors.models import Candidate
from apps.vendors.queries import candidate
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, link, procurement_page
from evidencepack.core.documents import AnyDocument, Document
from evidencepack.core.errors import require
from evidencepack.core.readers.columns import ANSWER_ROLES, ITEM_ROLES, SLICE
from evidencepack.core.readers.preview import Preview


@procurement_page
def choose_test_set(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_upload_test_set(actor))
    return _choose(request, None, title="Upload the held-out test set", kind="items", replaces=current_test_set(actor))


@procurement_page
def choose_answers(request: Request, actor: Participant, candidate_id: UUID) -> HttpResponseBase:
    require(why_not_evaluate(actor))
    answering = candidate(actor, candidate_id)
    return _choose(request, answering, title=f"Upload the answers of {answering}", kind="answers")


def _choose(request: Request, answering: Candidate | None, **context: Any) -> HttpResponseBase:
    def hold(_: Document) -> HttpResponseBase:
        upload = uploads.hold(request.actor, receive(request.FILES.get("file")), candidate=answering)
        return redirect(link(request.actor, "check_answers" if answering else "check_test_set", upload.id))

    form = Form(Document)
    form.add_file("File", f"CSV, TSV, Excel, JSON or JSON Lines, up to {UPLOAD_LIMIT // MEGABYTE} MB.")
    return form_page(request, form, hold, "test_sets/choose.html", button="Preview", **context)


@procurement_page
def check_test_set(request: Request, actor: Participant, upload_id: UUID) -> HttpResponseBase:
    upload = uploads.held(actor, upload_id)
    file, mapping = upload.file.read(), _posted_mapping(request)
    preview, earlier = uploads.preview_test_set(actor, file, mapping), current_test_set(actor)
    groupings = [column.name for column in preview.columns if column.role == SLICE]
    initial = {"scoring": {"scorer": uploads.likely_scorer(file, mapping)}}
    if earlier:
        initial = {name: earlier.content[name] for name in ("scoring", "provenance", "cluster_column")}
    without = (
        ["columns"] + ["reason"] * (actor.procurement.phase == Phase.PLANNING) + ["cluster_column"] * (not groupings)
    )
    form = Form(
        TestSetDetails,
        initial | mapping.as_json() | ({} if groupings else {"cluster_column": ""}),
        options={"cluster_column": [("", "No"), *((column, f"Yes, by {column}") for column in groupings)]},
        without=without,
    )

    form["scoring"].kind = "members"

    def save(details: TestSetDetails) -> HttpResponseBase:
        test_set = add_test_set(actor, file=file, details=details)
        uploads.release(upload)
        return done(request, f"The test set has been stored, with {test_set.item_count:,} items.")

    again = link(actor, "upload_test_set")
    return _check(request, form, save, preview, ITEM_ROLES, upload=upload, again=again, button="Store the test set")


@procurement_page
def check_answers(request: Request, actor: Participant, upload_id: UUID) -> HttpResponseBase:
    upload = uploads.held(actor, upload_id)
    answering = candidate(actor, upload.candidate_id or upload.id)
    file, mapping = upload.file.read(), _posted_mapping(request)
    preview = uploads.preview_run(actor, file, AnswerColumns(columns=mapping.columns, test_set=upload.test_set))
    form = Form(AnswersDetails, mapping.as_json() | {"test_set": upload.test_set}, without=["columns", "test_set"])

    def save(details: AnswersDetails) -> HttpResponseBase:
        add_answers(actor, answering, file=file, details=details)
        uploads.release(upload)
        return done(request, f"The answers of {answering} have been stored.", "results")

    again = link(actor, "upload_answers", answering.id)
    return _check(request, form, save, preview, ANSWER_ROLES, upload=upload, again=again, button="Store and score")


def _posted_mapping(request: Request) -> Columns:
    pairs = zip(request.POST.getlist("column"), request.POST.getlist("role"), strict=False)
    return Columns(columns={column: role for column, role in pairs if role})


def _check(
    request: Request,
    form: Form[AnyDocument],
    save: Callable[[AnyDocument], HttpResponseBase],
    preview: Preview,
    roles: Mapping[str, str],
    **context: Any,
) -> HttpResponseBase:
    context |= {"preview": preview, "column_roles": roles}
    if "refresh" not in request.POST:
        return form_page(request, form, save, "test_sets/check.html", **context)
    form.fill(request.POST)
    return render(request, "test_sets/check.html", {"form": form, **context})
