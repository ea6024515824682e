from typing import Self

from apps.jobs.models import Job, JobState
from evidencepack.core.documents import Document


class Progress(Document):
    state: JobState
    done: int
    total: int
    error: str

    @classmethod
    def of(cls, job: Job | None) -> Self | None:
        return cls(state=JobState(job.state), done=job.done, total=job.total, error=job.error) if job else None
