import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import apps.procurements.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Procurement",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("title", models.CharField(max_length=200)),
                ("buyer", models.CharField(max_length=200)),
                (
                    "phase",
                    models.CharField(
                        choices=[
                            ("planning", "Planning"),
                            ("open", "Open for submissions"),
                            ("evaluation", "Evaluation"),
                            ("decided", "Decided"),
                            ("cancelled", "Cancelled"),
                        ],
                        default=apps.procurements.models.Phase["PLANNING"],
                        max_length=20,
                    ),
                ),
                ("fictional", models.BooleanField(default=False)),
                ("opened_at", models.DateTimeField(null=True)),
                (
                    "opening_fingerprint",
                    models.CharField(blank=True, help_text="The audit chain's head on opening.", max_length=64),
                ),
                ("closes_at", models.DateTimeField(help_text="The deadline in the latest plan.", null=True)),
                ("reminded_at", models.DateTimeField(null=True)),
                (
                    "unsealed_at",
                    models.DateTimeField(help_text="Stays empty for good if it is cancelled while open.", null=True),
                ),
                ("decided_at", models.DateTimeField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("chair", "Chair"),
                            ("member", "Member"),
                            ("vendor", "Vendor"),
                            ("auditor", "Auditor"),
                        ],
                        max_length=20,
                    ),
                ),
                ("has_declared", models.BooleanField(default=False)),
                ("recused_at", models.DateTimeField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="participations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "procurement",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="participants",
                        to="procurements.procurement",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RecordedDeclaration",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("content", models.JSONField()),
                ("salt", models.CharField(max_length=64)),
                ("digest", models.CharField(max_length=64)),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="declarations",
                        to="procurements.participant",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PlanVersion",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("content", models.JSONField()),
                ("salt", models.CharField(max_length=64)),
                ("digest", models.CharField(max_length=64)),
                ("number", models.PositiveIntegerField()),
                (
                    "reason",
                    models.TextField(
                        blank=True, help_text="Given when the version amends a plan that was already fixed."
                    ),
                ),
                (
                    "procurement",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="plan_versions",
                        to="procurements.procurement",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("procurement", "number"), name="plan_versions_count_up")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(fields=("procurement", "user"), name="one_role_per_procurement"),
        ),
    ]
