"""A check from start to end: it falls due, the winner is asked, and the answers are compared with the award's."""

from datetime import datetime, timedelta
from functools import partial

from django.utils import timezone

from apps.evaluations.rows import load_answers, load_items
from apps.evaluations.tasks.asking import ask_the_rest
from apps.jobs.actions import enqueue
from apps.jobs.leases import Lease
from apps.jobs.models import Queue
from apps.jobs.tasks import job_task
from apps.monitoring.actions import ASK, COMPARE, start_check_if_due
from apps.monitoring.award import award_answers, award_of
from apps.monitoring.batches import answers_in, save_batch
from apps.monitoring.models import Check, Watch
from apps.procurements.journal import locked, record_work
from apps.procurements.mail import notify, people_in
from apps.procurements.models import Role
from evidencepack.celery import START_DUE_CHECKS, app
from evidencepack.core.analysis.evidence import Evidence
from evidencepack.core.digests import digest, rows_digest
from evidencepack.core.items import Answer
from evidencepack.core.monitoring.findings import POOLED_CHECKS, CheckFinding
from evidencepack.core.pack.local import RunState
from evidencepack.runner.runs import Status

_YEAR = timedelta(days=365)


@app.task(name=START_DUE_CHECKS)
def start_due_checks() -> None:
    now = timezone.now()
    for watch in Watch.objects.filter(due_at__lte=now):
        start_check_if_due(watch, now)


@job_task(ASK)
def ask(lease: Lease) -> None:
    check = Check.objects.get(id=lease.job.subject)
    if not _is_wanted(check):
        return
    watch, given = check.watch, answers_in(check)
    ending = ask_the_rest(
        lease,
        watch.award_run.candidate,
        check.terms,
        watch.test_set,
        asked={(answer.item_id, answer.repeat, answer.variant) for answer in given},
        spent=sum(answer.cost or 0 for answer in given),
        keep=partial(save_batch, check),
        is_wanted=partial(_is_wanted, check),
    )
    with locked(watch.procurement):
        lease.renew()
        if ending.status is Status.FINISHED:
            enqueue(COMPARE, queue=Queue.SCORING, subject=check.id)
        elif ending.status is Status.PAUSED and _is_wanted(check):
            check.state, check.paused_because = RunState.UNFINISHED, ending.reason
            check.save(update_fields=["state", "paused_because"])
            record_work(watch.procurement, "check.paused", f"paused check {check.number}", check=check.digest)
            if check.is_scheduled:
                body = "The endpoint did not answer every question. That is no sign of a drop. The page says why."
                _tell_the_chair(check, f"check {check.number} of the winner did not finish", body)


@job_task(COMPARE)
def compare_with_award(lease: Lease) -> None:
    check = Check.objects.get(id=lease.job.subject)
    if not _is_wanted(check):
        return
    procurement, answers, now = check.watch.procurement, answers_in(check), timezone.now()
    finding = _finding(check, answers, now)
    digests = {"answers": rows_digest(answers, check.salt), "finding": digest(finding.as_json(), check.salt)}
    with locked(procurement):
        lease.renew()
        if not _is_wanted(check):
            return
        check.state, check.completed_at = RunState.COMPLETE, now
        check.found, check.has_open_alert = finding.as_json(), bool(finding.alerts)
        check.save(update_fields=["state", "completed_at", "found", "has_open_alert"])
        summary = f"completed check {check.number}, which raised {'an' if finding.alerts else 'no'} alert"
        record_work(procurement, "check.completed", summary, check=check.digest, **digests)
        if finding.alerts:
            body = f"{check} of {check.watch.award_run.candidate} found {finding.kinds_of_alert}."
            _tell_the_chair(check, "the winner has changed since the award", body)


def _finding(check: Check, answers: list[Answer], now: datetime) -> CheckFinding:
    # Only the scoring worker needs SciPy.
    from evidencepack.core.monitoring.alarm import allowance
    from evidencepack.core.monitoring.compare import compare

    watch, terms = check.watch, check.watch.test_set.terms
    award, awarded = award_of(watch.procurement), load_answers(award_answers(watch))
    earlier = watch.checks.filter(state=RunState.COMPLETE).order_by("number")
    pooled = list(earlier.reverse()[: POOLED_CHECKS - 1])[::-1]
    # A name in an uploaded file is a label that someone typed, and not what an endpoint says of itself.
    names = sorted({answer.model for answer in awarded if answer.model}) if watch.award_run.live else []
    first_names = (each.finding.models for each in earlier if each.finding and each.finding.models)
    items = load_items(watch.test_set.items.all())
    return compare(
        Evidence(items, terms.scoring, [], terms.slice_columns, terms.cluster_column, rules=award.plan),
        award.scope(terms.scoring),
        award=awarded,
        checks=[*map(answers_in, pooled), answers],
        expected_models=names or next(first_names, []),
        allowed=allowance(earlier.filter(completed_at__gte=now - _YEAR).count() + 1, len(award.analysis.candidates)),
    )


def _is_wanted(check: Check) -> bool:
    return Check.objects.filter(id=check.id, state=RunState.UNDER_WAY).exists()


def _tell_the_chair(check: Check, subject: str, body: str) -> None:
    notify(people_in(check.watch.procurement, Role.CHAIR), subject, body, page="monitoring")
