"""Reading the plan, and changing it one part or one list entry at a time."""

from dataclasses import dataclass
from functools import cache, reduce
from operator import getitem
from typing import Any

from django.http import Http404, HttpResponseBase
from django.shortcuts import render
from pydantic import create_model

from apps.evaluations.queries import current_test_set, current_test_sets
from apps.procurements.documents import Amendment
from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import why_not_change_plan
from apps.procurements.queries import buyers_people, current_plan, plan_versions
from apps.vendors.queries import vendors
from apps.web.forms import Form, Options
from apps.web.pages import Request, done, form_page, procurement_page
from apps.workflow.actions import save_plan
from apps.workflow.amendments import amendments, published_fingerprint
from apps.workflow.documents import PlanEdit
from apps.workflow.outlook import current_outlook
from evidencepack.core.criteria import MeasuredCriterion, PricedCriterion, RatedCriterion
from evidencepack.core.documents import Document, parse
from evidencepack.core.errors import NotAllowedError, require
from evidencepack.core.gates import FactGate, MeasuredGate, Requirement
from evidencepack.core.judging.rubrics import Rubric
from evidencepack.core.plan import Plan
from evidencepack.core.prompts import Variant
from evidencepack.core.scorers import ScorerName


@dataclass(frozen=True)
class Entry:
    """A kind of entry in one of the plan's lists."""

    path: tuple[str, ...]
    kind: type[Document]
    noun: str
    lead: str


_GATES, _CRITERIA, _RUBRICS = ("gates",), ("criteria",), ("rubrics",)
ENTRIES = {
    "variant": Entry(("prompting", "variants"), Variant, "prompt variant", "Live runs also ask each item this way."),
    "rubric": Entry(_RUBRICS, Rubric, "rubric", "A model judge, people or both grade each answer against it."),
    "measured-gate": Entry(
        _GATES, MeasuredGate, "limit on a measure", "It is met only when the whole plausible range is within the limit."
    ),
    "fact-gate": Entry(_GATES, FactGate, "limit on a declared fact", "Vendors declare the fact with their bid."),
    "requirement": Entry(_GATES, Requirement, "yes-or-no requirement", "A candidate whose vendor answers no fails."),
    "measured-criterion": Entry(
        _CRITERIA, MeasuredCriterion, "measured criterion", "Points run evenly from 0 to 100 between the two values."
    ),
    "priced-criterion": Entry(
        _CRITERIA, PricedCriterion, "price criterion", "It uses the yearly price at the volume that the plan states."
    ),
    "rated-criterion": Entry(
        _CRITERIA, RatedCriterion, "rated criterion", "Vendors write a response, and members rate it by these words."
    ),
}


@procurement_page
def plan(request: Request, actor: Participant) -> HttpResponseBase:
    versions = plan_versions(actor)
    test_set = None if actor.is_vendor else current_test_set(actor)
    context = {
        "version": versions[-1] if versions else None,
        "test_set_fingerprint": published_fingerprint(actor),
        "has_others": actor.is_vendor or len(buyers_people(actor)) > 1 or vendors(actor).exists(),
        "outlook": current_outlook(actor) if test_set else None,
        "editable": _editable(versions[-1].plan) if versions else [],
        "has_labels": test_set and test_set.terms.scoring.scorer is ScorerName.LABEL,
        "amendments": amendments(actor),
        "may_change": not why_not_change_plan(actor),
    }
    return render(request, "plan/plan.html", context)


def _editable(current: Plan) -> list[tuple[str, list[tuple[str, int, str]], list[tuple[str, Entry]]]]:
    keys = {entry.kind: key for key, entry in ENTRIES.items()}
    return [
        (
            path[0].capitalize(),
            [(keys[type(each)], place, each.name) for place, each in enumerate(getattr(current, path[0]))],
            [(key, entry) for key, entry in ENTRIES.items() if entry.path == path],
        )
        for path in (_GATES, _CRITERIA, _RUBRICS)
    ]


@procurement_page
def volume(request: Request, actor: Participant) -> HttpResponseBase:
    lead = "These turn prices into a cost a year, and show what checking the answers would add."
    return _edit(request, plan_to_change(actor), ["volume"], title="Volume and the cost of checking", lead=lead)


@procurement_page
def process(request: Request, actor: Participant) -> HttpResponseBase:
    return _edit(request, plan_to_change(actor), ["process"], title="Deadline and approvals")


@procurement_page
def reviewing(request: Request, actor: Participant) -> HttpResponseBase:
    lead = "People check a random sample of the judge's work, and the scores are corrected by what they find."
    return _edit(request, plan_to_change(actor), ["reviewing"], title="Human review", lead=lead)


@procurement_page
def costly_class(request: Request, actor: Participant) -> HttpResponseBase:
    lead = "Accuracy hides a rare class. Name it, and gates and criteria can use sensitivity and specificity."
    return _edit(request, plan_to_change(actor), ["costly_class"], title="The costly class", lead=lead)


@procurement_page
def workload(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_change_plan(actor))
    current = current_plan(actor)
    lead = "Vendors read this, and the committee rates each benchmark against the last five answers."
    return _edit(request, current.content if current else {}, ["workload"], title="Describe the workload", lead=lead)


@procurement_page
def prompt(request: Request, actor: Participant) -> HttpResponseBase:
    lead = "Live runs ask every candidate in these words. Changing them means that live runs made so far stop counting."
    return _edit(request, plan_to_change(actor), ["prompting", "repeats"], title="How candidates are asked", lead=lead)


@procurement_page
def member(request: Request, actor: Participant, collection: str, place: int | None = None) -> HttpResponseBase:
    content, entry = plan_to_change(actor), ENTRIES.get(collection)
    members: Any = reduce(getitem, entry.path, content) if entry else []
    if not entry or (place is not None and place >= len(members)):
        raise Http404
    options = {name: each for name, each in _options(actor, content).items() if name in entry.kind.model_fields}
    pointless = {name for name, offered in options.items() if len(offered) == 1}
    initial = None if place is None else members[place]
    form = Form(_with_reason(entry.kind), initial, options=options, without={"kind", *pointless, *unasked(actor)})
    for name in options.keys() - pointless:
        form[name].hint, form[name].is_optional = "", False

    def save(edited: Document) -> HttpResponseBase:
        values = edited.as_json()
        reason, start = values.pop("reason"), len(members) if place is None else place
        members[start : start + 1] = [] if "remove" in request.POST else [values]
        save_plan(actor, edit=parse(PlanEdit, content | {"reason": reason}))
        return done(request, "The plan has been saved.", "plan")

    title = f"{'Add a' if place is None else 'Change the'} {entry.noun}"
    return form_page(
        request,
        form,
        save,
        "plan/entry.html",
        title=title,
        lead=entry.lead,
        button="Save",
        may_remove=place is not None,
    )


def _options(actor: Participant, content: dict[str, Any]) -> dict[str, Options]:
    sets, label = current_test_sets(actor), content["costly_class"]["label"]
    return {
        "test_set": [("", "The main test set"), *((name, name) for name in sets if name)],
        "rubric": [("", "The quality score"), *((each["name"], each["name"]) for each in content["rubrics"])],
        "slice": [("", "All slices"), *((each["value"], each["value"]) for each in content["traffic"]["slices"])],
        "label": [("", "All classes"), *([(label, label)] if label else [])],
    }


def plan_to_change(actor: Participant) -> dict[str, Any]:
    require(why_not_change_plan(actor))
    if current := current_plan(actor):
        return current.plan.as_json()
    raise NotAllowedError("Describe the workload first.")


@cache
def _with_reason(kind: type[Document]) -> type[Document]:
    return create_model(kind.__name__, __base__=(Amendment, kind))


def unasked(actor: Participant) -> set[str]:
    lists = {".".join(entry.path) for entry in ENTRIES.values()}
    return lists | ({"reason"} if actor.procurement.phase == Phase.PLANNING else set())


def _edit(request: Request, content: dict[str, Any], parts: list[str], **context: Any) -> HttpResponseBase:
    form = Form(PlanEdit, content, without=(set(Plan.model_fields) - set(parts)) | unasked(request.actor))
    form[parts[0]].kind = "members"

    def save(edit: PlanEdit) -> HttpResponseBase:
        save_plan(request.actor, edit=edit)
        return done(request, "The plan has been saved.", "plan" if content else "overview")

    return form_page(request, form, save, button="Save", **context)
