from uuid import UUID

from django.http import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_POST

from apps.evaluations import actions
from apps.evaluations.permissions import why_not_evaluate
from apps.evaluations.queries import current_test_sets, evaluation, run_by_id, runs
from apps.packs.assembly import assemble_pack
from apps.procurements.documents import Reason
from apps.procurements.models import Participant
from apps.vendors.queries import candidates, display_names, shortlisted
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, is_polling, procurement_page, reload_page
from evidencepack.core.errors import require
from evidencepack.core.placement import Section
from evidencepack.rendering.sections import render_sections

_SECTIONS = [Section.ACCURACY, Section.FAILURES, Section.COST, Section.STABILITY]


@procurement_page
def results(request: Request, actor: Participant) -> HttpResponseBase:
    job = evaluation(actor).job
    if is_polling(request):
        return render(request, "parts/progress.html", {"job": job}) if job and job.is_active else reload_page()
    pack, standings, visible = assemble_pack(actor), runs(actor), list(shortlisted(actor))
    refusal = why_not_evaluate(actor)
    names = display_names(list(candidates(actor)))
    context = {
        "job": job,
        "analysis": pack.local.analysis,
        "sections": render_sections(pack, _SECTIONS) if pack.local.analysis else [],
        "rows": [
            {"candidate": each, "name": names[each.id], "runs": [s for s in standings if s.run.candidate_id == each.id]}
            for each in visible
        ],
        "is_collecting": not refusal
        and sum(not standing.why_not for standing in standings) < len(visible) * len(current_test_sets(actor)),
        "refusal": refusal,
    }
    return render(request, "results/results.html", context)


@procurement_page
@require_POST
def score_again(request: Request, actor: Participant) -> HttpResponseBase:
    actions.score_again(actor)
    return done(request, "Scoring has started again.", "results")


@procurement_page
def set_aside(request: Request, actor: Participant, run_id: UUID) -> HttpResponseBase:
    require(why_not_evaluate(actor))
    run = run_by_id(actor, run_id)

    def save(reason: Reason) -> HttpResponseBase:
        actions.set_run_aside(actor, run, reason=reason)
        return done(request, "The run has been set aside.", "results")

    return form_page(
        request,
        Form(Reason),
        save,
        title=f"Set aside a run of {run.candidate}",
        consequences=[
            "A candidate's first complete run counts, so that nobody can rerun until a favourite wins.",
            "If you set this one aside, the next complete run counts. The pack lists both, with your reason.",
        ],
        button="Set the run aside",
        is_grave=True,
    )
