"""Connecting a candidate's endpoint, and watching and steering a run."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from apps.evaluations import connections, live_runs
from apps.evaluations.documents import Approval, ConnectionDetails
from apps.evaluations.permissions import why_not_evaluate
from apps.evaluations.queries import ANSWERS_PER_PAGE, connection_of, run_by_id, scored_answers, tally
from apps.jobs.queries import latest_job
from apps.procurements.models import Participant
from apps.vendors.queries import candidate
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, is_polling, link, procurement_page, reload_page
from apps.web.views.test_sets import set_form
from evidencepack.core.errors import InputError, require
from evidencepack.core.pack.local import RunState


def fold_endpoint(form: Form[Any], *first: str) -> None:
    form.fold([*first, "protocol", "url", "model", "key"], "Decoding, limits, prices and plain JSON")
    form["model"].is_optional = False


@procurement_page
def connect(request: Request, actor: Participant, candidate_id: UUID) -> HttpResponseBase:
    require(why_not_evaluate(actor))
    asked = candidate(actor, candidate_id)
    connection = connection_of(actor, asked)
    form = Form(ConnectionDetails, connection.content if connection else None)
    fold_endpoint(form)

    def save(details: ConnectionDetails) -> HttpResponseBase:
        connections.save_connection(actor, asked, details=details)
        return done(request, "The endpoint has been saved.", "start_run", asked.id)

    return form_page(
        request, form, save, title=f"The endpoint of {asked}", lead="Saving it sends nothing.", button="Save"
    )


@procurement_page
def start(request: Request, actor: Participant, candidate_id: UUID) -> HttpResponseBase:
    require(why_not_evaluate(actor))
    asked = candidate(actor, candidate_id)
    connection = connection_of(actor, asked)
    if not connection:
        return redirect(link(actor, "connect", asked.id))
    form = set_form(Approval, actor)
    context = {
        "title": f"Ask {asked} live",
        "button": "Start the run",
        "connection": connection,
        "terms": connections.planned_terms(asked),
        "unfinished": live_runs.unfinished_run(asked),
    }
    if "test" in request.POST:
        try:
            context["test"] = connections.try_connection(actor, asked)
        except InputError as error:
            form.show(error)
        return render(request, "results/start_run.html", {"form": form, **context})

    def save(approval: Approval) -> HttpResponseBase:
        return redirect(link(actor, "run", live_runs.start_run(actor, asked, approval=approval).id))

    return form_page(request, form, save, "results/start_run.html", **context)


@procurement_page
def run(request: Request, actor: Participant, run_id: UUID) -> HttpResponseBase:
    shown, job = run_by_id(actor, run_id), latest_job(run_id)
    is_running = shown.state == RunState.UNDER_WAY and job is not None and job.is_active
    if is_polling(request):
        return render(request, "parts/progress.html", {"job": job}) if is_running else reload_page()
    totals = tally(shown)
    page = Paginator(range(totals.answers), ANSWERS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "run": shown,
        "job": job,
        "is_running": is_running,
        "may_steer": shown.state in live_runs.OPEN and not why_not_evaluate(actor),
        "tally": totals,
        "page": page,
        "rows": scored_answers(shown, page=page.number),
    }
    return render(request, "results/run.html", context)


@procurement_page
@require_POST
def steer(request: Request, actor: Participant, run_id: UUID) -> HttpResponseBase:
    steered, order = run_by_id(actor, run_id), request.POST.get("order", "")
    if order not in list(live_runs.Order):
        raise Http404
    live_runs.steer_run(actor, steered, order=live_runs.Order(order))
    return redirect(link(actor, "run", run_id))
