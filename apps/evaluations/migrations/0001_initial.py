import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("files", "0001_initial"),
        ("procurements", "0001_initial"),
        ("vendors", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Judge",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("name", models.CharField(max_length=80)),
                ("is_working", models.BooleanField(default=False)),
                ("paused_because", models.TextField(blank=True)),
                ("changed_at", models.DateTimeField(help_text="When it was last changed, started or stopped.")),
                (
                    "procurement",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="judges",
                        to="procurements.procurement",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Connection",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("content", models.JSONField()),
                ("salt", models.CharField(max_length=64)),
                ("digest", models.CharField(max_length=64)),
                ("encrypted_key", models.TextField(blank=True)),
                (
                    "candidate",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="connections",
                        to="vendors.candidate",
                    ),
                ),
                (
                    "judge",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="connections",
                        to="evaluations.judge",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("content", models.JSONField()),
                ("salt", models.CharField(max_length=64)),
                ("digest", models.CharField(max_length=64)),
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
                ("completed_at", models.DateTimeField(null=True)),
                ("answers_digest", models.CharField(blank=True, max_length=64)),
                ("warnings", models.JSONField(default=list)),
                ("set_aside_because", models.TextField(blank=True)),
                ("paused_because", models.TextField(blank=True)),
                (
                    "candidate",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="runs", to="vendors.candidate"
                    ),
                ),
                (
                    "file",
                    models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to="files.storedfile"),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Tag",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("content", models.JSONField()),
                ("salt", models.CharField(max_length=64)),
                ("digest", models.CharField(max_length=64)),
                ("item_id", models.TextField()),
                (
                    "author",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="procurements.participant"),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="tags", to="evaluations.run"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="TestSet",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("content", models.JSONField()),
                ("salt", models.CharField(max_length=64)),
                ("digest", models.CharField(max_length=64)),
                ("name", models.TextField(blank=True)),
                ("version", models.PositiveIntegerField()),
                (
                    "series",
                    models.PositiveIntegerField(
                        help_text="Versions in one series ask nothing new, so they share their runs."
                    ),
                ),
                (
                    "is_retired",
                    models.BooleanField(default=False, help_text="A probe that a new main set no longer suits."),
                ),
                ("item_count", models.PositiveIntegerField()),
                (
                    "question_salt",
                    models.CharField(help_text="Leaves the server only with the questions.", max_length=64),
                ),
                (
                    "slice_sizes",
                    models.JSONField(help_text="For each slice column, its values with their numbers of items."),
                ),
                ("warnings", models.JSONField(default=list)),
                (
                    "file",
                    models.ForeignKey(
                        help_text="Empty for a probe.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="files.storedfile",
                    ),
                ),
                (
                    "procurement",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="test_sets",
                        to="procurements.procurement",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="run",
            name="test_set",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="runs", to="evaluations.testset"
            ),
        ),
        migrations.CreateModel(
            name="Marking",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="markings", to="evaluations.run"
                    ),
                ),
                ("test_set", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="evaluations.testset")),
            ],
        ),
        migrations.CreateModel(
            name="ItemRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("item_id", models.TextField()),
                ("input", models.TextField()),
                ("targets", models.JSONField()),
                ("choices", models.JSONField()),
                ("context", models.TextField()),
                ("source", models.TextField()),
                ("slices", models.JSONField()),
                ("fingerprint", models.CharField(help_text="Of all that a judge or reviewer is shown.", max_length=32)),
                (
                    "test_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="items", to="evaluations.testset"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Disclosure",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("recipient", models.TextField()),
                ("how", models.TextField()),
                (
                    "test_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="disclosures",
                        to="evaluations.testset",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "is_in_a_batch",
                    models.BooleanField(default=False, help_text="Answers whose candidate is yet to be entered."),
                ),
                ("test_set", models.TextField(blank=True, help_text="The name of the set that it holds or answers.")),
                (
                    "candidate",
                    models.ForeignKey(
                        help_text="Empty for a test set.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="vendors.candidate",
                    ),
                ),
                ("file", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="files.storedfile")),
                (
                    "sender",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="uploads",
                        to="procurements.participant",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="VerdictRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("item_id", models.TextField()),
                ("rubric_key", models.CharField(max_length=16)),
                ("item_fingerprint", models.CharField(max_length=32)),
                ("value", models.FloatField(help_text="Empty when the judge gave no usable verdict.", null=True)),
                ("reason", models.TextField()),
                ("cost", models.FloatField(null=True)),
                (
                    "judge",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="verdicts", to="evaluations.judge"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="verdicts", to="evaluations.run"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Results",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("content", models.JSONField()),
                ("salt", models.CharField(max_length=64)),
                ("digest", models.CharField(max_length=64)),
                ("basis", models.CharField(max_length=64)),
                (
                    "procurement",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to="procurements.procurement",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("procurement", "basis"), name="one_analysis_per_basis")
                ],
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("content", models.JSONField()),
                ("salt", models.CharField(max_length=64)),
                ("digest", models.CharField(max_length=64)),
                ("item_id", models.TextField()),
                ("rubric_key", models.CharField(max_length=16)),
                ("item_fingerprint", models.CharField(max_length=32)),
                ("is_settlement", models.BooleanField()),
                (
                    "reviewer",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="procurements.participant"),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="reviews", to="evaluations.run"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_settlement", False)),
                        fields=("run", "rubric_key", "item_fingerprint", "reviewer"),
                        name="one_label_each",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="AnswerRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("item_id", models.TextField()),
                ("output", models.TextField()),
                ("repeat", models.IntegerField()),
                ("variant", models.TextField()),
                ("error", models.TextField()),
                ("cut_off", models.BooleanField()),
                ("confidence", models.FloatField(null=True)),
                ("latency_ms", models.FloatField(null=True)),
                ("input_tokens", models.BigIntegerField(null=True)),
                ("output_tokens", models.BigIntegerField(null=True)),
                ("cost", models.FloatField(null=True)),
                ("finish_reason", models.TextField()),
                ("model", models.TextField()),
                ("settings", models.JSONField(null=True)),
                ("judge", models.FloatField(null=True)),
                ("human", models.FloatField(null=True)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="answers", to="evaluations.run"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("run", "item_id", "variant", "repeat"), name="each_question_answered_once"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ScoreRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("item_id", models.TextField()),
                ("value", models.FloatField()),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("right", "Right"),
                            ("partly_right", "Partly right"),
                            ("wrong", "Wrong"),
                            ("declined", "Declined to answer"),
                            ("invented", "Answered where no answer was possible"),
                            ("cut_off", "Cut off"),
                            ("error", "Failed with an error"),
                            ("missing", "No answer supplied"),
                            ("ungraded", "Left to a judge or reviewers"),
                        ],
                        max_length=20,
                    ),
                ),
                ("extracted", models.TextField()),
                ("reason", models.TextField()),
                ("repeat", models.IntegerField()),
                ("variant", models.TextField()),
                (
                    "marking",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="scores", to="evaluations.marking"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("marking", "item_id", "variant", "repeat"), name="each_answer_scored_once"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="testset",
            constraint=models.UniqueConstraint(
                fields=("procurement", "name", "version"), name="test_set_versions_count_up"
            ),
        ),
        migrations.AddConstraint(
            model_name="marking",
            constraint=models.UniqueConstraint(fields=("run", "test_set"), name="each_run_marked_once_per_key"),
        ),
        migrations.AddConstraint(
            model_name="itemrow",
            constraint=models.UniqueConstraint(fields=("test_set", "item_id"), name="item_ids_are_unique"),
        ),
        migrations.AddConstraint(
            model_name="verdictrow",
            constraint=models.UniqueConstraint(
                fields=("run", "rubric_key", "item_fingerprint", "judge"), name="each_answer_judged_once"
            ),
        ),
    ]
