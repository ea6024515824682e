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
        ("vendors", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="DraftPdf",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("content", models.JSONField()),
                (
                    "file",
                    models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to="files.storedfile"),
                ),
                (
                    "reader",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="draft_pdf",
                        to="procurements.participant",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="IssuedPack",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("number", models.PositiveIntegerField()),
                ("content", models.JSONField()),
                ("options", models.JSONField(default=dict)),
                (
                    "file",
                    models.ForeignKey(
                        help_text="The audit edition.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="files.storedfile",
                    ),
                ),
                (
                    "logo",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="files.storedfile"
                    ),
                ),
                (
                    "procurement",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="packs", to="procurements.procurement"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="EditionFile",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "edition",
                    models.CharField(
                        choices=[
                            ("audit", "Audit edition"),
                            ("public", "Public edition"),
                            ("debrief", "Debrief"),
                            ("addendum", "Addendum"),
                        ],
                        max_length=20,
                    ),
                ),
                ("file", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="files.storedfile")),
                (
                    "vendor",
                    models.ForeignKey(
                        help_text="Whose debrief it is.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="vendors.vendor",
                    ),
                ),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="editions", to="packs.issuedpack"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="OpenedCorrection",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("reason", models.TextField()),
                (
                    "supersedes",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="correction", to="packs.issuedpack"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PassageRevision",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("content", models.JSONField()),
                ("salt", models.CharField(max_length=64)),
                ("digest", models.CharField(max_length=64)),
                (
                    "section",
                    models.CharField(
                        choices=[
                            ("verdict", "Verdict"),
                            ("workload", "Workload and plan"),
                            ("candidates", "Candidates"),
                            ("accuracy", "Task-specific accuracy"),
                            ("failures", "Failure-mode analysis"),
                            ("cost", "Cost, latency and constraints"),
                            ("stability", "Stability of the decision"),
                            ("fit", "Benchmark-to-workload fit"),
                            ("corroboration", "Capability corroboration"),
                            ("limits", "Limits and monitoring"),
                            ("process", "Process record"),
                        ],
                        max_length=20,
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "author",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="procurements.participant"),
                ),
                (
                    "procurement",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="passages",
                        to="procurements.procurement",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RecordedDecision",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("content", models.JSONField()),
                ("salt", models.CharField(max_length=64)),
                ("digest", models.CharField(max_length=64)),
                (
                    "decided_by",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="procurements.participant"),
                ),
                (
                    "procurement",
                    models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, to="procurements.procurement"),
                ),
                (
                    "results",
                    models.ForeignKey(
                        help_text="What the committee had before it.",
                        on_delete=django.db.models.deletion.PROTECT,
                        to="evaluations.results",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="issuedpack",
            constraint=models.UniqueConstraint(fields=("procurement", "number"), name="packs_count_up"),
        ),
        migrations.AddConstraint(
            model_name="passagerevision",
            constraint=models.UniqueConstraint(fields=("procurement", "section", "number"), name="passages_count_up"),
        ),
    ]
