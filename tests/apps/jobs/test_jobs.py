from datetime import timedelta

import pytest
from django.utils import timezone
from kombu.simple import SimpleQueue

from apps.audit.models import AuditEntry
from apps.evaluations.actions import score_again
from apps.evaluations.queries import evaluation
from apps.evaluations.tasks.scoring import evaluate
from apps.jobs.actions import MOST_ATTEMPTS, sweep
from apps.jobs.leases import Lease, LeaseLostError
from apps.jobs.models import Job, JobState
from apps.jobs.tasks import run_waiting_jobs
from evidencepack.celery import app
from tests.apps.clients import ApiClient, Browser, nothing_stored
from tests.support.procurements import Purchase, answer_rows

pytestmark = pytest.mark.django_db


@pytest.fixture
def purchase():
    """With one job waiting: to score Harbor's answers."""
    purchase = Purchase("rated")
    purchase.upload_answers(purchase.harbor_70b, answer_rows(87))
    return purchase


def deliver(job):
    app.tasks[job.task](str(job.id))


def let_time_run_out():
    Job.objects.update(due_at=timezone.now() - timedelta(seconds=1))


def messages():
    """Takes the job ids that are waiting in the real broker."""
    with app.connection_for_read() as broker, SimpleQueue(broker.channel(), "scoring", no_ack=True) as queue:
        return [queue.get_nowait().payload[0][0] for _ in range(queue.qsize())]


def times_scored():
    return AuditEntry.objects.filter(content__action="results.computed").count()


def test_a_duplicate_message_does_the_work_once(purchase):
    job = Job.objects.get()
    deliver(job)
    with nothing_stored():
        deliver(job)
    assert (times_scored(), Job.objects.get().state) == (1, JobState.DONE)


def test_a_duplicate_message_cannot_join_work_that_is_going_on(purchase):
    job = Job.objects.get()
    assert Lease.take(str(job.id))
    with nothing_stored():
        deliver(job)


def test_changes_made_before_a_job_starts_share_it(purchase):
    purchase.upload_answers(purchase.northlight_3, answer_rows(70))
    deliver(Job.objects.get())
    assert len(evaluation(purchase.chair).results.analysis.candidates) == 2


def test_a_change_made_during_a_job_is_scored_after_it(purchase, django_capture_on_commit_callbacks):
    lease = Lease.take(str(Job.objects.get().id))
    evaluate(lease)
    purchase.upload_answers(purchase.northlight_3, answer_rows(70))
    follower = Job.objects.get(state=JobState.WAITING)
    assert Lease.take(str(follower.id)) is None
    messages()

    with django_capture_on_commit_callbacks(execute=True):
        lease.release()

    assert messages() == [str(follower.id)]
    assert evaluation(purchase.chair).results is None
    deliver(follower)
    assert len(evaluation(purchase.chair).results.analysis.candidates) == 2


def test_the_sweep_sends_a_lost_message_again(purchase, django_capture_on_commit_callbacks):
    messages()
    let_time_run_out()
    with django_capture_on_commit_callbacks(execute=True):
        sweep()
        sweep()
    assert messages() == [str(Job.objects.get().id)]


def test_the_sweep_leaves_a_live_lease_alone(purchase):
    Lease.take(str(Job.objects.get().id))
    with nothing_stored():
        sweep()


def test_a_lapsed_lease_is_taken_over_and_its_old_holder_can_write_nothing(purchase):
    job = Job.objects.get()
    old = Lease.take(str(job.id))
    let_time_run_out()
    sweep()
    new = Lease.take(str(job.id))

    for write in (lambda: evaluate(old), old.renew, old.release, lambda: old.release("It failed.")):
        with nothing_stored(), pytest.raises(LeaseLostError):
            write()

    evaluate(new)
    new.release()
    assert evaluation(purchase.chair).results.analysis.candidates[0].right == 87
    assert times_scored() == 1


def test_a_worker_that_died_after_its_last_write_leaves_nothing_to_do_twice(purchase):
    evaluate(Lease.take(str(Job.objects.get().id)))
    let_time_run_out()
    sweep()
    run_waiting_jobs()
    assert (times_scored(), Job.objects.get().state) == (1, JobState.DONE)


def test_repeated_deaths_end_in_a_clear_failure_from_which_the_chair_can_start_again(purchase):
    for _ in range(MOST_ATTEMPTS):
        assert Lease.take(str(Job.objects.get().id))
        let_time_run_out()
        sweep()

    scoring = ApiClient(purchase.chair).get("results/").json()["scoring"]
    assert scoring["state"] == "failed"
    assert scoring["error"].startswith(f"The worker stopped {MOST_ATTEMPTS} times")
    assert scoring["error"] in Browser(purchase.chair).open("results").text

    score_again(purchase.chair)
    run_waiting_jobs()
    assert evaluation(purchase.chair).results.analysis.candidates[0].right == 87
