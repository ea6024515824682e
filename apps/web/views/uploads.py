"""Choosing a test set or an answer file, and checking how it was understood before it becomes evidence."""

from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from django.shortcuts import redirect, render
from pydantic import Field

from apps.evaluations import uploads
from apps.evaluations.actions import add_answers
from apps.evaluations.documents import AnswerColumns, AnswersDetails, Columns, OnTestSet, TestSetDetails
from apps.evaluations.permissions import why_not_evaluate, why_not_upload_test_set
from apps.evaluations.queries import current_test_set, current_test_sets
from apps.evaluations.test_sets import add_test_set
from apps.files.actions import MEGABYTE, UPLOAD_LIMIT, receive
from apps.procurements.models import Participant, Phase
from apps.vendors.models import Candidate
from apps.vendors.queries import candidate
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, link, procurement_page
from apps.web.views.test_sets import set_form
from evidencepack.core.documents import AnyDocument, Name
from evidencepack.core.errors import require
from evidencepack.core.readers.columns import ANSWER_ROLES, ITEM_ROLES, SLICE
from evidencepack.core.readers.preview import Preview


@procurement_page
def choose_test_set(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_upload_test_set(actor))
    form, replaces = Form(OnTestSet, without=["test_set"]), current_test_set(actor)
    return _choose(request, form, None, title="Upload the held-out test set", kind="items", replaces=replaces)


class _MisuseSet(OnTestSet):
    test_set: Name = Field(title="Name of the set", description="The name of an earlier set replaces that set.")


@procurement_page
def choose_misuse_set(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_upload_test_set(actor))
    return _choose(
        request, Form(_MisuseSet), None, title="Upload a misuse or red-team set", kind="items", is_misuse=True
    )


@procurement_page
def choose_answers(request: Request, actor: Participant, candidate_id: UUID) -> HttpResponseBase:
    require(why_not_evaluate(actor))
    answering = candidate(actor, candidate_id)
    return _choose(
        request, set_form(OnTestSet, actor), answering, title=f"Upload the answers of {answering}", kind="answers"
    )


def _choose(request: Request, form: Form[Any], answering: Candidate | None, **context: Any) -> HttpResponseBase:
    def hold(chosen: OnTestSet) -> HttpResponseBase:
        upload = uploads.hold(
            request.actor, receive(request.FILES.get("file")), candidate=answering, test_set=chosen.test_set
        )
        return redirect(link(request.actor, "check_answers" if answering else "check_test_set", upload.id))

    form.add_file("File", f"CSV, TSV, Excel, JSON or JSON Lines, up to {UPLOAD_LIMIT // MEGABYTE} MB.")
    return form_page(request, form, hold, "test_sets/choose.html", button="Preview", **context)


@procurement_page
def check_test_set(request: Request, actor: Participant, upload_id: UUID) -> HttpResponseBase:
    upload = uploads.held(actor, upload_id)
    file, mapping = upload.file.read(), _posted_mapping(request)
    preview, earlier = uploads.preview_test_set(actor, file, mapping), current_test_sets(actor).get(upload.test_set)
    groupings = [column.name for column in preview.columns if column.role == SLICE]
    initial = {"scoring": {"scorer": uploads.likely_scorer(file, mapping)}}
    if earlier:
        initial = {name: earlier.content[name] for name in ("scoring", "provenance", "cluster_column")}
    without = (
        ["columns", "misuse_set"]
        + ["reason"] * (actor.procurement.phase == Phase.PLANNING)
        + ["cluster_column"] * (not groupings)
    )
    form = Form(
        TestSetDetails,
        initial | mapping.as_json() | {"misuse_set": upload.test_set} | ({} if groupings else {"cluster_column": ""}),
        options={"cluster_column": [("", "No"), *((column, f"Yes, by {column}") for column in groupings)]},
        without=without,
    )

    form["scoring"].kind = "members"

    def save(details: TestSetDetails) -> HttpResponseBase:
        test_set = add_test_set(actor, file=file, details=details)
        uploads.release(upload)
        return done(request, f"The test set has been stored, with {test_set.item_count:,} items.")

    again = link(actor, "upload_misuse_set" if upload.test_set else "upload_test_set")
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
    if not preview.from_harness:
        form.inputs.remove(form["is_held_out"])
    context |= {"preview": preview, "column_roles": roles}
    if "refresh" not in request.POST:
        return form_page(request, form, save, "test_sets/check.html", **context)
    form.fill(request.POST)
    return render(request, "test_sets/check.html", {"form": form, **context})
