"""Reading the plan, and changing it one part or one list entry at a time."""

from dataclasses import dataclass
from functools import cache, reduce
from operator import getitem
from typing import Any

from django.http import Http404, HttpResponseBase
from django.shortcuts import render
from pydantic import create_model

from apps.procurements.documents import Amendment
from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import why_not_change_plan
from apps.procurements.queries import current_plan, plan_versions
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, procurement_page
from apps.workflow.actions import save_plan
from apps.workflow.documents import PlanEdit
from evidencepack.core.documents import Document, parse
from evidencepack.core.errors import NotAllowedError, require
from evidencepack.core.plan import Plan
from evidencepack.core.prompts import Variant


@dataclass(frozen=True)
class Entry:
    """A kind of entry in one of the plan's lists."""

    path: tuple[str, ...]
    kind: type[Document]
    noun: str


ENTRIES = {"variant": Entry(("prompting", "variants"), Variant, "prompt variant")}


@procurement_page
def plan(request: Request, actor: Participant) -> HttpResponseBase:
    versions = plan_versions(actor)
    context = {
        "version": versions[-1] if versions else None,
        "amendments": [version for version in versions if version.reason],
        "may_change": not why_not_change_plan(actor),
    }
    return render(request, "plan/plan.html", context)


@procurement_page
def workload(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_change_plan(actor))
    current = current_plan(actor)
    lead = "Vendors read this, and the committee rates each benchmark against the last five answers."
    return _edit(request, current.content if current else {}, ["workload"], title="Describe the workload", lead=lead)


@procurement_page
def prompt(request: Request, actor: Participant) -> HttpResponseBase:
    lead = "Live runs ask every candidate in these words. Changing them means that live runs made so far stop counting."
    return _edit(request, _plan_to_change(actor), ["prompting", "repeats"], title="How candidates are asked", lead=lead)


@procurement_page
def member(request: Request, actor: Participant, collection: str, place: int | None = None) -> HttpResponseBase:
    content, entry = _plan_to_change(actor), ENTRIES.get(collection)
    members: Any = reduce(getitem, entry.path, content) if entry else []
    if not entry or (place is not None and place >= len(members)):
        raise Http404
    form = Form(_with_reason(entry.kind), None if place is None else members[place], without=_unasked(actor))

    def save(edited: Document) -> HttpResponseBase:
        values = edited.as_json()
        reason, start = values.pop("reason"), len(members) if place is None else place
        members[start : start + 1] = [] if "remove" in request.POST else [values]
        save_plan(actor, edit=parse(PlanEdit, content | {"reason": reason}))
        return done(request, "The plan has been saved.", "plan")

    title = f"{'Add a' if place is None else 'Change the'} {entry.noun}"
    return form_page(request, form, save, "plan/entry.html", title=title, button="Save", may_remove=place is not None)


def _plan_to_change(actor: Participant) -> dict[str, Any]:
    require(why_not_change_plan(actor))
    if current := current_plan(actor):
        return current.plan.as_json()
    raise NotAllowedError("Describe the workload first.")


@cache
def _with_reason(kind: type[Document]) -> type[Document]:
    return create_model(kind.__name__, __base__=(Amendment, kind))


def _unasked(actor: Participant) -> set[str]:
    lists = {".".join(entry.path) for entry in ENTRIES.values()}
    return lists | ({"reason"} if actor.procurement.phase == Phase.PLANNING else set())


def _edit(request: Request, content: dict[str, Any], parts: list[str], **context: Any) -> HttpResponseBase:
    form = Form(PlanEdit, content, without=(set(Plan.model_fields) - set(parts)) | _unasked(request.actor))
    form[parts[0]].kind = "members"

    def save(edit: PlanEdit) -> HttpResponseBase:
        save_plan(request.actor, edit=edit)
        return done(request, "The plan has been saved.", "plan" if content else "overview")

    return form_page(request, form, save, button="Save", **context)
