from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import render

from apps.procurements.documents import Amendment
from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import why_not_change_plan
from apps.procurements.queries import current_plan, plan_versions
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, procurement_page
from apps.workflow.actions import save_plan
from apps.workflow.documents import PlanEdit
from evidencepack.core.errors import require
from evidencepack.core.plan import Plan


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
    return _edit_part(
        request,
        "workload",
        title="Describe the workload",
        lead="Vendors read this, and the committee rates each benchmark against the last five answers.",
    )


def _edit_part(request: Request, part: str, **context: Any) -> HttpResponseBase:
    actor = request.actor
    require(why_not_change_plan(actor))
    current = current_plan(actor)
    without = set(Plan.model_fields) - {part}
    if actor.procurement.phase == Phase.PLANNING:
        without |= set(Amendment.model_fields)
    form = Form(PlanEdit, current.content if current else None, without=without)
    form[part].kind = "members"

    def save(edit: PlanEdit) -> HttpResponseBase:
        save_plan(actor, edit=edit)
        return done(request, "The plan has been saved.", "plan" if current else "overview")

    return form_page(request, form, save, button="Save", **context)
