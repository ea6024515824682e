from uuid import UUID

from apps.jobs.models import Job


def latest_job(subject: UUID) -> Job | None:
    return Job.objects.filter(subject=subject).order_by("created_at").last()
