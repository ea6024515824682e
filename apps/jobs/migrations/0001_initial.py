import uuid

import django.utils.timezone
from django.db import migrations, models

import apps.jobs.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("task", models.CharField(max_length=100)),
                (
                    "queue",
                    models.CharField(
                        choices=[("runs", "Runs"), ("scoring", "Scoring"), ("packs", "Packs")], max_length=20
                    ),
                ),
                ("subject", models.UUIDField(db_index=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        db_index=True,
                        default=apps.jobs.models.JobState["WAITING"],
                        max_length=20,
                    ),
                ),
                ("holder", models.UUIDField(help_text="The lease of the worker that is doing the job.", null=True)),
                (
                    "due_at",
                    models.DateTimeField(help_text="When to wake a worker again, unless one has been heard from."),
                ),
                (
                    "attempts",
                    models.PositiveIntegerField(default=0, help_text="Starts since the job last made progress."),
                ),
                ("started_at", models.DateTimeField(null=True)),
                ("done", models.PositiveIntegerField(default=0)),
                ("done_at_start", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
