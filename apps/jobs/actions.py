"""Queueing work, and waking workers for it again when a message or a worker was lost."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from apps.jobs.models import Job, JobState, Queue
from evidencepack.celery import app

WAKE_AGAIN_AFTER = timedelta(seconds=30)
MOST_ATTEMPTS = 5


def enqueue(task: str, *, queue: Queue, subject: UUID, after: timedelta | None = None) -> Job:
    """Call this inside an action's transaction. A job that is still waiting will see the new work too."""
    job = Job.objects.filter(task=task, subject=subject, state=JobState.WAITING).first()
    if after:
        # No message is sent: the sweep wakes a worker when the job falls due.
        return job or Job.objects.create(task=task, queue=queue, subject=subject, due_at=timezone.now() + after)
    job = job or Job(task=task, queue=queue, subject=subject)
    wake(job)
    return job


def wake(job: Job) -> None:
    job.state, job.holder, job.due_at = JobState.WAITING, None, timezone.now() + WAKE_AGAIN_AFTER
    job.save()
    # If the broker is down the change still stands, and the sweep sends the message again.
    transaction.on_commit(lambda: app.send_task(job.task, [str(job.id)], queue=str(job.queue)), robust=True)


def sweep() -> None:
    overdue = Job.objects.filter(state__in=[JobState.WAITING, JobState.RUNNING], due_at__lt=timezone.now())
    if not overdue.exists():
        return
    with transaction.atomic():
        for job in overdue.select_for_update():
            if job.attempts < MOST_ATTEMPTS:
                wake(job)
            else:
                job.state, job.holder = JobState.FAILED, None
                job.error = f"The worker stopped {job.attempts} times during this job. It may be short of memory."
                job.save()
