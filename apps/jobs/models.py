from datetime import timedelta

from django.db import models
from django.utils import timezone

from apps.audit.models import Record
from evidencepack.core.documents import Choice


class Queue(Choice):
    """Each has its own worker, so that a long run never holds up scores or a pack."""

    RUNS = "runs"
    SCORING = "scoring"
    PACKS = "packs"


class JobState(Choice):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Job(Record):
    task = models.CharField(max_length=100)
    queue = models.CharField(max_length=20, choices=Queue.choices())
    subject = models.UUIDField(db_index=True)
    state = models.CharField(max_length=20, choices=JobState.choices(), default=JobState.WAITING, db_index=True)
    holder = models.UUIDField(null=True, help_text="The lease of the worker that is doing the job.")
    due_at = models.DateTimeField(help_text="When to wake a worker again, unless one has been heard from.")
    attempts = models.PositiveIntegerField(default=0, help_text="Starts since the job last made progress.")
    started_at = models.DateTimeField(null=True)
    done = models.PositiveIntegerField(default=0)
    done_at_start = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.task} ({self.state})"

    @property
    def is_active(self) -> bool:
        return self.state in (JobState.WAITING, JobState.RUNNING)

    @property
    def time_left(self) -> timedelta | None:
        if self.state != JobState.RUNNING or not self.started_at or self.done <= self.done_at_start:
            return None
        return (timezone.now() - self.started_at) * (self.total - self.done) / (self.done - self.done_at_start)
