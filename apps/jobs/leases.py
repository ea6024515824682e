"""A worker's hold on a job. It lapses unless renewed, and then another worker takes over."""

import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Self

from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from apps.jobs.actions import wake
from apps.jobs.models import Job, JobState

LEASE = timedelta(seconds=12)
HEARTBEAT = timedelta(seconds=2)


class LeaseLostError(Exception):
    """Another worker has the job now, so this one must write nothing more."""


@dataclass(frozen=True)
class Lease:
    job: Job
    holder: uuid.UUID

    @classmethod
    def take(cls, job_id: str) -> Self | None:
        """None when the message is a duplicate, or the same work is already going on."""
        with transaction.atomic():
            job = Job.objects.select_for_update().filter(id=job_id, state=JobState.WAITING).first()
            if not job or Job.objects.filter(task=job.task, subject=job.subject, state=JobState.RUNNING).exists():
                return None
            holder, now = uuid.uuid4(), timezone.now()
            job.state, job.holder, job.started_at, job.due_at = JobState.RUNNING, holder, now, now + LEASE
            job.attempts += 1
            job.save()
        return cls(job, holder)

    def renew(self, **changes: Any) -> None:
        """Inside a transaction, this also proves that its writes come from the job's only worker."""
        held = Job.objects.filter(id=self.job.id, holder=self.holder)
        if not held.update(due_at=timezone.now() + LEASE, **changes):
            raise LeaseLostError

    def report(self, *, done: int, total: int) -> None:
        self.renew(done=done, total=total)

    def resume(self, *, done: int, total: int) -> None:
        """For work that keeps what it has done. Time left is then judged from this start alone."""
        self.renew(
            done=done, done_at_start=done, total=total, **({"attempts": 1} if done > self.job.done_at_start else {})
        )

    @transaction.atomic
    def release(self, error: str = "") -> None:
        self.renew(state=JobState.FAILED if error else JobState.DONE, error=error, holder=None)
        for follower in Job.objects.filter(task=self.job.task, subject=self.job.subject, state=JobState.WAITING):
            wake(follower)

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        finished = threading.Event()
        heartbeat = threading.Thread(target=self._beat, args=[finished], daemon=True)
        heartbeat.start()
        try:
            yield
        finally:
            finished.set()

    def _beat(self, finished: threading.Event) -> None:
        while not finished.wait(HEARTBEAT.total_seconds()):
            with suppress(LeaseLostError, DatabaseError):
                self.renew()
        connection.close()
