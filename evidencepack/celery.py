"""The Celery application. A message only wakes a worker: the job's row in the database is the truth."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "evidencepack.settings")

app = Celery("evidencepack")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
