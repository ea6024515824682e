"""The Celery application. A message only wakes a worker: the job's row in the database is the truth."""

import os
import warnings

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "evidencepack.settings")
# Its advice, to pass --uid, does not apply to workers that `serve` starts.
warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")

app = Celery("evidencepack")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
