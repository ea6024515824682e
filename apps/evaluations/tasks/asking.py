"""Asking an endpoint the questions that a run has no answer to yet."""

from django.conf import settings
from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from apps.evaluations.connections import required_connection
from apps.evaluations.live_runs import ASK, check_same_system
from apps.evaluations.models import Run
from apps.evaluations.rows import load_answers, load_items, save_answers
from apps.evaluations.vault import decrypt
from apps.jobs.leases import Lease
from apps.jobs.tasks import job_task
from apps.procurements.journal import locked, record_work
from apps.procurements.models import Phase
from apps.procurements.refresh import refresh_results
from evidencepack.core.digests import rows_digest
from evidencepack.core.errors import InputError
from evidencepack.core.items import Answer
from evidencepack.core.pack.local import RunState
from evidencepack.core.wording import count
from evidencepack.runner.runs import Ending, Status, run_questions


@job_task(ASK)
def ask(lease: Lease) -> None:
    run = Run.objects.select_related("candidate__procurement", "test_set").get(id=lease.job.subject)
    if not _is_wanted(run):
        return
    try:
        ending = _ask_the_rest(run, lease)
    except InputError as error:
        ending = Ending(Status.PAUSED, str(error))
    if ending.status is Status.FINISHED:
        _complete(run, lease)
    elif ending.status is Status.PAUSED:
        _pause(run, lease, ending.reason)


def _is_wanted(run: Run) -> bool:
    return Run.objects.filter(
        id=run.id, state=RunState.UNDER_WAY, candidate__procurement__phase=Phase.EVALUATION
    ).exists()


def _ask_the_rest(run: Run, lease: Lease) -> Ending:
    connection, terms = required_connection(run.candidate), run.live
    check_same_system(run, connection)
    assert terms, "check_same_system checks this"
    items, asked = load_items(run.test_set.items.all()), set(run.answers.values_list("item_id", "repeat", "variant"))
    done, total = len(asked), len(items) * terms.repeats * len(terms.prompting.templates)
    lease.resume(done=done, total=total)

    def save(answers: list[Answer]) -> bool:
        nonlocal done
        if answers:
            done += len(answers)
            with transaction.atomic():
                lease.report(done=done, total=total)
                save_answers(run, answers)
        return _is_wanted(run)

    return run_questions(
        connection.endpoint,
        decrypt(connection.encrypted_key),
        terms.questions(items, run.test_set.terms.scoring, asked),
        system=terms.prompting.system,
        allowed_networks=settings.ENDPOINT_NETWORKS,
        save=save,
        spent=run.answers.aggregate(spent=Sum("cost"))["spent"] or 0.0,
    )


def _complete(run: Run, lease: Lease) -> None:
    answers, procurement = load_answers(run.answers.all()), run.candidate.procurement
    digest = rows_digest(answers, run.salt)
    with locked(procurement):
        lease.renew()
        if _is_wanted(run):
            run.state, run.completed_at, run.answers_digest = RunState.COMPLETE, timezone.now(), digest
            run.save(update_fields=["state", "completed_at", "answers_digest"])
            summary = f"completed a run of {run.candidate}, with {count(len(answers), 'answer')}"
            record_work(procurement, "run.completed", summary, run=run.digest, answers=digest)
            refresh_results(procurement)


def _pause(run: Run, lease: Lease, reason: str) -> None:
    procurement = run.candidate.procurement
    with locked(procurement):
        lease.renew()
        if _is_wanted(run):
            run.state, run.paused_because = RunState.UNFINISHED, reason
            run.save(update_fields=["state", "paused_because"])
            # The reason may quote the endpoint, whose words do not belong in the chain.
            record_work(procurement, "run.paused", f"paused a run of {run.candidate}", run=run.digest)
