"""Starting a procurement, its task list, its changes of phase and its audit trail."""

from datetime import timedelta

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone

from apps.accounts.models import User
from apps.accounts.permissions import needs_first_account
from apps.agenda.step import Status
from apps.agenda.steps import task_list, waiting_for
from apps.packs.queries import outcome
from apps.procurements.actions import start_procurement
from apps.procurements.documents import NewProcurement, Reason
from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import why_not_cancel, why_not_read_plan, why_not_start_procurement
from apps.procurements.queries import audit_trail, current_plan, participations
from apps.web.forms import Form
from apps.web.pages import (
    Request,
    account_page,
    confirmation_page,
    done,
    form_page,
    link,
    procurement_page,
    public_page,
)
from apps.workflow import actions
from apps.workflow.documents import PlanEdit
from apps.workflow.permissions import why_not_open, why_not_start_evaluation
from evidencepack.core.errors import require

EVENTS_PER_PAGE = 100
_LISTS_SHOWN = 6


@public_page
def home(request: HttpRequest) -> HttpResponseBase:
    if isinstance(request.user, User):
        context = {
            "participations": [
                (each, waiting_for(each) if place < _LISTS_SHOWN else [])
                for place, each in enumerate(participations(request.user))
            ],
            "refusal": why_not_start_procurement(request.user),
        }
        return render(request, "procurements/list.html", context)
    if settings.DEMO or needs_first_account():
        return render(request, "welcome.html")
    return redirect("account_login")


@account_page
def start(request: Request) -> HttpResponseBase:
    require(why_not_start_procurement(request.user))

    def save(details: NewProcurement) -> HttpResponseBase:
        return redirect(link(start_procurement(request.user, details=details), "overview"))

    return form_page(request, Form(NewProcurement), save, title="Start a procurement", button="Start")


@procurement_page
def overview(request: Request, actor: Participant) -> HttpResponseBase:
    stages = task_list(actor)
    to_do = (step for steps in stages.values() for step in steps if step.status is Status.TO_DO)
    context = {
        "stages": stages,
        "outcome": None if actor.is_vendor else outcome(actor),
        "next": next(to_do, None),
        "may_cancel": not why_not_cancel(actor),
        "version": None if why_not_read_plan(actor) else current_plan(actor),
    }
    return render(request, "procurements/overview.html", context)


@procurement_page
def open_submissions(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_open(actor))

    version = current_plan(actor)
    assert version, "why_not_open checks this"
    content = version.plan.as_json()
    # The fair way is the easy way: a deadline is offered, and has to be taken out on purpose.
    in_two_weeks = (timezone.now() + timedelta(weeks=2)).strftime("%Y-%m-%dT12:00")
    content["process"]["deadline"] = content["process"]["deadline"] or in_two_weeks
    form = Form(PlanEdit, content, without={*PlanEdit.model_fields, "process.quorum"} - {"process"})
    form["process"].kind = "members"

    def save(edit: PlanEdit) -> HttpResponseBase:
        actions.open_submissions(actor, edit=edit)
        return done(request, "Submissions are open.")

    return form_page(
        request,
        form,
        save,
        title="Open submissions",
        button="Open submissions",
        consequences=[
            "Vendors can read the plan and submit. They never see the test set.",
            "From now on, any change to the plan or the test set needs a reason, and the pack prints it.",
            "Submissions stay sealed from everyone on the buyer's side until the deadline.",
        ],
    )


@procurement_page
def start_evaluation(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_start_evaluation(actor))

    def act() -> HttpResponseBase:
        actions.start_evaluation(actor)
        return done(request, "The evaluation has started.")

    if actor.procurement.phase == Phase.OPEN:
        title = "Close submissions and start the evaluation"
        consequences = [
            "Vendors can no longer add or correct anything.",
            "The bids are unsealed. This cannot be undone.",
        ]
    else:
        title = "Start the evaluation"
        consequences = [
            "From now on, any change to the plan or the test set needs a reason, and the pack prints it.",
            "You can still add candidates, but you can no longer invite vendors.",
        ]
    return confirmation_page(request, act, title=title, button=title, consequences=consequences)


@procurement_page
def cancel(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_cancel(actor))

    def save(reason: Reason) -> HttpResponseBase:
        actions.cancel_procurement(actor, reason=reason)
        return done(request, "The procurement has been cancelled.")

    title = "Cancel the procurement"
    consequences = ["This cannot be undone.", "The record is kept, and sealed bids stay sealed for good."]
    return form_page(request, Form(Reason), save, title=title, button=title, consequences=consequences, is_grave=True)


@procurement_page
def audit(request: Request, actor: Participant) -> HttpResponseBase:
    events = Paginator(audit_trail(actor)[::-1], EVENTS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "procurements/audit.html", {"page": events})
