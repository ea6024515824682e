"""Setting up the watch, and starting and steering its checks."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from django.utils import timezone

from apps.audit.models import committed
from apps.evaluations.basis import current_basis
from apps.evaluations.connections import required_connection, store_connection
from apps.evaluations.live_runs import check_same_system
from apps.evaluations.models import MAIN
from apps.jobs.actions import enqueue
from apps.jobs.models import Queue
from apps.monitoring.award import terms_like_the_awards, winner_key
from apps.monitoring.documents import CheckOrder, Schedule, WatchDetails
from apps.monitoring.models import Check, Watch
from apps.monitoring.permissions import why_not_check, why_not_watch
from apps.monitoring.queries import latest_check
from apps.procurements.journal import acting, locked, record, record_work
from apps.procurements.models import Participant, Procurement
from evidencepack.core.errors import InputError
from evidencepack.core.pack.local import RunState

ASK = "monitoring.ask"
COMPARE = "monitoring.compare"


def save_watch(actor: Participant, *, details: WatchDetails) -> Watch:
    with acting(actor, why_not_watch) as procurement:
        earlier = Watch.objects.filter(procurement=procurement).first()
        watch = earlier or _new_watch(procurement)
        winner = watch.award_run.candidate
        is_approved = earlier and required_connection(winner).endpoint.url == details.url
        if not (is_approved or details.discloses_test_set):
            message = f"Every check sends the test set's questions to {details.host}. Confirm that you approve this."
            raise InputError(message, field="discloses_test_set")
        if earlier and _is_checking(earlier):
            raise InputError("A check is using this endpoint. Pause it first.")
        connection = store_connection(actor, winner, details)
        if details.schedule != watch.schedule:
            watch.schedule, watch.due_at = details.schedule, timezone.now() if details.schedule.interval else None
        watch.save()
        summary = f"approved sending the questions to {connection} to check {winner}: {details.schedule.label.lower()}"
        record(actor, "watch.saved", summary, endpoint=connection.digest)
        return watch


def _new_watch(procurement: Procurement) -> Watch:
    basis, key = current_basis(procurement), winner_key(procurement)
    assert basis, "The winner has been evaluated"
    run = next(run for run in basis.runs_on(MAIN) if str(run.candidate_id) == key)
    return Watch(procurement=procurement, award_run=run, test_set=basis.test_sets[MAIN], schedule=Schedule.OFF)


def steer_checks(actor: Participant, *, order: CheckOrder) -> None:
    """Start a new check, or pause or resume the latest one."""
    with acting(actor, why_not_check) as procurement:
        watch = Watch.objects.get(procurement=procurement)
        if order is CheckOrder.START:
            if _is_checking(watch):
                raise InputError("A check is already under way.")
            _start(watch, partial(record, actor), is_scheduled=False)
            return
        latest, is_pause = latest_check(watch), order is CheckOrder.PAUSE
        needed, deed = (RunState.UNDER_WAY, "paused") if is_pause else (RunState.UNFINISHED, "resumed")
        if not latest or latest.state is not needed:
            raise InputError(f"Only the latest check can be {deed}, and only while it is {needed.label.lower()}.")
        check = latest.check
        if is_pause:
            check.state, check.paused_because = RunState.UNFINISHED, "The chair paused it."
        else:
            check_same_system(check.terms, required_connection(watch.award_run.candidate))
            check.state, check.paused_because = RunState.UNDER_WAY, ""
            enqueue(ASK, queue=Queue.RUNS, subject=check.id)
        check.save(update_fields=["state", "paused_because"])
        record(actor, f"check.{deed}", f"{deed} check {check.number}", check=check.digest)


def start_check_if_due(watch: Watch, now: datetime) -> None:
    """Checks that fell due while the server was off, or while another ran, are made up by one."""
    with locked(watch.procurement):
        watch = Watch.objects.get(id=watch.id)
        interval = Schedule(watch.schedule).interval
        if not (interval and watch.due_at and watch.due_at <= now):
            return
        watch.due_at += interval * ((now - watch.due_at) // interval + 1)
        watch.save(update_fields=["due_at"])
        if not _is_checking(watch):
            _start(watch, partial(record_work, watch.procurement), is_scheduled=True)


def _is_checking(watch: Watch) -> bool:
    latest = latest_check(watch)
    return latest is not None and latest.state is RunState.UNDER_WAY


def _start(watch: Watch, put_on_record: Callable[..., object], *, is_scheduled: bool) -> None:
    winner = watch.award_run.candidate
    connection = required_connection(winner)
    check = Check.objects.create(
        watch=watch,
        number=watch.checks.count() + 1,
        is_scheduled=is_scheduled,
        state=RunState.UNDER_WAY,
        **committed(terms_like_the_awards(watch, connection.endpoint)),
    )
    summary = f"started check {check.number} of {winner}, which sends the test set's questions to {connection}"
    put_on_record("check.started", summary, check=check.digest)
    enqueue(ASK, queue=Queue.RUNS, subject=check.id)


def close_alerts(actor: Participant) -> None:
    """The checks keep their findings. They only stop waiting for the chair."""
    with acting(actor, why_not_check) as procurement:
        if Check.objects.filter(watch__procurement=procurement, has_open_alert=True).update(has_open_alert=False):
            record(actor, "alerts.closed", "took note of the monitoring alerts")
