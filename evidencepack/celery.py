"""The Celery application. A message only wakes a worker: the job's row in the database is the truth."""

import os
import warnings

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "evidencepack.settings")
# Its advice, to pass --uid, does not apply to workers that `serve` starts.
warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")

START_DUE_CHECKS = "monitoring.start_due_checks"

app = Celery("evidencepack")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Beat only says when to look. What is due is in the database, so a missed or doubled message does no harm.
app.conf.beat_schedule = {
    START_DUE_CHECKS: {"task": START_DUE_CHECKS, "schedule": 5, "options": {"queue": "runs"}},
    "remind": {"task": "workflow.remind", "schedule": 60, "options": {"queue": "scoring"}},
}
