"""Adding model judges, and starting and pausing their work."""

from uuid import UUID

from django.utils import timezone

from apps.evaluations.basis import required_test_set
from apps.evaluations.connections import required_connection, store_connection
from apps.evaluations.grading.documents import JudgeApproval, JudgeDetails
from apps.evaluations.grading.queues import review_queues
from apps.evaluations.models import Judge
from apps.evaluations.permissions import why_not_evaluate
from apps.evaluations.test_sets import record_disclosure
from apps.jobs.actions import enqueue
from apps.jobs.models import JobState, Queue
from apps.jobs.queries import latest_job
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant
from apps.procurements.permissions import why_not_read_record
from apps.procurements.refresh import refresh_results
from evidencepack.core.closed_text import NAMED_BENCHMARKS_ONLY
from evidencepack.core.errors import InputError, require
from evidencepack.core.placement import Section

JUDGE = "evaluations.judge"
MOST_JUDGES = 5


def judges_of(actor: Participant) -> list[Judge]:
    require(why_not_read_record(actor))
    return list(actor.procurement.judges.order_by("created_at"))


def judge_by_id(actor: Participant, judge_id: UUID) -> Judge:
    require(why_not_read_record(actor))
    return actor.procurement.judges.get(id=judge_id)


def save_judge(actor: Participant, judge: Judge | None, *, details: JudgeDetails) -> Judge:
    """Once a judge has given verdicts, only its key, limits and prices can change."""
    with acting(actor, why_not_evaluate) as procurement:
        NAMED_BENCHMARKS_ONLY.check_text(Section.ACCURACY, details.name, field="name")
        others = [each.name.casefold() for each in procurement.judges.all() if each != judge]
        if details.name.casefold() in others:
            raise InputError(f"There is already a judge called {details.name}.", field="name")
        if len(others) >= MOST_JUDGES:
            raise InputError(f"A procurement can have at most {MOST_JUDGES} judges.")
        if judge:
            _check_can_change(judge, details)
        saved = judge or Judge(procurement=procurement)
        saved.name, saved.changed_at = details.name, timezone.now()
        saved.save()
        store_connection(actor, saved, details)
        refresh_results(procurement)
        return saved


def _check_can_change(judge: Judge, details: JudgeDetails) -> None:
    judge.refresh_from_db()
    if judge.is_working:
        raise InputError("This judge is at work. Pause it first.")
    if judge.verdicts.exists() and required_connection(judge).endpoint.answering_settings != details.answering_settings:
        raise InputError(
            "This judge has given verdicts, so its address, model and decoding are fixed. Add another judge."
        )


def start_judging(actor: Participant, judge: Judge, *, approval: JudgeApproval) -> None:
    """It grades whatever it has not graded yet, so this also resumes it, and takes in newer answers."""
    with acting(actor, why_not_evaluate) as procurement:
        sheet, connection = review_queues(actor).sheet, required_connection(judge)
        if sheet.has_finished(judge):
            raise InputError(f"{judge} has graded every answer that counts.")
        _check_has_stopped(judge)
        if not approval.discloses_test_set:
            message = f"Judging sends the test set, with its key, to {connection}. Confirm that you approve this."
            raise InputError(message, field="discloses_test_set")
        how = "Questions, answer key and passages sent to a judge"
        record_disclosure(actor, required_test_set(procurement), recipient=f"{connection} ({judge})", how=how)
        set_working(judge, is_working=True)
        record(actor, "judging.started", f"set the judge {judge} to work", endpoint=connection.digest)
        enqueue(JUDGE, queue=Queue.RUNS, subject=judge.id)


def _check_has_stopped(judge: Judge) -> None:
    """A second worker would ask, and pay for, the same verdicts."""
    judge.refresh_from_db(fields=["is_working"])
    job = latest_job(judge.id)
    if job and (job.state == JobState.RUNNING or (job.is_active and judge.is_working)):
        raise InputError(f"{judge} is still at work. If you have just paused it, try again in a moment.")


def pause_judging(actor: Participant, judge: Judge) -> None:
    with acting(actor, why_not_evaluate):
        judge.refresh_from_db()
        if not judge.is_working:
            raise InputError(f"{judge} is not at work.")
        set_working(judge, is_working=False, because="The chair paused it.")
        record(actor, "judging.paused", f"paused the judge {judge}")


def set_working(judge: Judge, *, is_working: bool, because: str = "") -> None:
    judge.is_working, judge.paused_because, judge.changed_at = is_working, because, timezone.now()
    judge.save(update_fields=["is_working", "paused_because", "changed_at"])
    refresh_results(judge.procurement)
