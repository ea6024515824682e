import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("evaluations", "0001_initial"),
        ("files", "0001_initial"),
        ("procurements", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Check",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("content", models.JSONField()),
                ("salt", models.CharField(max_length=64)),
                ("digest", models.CharField(max_length=64)),
                ("number", models.PositiveIntegerField()),
                ("is_scheduled", models.BooleanField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("complete", "Complete"),
                            ("under_way", "Under way"),
                            ("unfinished", "Unfinished"),
                            ("cancelled", "Cancelled"),
                            ("failed", "Failed"),
                        ],
                        max_length=20,
                    ),
                ),
                ("paused_because", models.TextField(blank=True)),
                ("completed_at", models.DateTimeField(null=True)),
                ("found", models.JSONField(null=True)),
                ("has_open_alert", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="AnswerBatch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("answers", models.TextField(help_text="A JSON list.")),
                (
                    "asked_in",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="batches", to="monitoring.check"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Watch",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "schedule",
                    models.CharField(
                        choices=[
                            ("off", "Only when the chair asks"),
                            ("weekly", "Every week"),
                            ("monthly", "Every month (30 days)"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(db_index=True, help_text="Empty while the schedule is off.", null=True),
                ),
                ("award_run", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="evaluations.run")),
                (
                    "procurement",
                    models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, to="procurements.procurement"),
                ),
                (
                    "test_set",
                    models.ForeignKey(
                        help_text="The version that the award was scored on.",
                        on_delete=django.db.models.deletion.PROTECT,
                        to="evaluations.testset",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="check",
            name="watch",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="checks", to="monitoring.watch"
            ),
        ),
        migrations.CreateModel(
            name="IssuedAddendum",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("content", models.JSONField()),
                ("salt", models.CharField(max_length=64)),
                ("digest", models.CharField(max_length=64)),
                ("number", models.PositiveIntegerField()),
                (
                    "file",
                    models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to="files.storedfile"),
                ),
                (
                    "watch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="addenda", to="monitoring.watch"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("watch", "number"), name="addenda_count_up")],
            },
        ),
        migrations.AddConstraint(
            model_name="check",
            constraint=models.UniqueConstraint(fields=("watch", "number"), name="checks_count_up"),
        ),
    ]
