"""Asking an endpoint the questions that a run has no answer to yet."""

from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from apps.evaluations.connections import required_connection
from apps.evaluations.documents import LiveTerms
from apps.evaluations.live_runs import ASK, check_same_system
from apps.evaluations.models import Run, TestSet
from apps.evaluations.rows import load_answers, load_items, save_answers
from apps.evaluations.vault import decrypt
from apps.jobs.leases import Lease
from apps.jobs.tasks import job_task
from apps.procurements.journal import locked, record_work
from apps.procurements.models import Phase
from apps.procurements.refresh import refresh_results
from apps.vendors.models import Candidate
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
    assert run.live, "Uploaded answers are never under way"
    ending = ask_the_rest(
        lease,
        run.candidate,
        run.live,
        run.test_set,
        asked=set(run.answers.values_list("item_id", "repeat", "variant")),
        spent=run.answers.aggregate(spent=Sum("cost"))["spent"] or 0.0,
        keep=partial(save_answers, run),
        is_wanted=partial(_is_wanted, run),
    )
    if ending.status is Status.FINISHED:
        _complete(run, lease)
    elif ending.status is Status.PAUSED:
        _pause(run, lease, ending.reason)


def _is_wanted(run: Run) -> bool:
    return Run.objects.filter(
        id=run.id, state=RunState.UNDER_WAY, candidate__procurement__phase=Phase.EVALUATION
    ).exists()


def ask_the_rest(
    lease: Lease,
    candidate: Candidate,
    terms: LiveTerms,
    test_set: TestSet,
    *,
    asked: set[tuple[str, int, str]],
    spent: float,
    keep: Callable[[list[Answer]], None],
    is_wanted: Callable[[], bool],
) -> Ending:
    """`keep` runs in a transaction that holds the lease. A fault in the endpoint's set-up ends in a pause."""
    items = load_items(test_set.items.all())
    done, total = len(asked), len(items) * terms.repeats * len(terms.prompting.templates)
    lease.resume(done=done, total=total)

    def save(answers: list[Answer]) -> bool:
        nonlocal done
        if answers:
            done += len(answers)
            with transaction.atomic():
                lease.report(done=done, total=total)
                keep(answers)
        return is_wanted()

    try:
        connection = required_connection(candidate)
        check_same_system(terms, connection)
        return run_questions(
            connection.endpoint,
            decrypt(connection.encrypted_key),
            terms.questions(items, test_set.terms.scoring, asked),
            system=terms.prompting.system,
            allowed_networks=settings.ENDPOINT_NETWORKS,
            save=save,
            spent=spent,
        )
    except InputError as error:
        return Ending(Status.PAUSED, str(error))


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
