"""Judges, and the queues in which people review answers."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from apps.evaluations.connections import required_connection
from apps.evaluations.grading import judges
from apps.evaluations.grading.documents import HumanLabel, JudgeApproval, JudgeDetails
from apps.evaluations.grading.queues import LABELS_PER_PAGE, ReviewQueue, review_queues
from apps.evaluations.grading.reviews import label_answer
from apps.evaluations.permissions import why_not_evaluate, why_not_review
from apps.jobs.queries import latest_job
from apps.procurements.models import Participant
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, is_polling, link, procurement_page, reload_page
from apps.web.views.runs import fold_endpoint
from evidencepack.core.errors import require


@procurement_page
def overview(request: Request, actor: Participant) -> HttpResponseBase:
    queues = review_queues(actor)
    context = {
        "judges": [
            {"judge": each, "job": latest_job(each.id), "has_finished": queues.sheet.has_finished(each)}
            for each in judges.judges_of(actor)
        ],
        "counting": queues.sheet.judges[:1],
        "queues": [
            {
                "queue": each,
                "total": len(cells),
                "settled": queues.settled_in(each),
                "waiting": len(queues.waiting(each)),
            }
            for each, cells in queues.cells.items()
        ],
        "may_review": not why_not_review(actor),
        "may_manage": not why_not_evaluate(actor),
    }
    return render(request, "grading/overview.html", context)


@procurement_page
def edit_judge(request: Request, actor: Participant, judge_id: UUID | None = None) -> HttpResponseBase:
    require(why_not_evaluate(actor))
    judge = judges.judge_by_id(actor, judge_id) if judge_id else None
    form = Form(JudgeDetails, required_connection(judge).content | {"name": judge.name} if judge else None)
    fold_endpoint(form, "name")

    def save(details: JudgeDetails) -> HttpResponseBase:
        return done(
            request, "The judge has been saved.", "start_judging", judges.save_judge(actor, judge, details=details).id
        )

    lead = "Any endpoint can judge. It never learns whose answer it reads. Saving it sends nothing."
    return form_page(request, form, save, title=f"Change {judge}" if judge else "Add a judge", lead=lead, button="Save")


@procurement_page
def start(request: Request, actor: Participant, judge_id: UUID) -> HttpResponseBase:
    require(why_not_evaluate(actor))
    judge = judges.judge_by_id(actor, judge_id)

    def save(approval: JudgeApproval) -> HttpResponseBase:
        judges.start_judging(actor, judge, approval=approval)
        return redirect(link(actor, "grading"))

    consequences = [
        "It first gets a plainly right and a plainly wrong answer, and goes on only if it tells them apart.",
        f"Then {required_connection(judge)} gets each question, its key and passages, and every candidate's answer.",
        "Whoever runs it could keep them or train on them. The pack records this disclosure.",
    ]
    title = f"Have {judge} grade the answers"
    return form_page(request, Form(JudgeApproval), save, title=title, consequences=consequences, button="Start judging")


@procurement_page
def progress(request: Request, actor: Participant, judge_id: UUID) -> HttpResponseBase:
    judge, job = judges.judge_by_id(actor, judge_id), latest_job(judge_id)
    if not is_polling(request):
        return redirect(link(actor, "grading"))
    is_working = judge.is_working and job and job.is_active
    return render(request, "parts/progress.html", {"job": job}) if is_working else reload_page()


@procurement_page
@require_POST
def pause(request: Request, actor: Participant, judge_id: UUID) -> HttpResponseBase:
    judges.pause_judging(actor, judges.judge_by_id(actor, judge_id))
    return redirect(link(actor, "grading"))


@procurement_page
def review(request: Request, actor: Participant, queue_name: str) -> HttpResponseBase:
    require(why_not_review(actor))
    if queue_name not in list(ReviewQueue):
        raise Http404
    queue, queues = ReviewQueue(queue_name), review_queues(actor)
    settles = queue is ReviewQueue.CONFLICTS
    if request.method == "POST":
        task = queues.task(queues.cell_of(request.POST.get("task", "")), with_opinions=settles and actor.is_chair)
    elif upcoming := queues.next_task(queue):
        task = upcoming
    else:
        return done(request, "Nothing more waits for you in this queue.", "grading")

    def save(label: HumanLabel) -> HttpResponseBase:
        label_answer(actor, task.id, label=label, settles=settles)
        return redirect(request.path)

    context = {"task": task, "queue": queue, "waiting": len(queues.waiting(queue))}
    return form_page(request, Form(HumanLabel), save, "grading/review.html", **context)


@procurement_page
def labels(request: Request, actor: Participant) -> HttpResponseBase:
    queues = review_queues(actor)
    page = Paginator(queues.settled_cells(), LABELS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "grading/labels.html", {"page": page, "rows": [queues.reviewed(cell) for cell in page]})
