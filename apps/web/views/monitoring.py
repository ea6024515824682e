"""Watching the winner after the award."""

from django.core.paginator import Paginator
from django.http import Http404, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from apps.files.downloads import download
from apps.monitoring import actions, queries
from apps.monitoring.addenda import issue_addendum
from apps.monitoring.documents import AddendumWords, CheckOrder, WatchDetails
from apps.monitoring.permissions import why_not_check, why_not_issue_addendum, why_not_watch
from apps.procurements.models import Participant
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, is_polling, link, procurement_page, reload_page
from apps.web.views.runs import fold_endpoint
from evidencepack.core.errors import require
from evidencepack.rendering.monitoring import checks_chart

_CHECKS_PER_PAGE = 25


@procurement_page
def overview(request: Request, actor: Participant) -> HttpResponseBase:
    job = queries.job_at_work(actor)
    if is_polling(request):
        return render(request, "monitoring/progress.html", {"job": job}) if job else reload_page()
    watched = queries.monitoring(actor)
    context = {
        "watched": watched,
        "job": job,
        "alerting": queries.alerting_check(actor),
        "chart": checks_chart(watched.complete),
        "page": Paginator(watched.checks, _CHECKS_PER_PAGE).get_page(request.GET.get("page")),
        "may_watch": not why_not_watch(actor),
        "why_no_addendum": why_not_issue_addendum(actor),
    }
    return render(request, "monitoring/overview.html", context)


@procurement_page
def watch(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_watch(actor))
    watched = queries.monitoring(actor)
    initial = dict(watched.connection.content) if watched.connection else {}
    form = Form(WatchDetails, initial | ({"schedule": watched.watch.schedule} if watched.watch else {}))
    last = [form["schedule"], form["discloses_test_set"]]
    form.inputs = [each for each in form.inputs if each not in last]
    fold_endpoint(form)
    form.inputs += last

    def save(details: WatchDetails) -> HttpResponseBase:
        actions.save_watch(actor, details=details)
        return done(request, "The watch has been saved.", "monitoring")

    lead = "Every check sends the questions and their context to this endpoint. The answer key is never sent."
    return form_page(request, form, save, title=f"Watch {watched.name}", lead=lead, button="Save")


@procurement_page
@require_POST
def steer(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_check(actor))
    if (order := request.POST.get("order", "")) not in list(CheckOrder):
        raise Http404
    actions.steer_checks(actor, order=CheckOrder(order))
    return redirect(link(actor, "monitoring"))


@procurement_page
@require_POST
def close_alerts(request: Request, actor: Participant) -> HttpResponseBase:
    actions.close_alerts(actor)
    return done(request, "The alert no longer waits for you. The check keeps its finding.", "monitoring")


@procurement_page
def addendum(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_issue_addendum(actor))

    def save(words: AddendumWords) -> HttpResponseBase:
        issue_addendum(actor, words=words)
        return redirect(link(actor, "monitoring"))

    return form_page(
        request,
        Form(AddendumWords),
        save,
        "monitoring/addendum.html",
        title="Issue an addendum",
        lead="A signed PDF with the latest finding, every check’s figures and your words. The pack stays as it is.",
        button="Issue and sign",
        latest=queries.monitoring(actor).complete[0],
    )


@procurement_page
def addendum_pdf(request: Request, actor: Participant, number: int) -> HttpResponseBase:
    return download(queries.addendum_pdf(actor, number))
