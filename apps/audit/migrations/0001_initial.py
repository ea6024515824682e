from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("chain", models.UUIDField()),
                ("sequence", models.PositiveIntegerField()),
                ("content", models.JSONField()),
                ("sealed", models.BooleanField(help_text="Hidden for as long as submissions are.")),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("chain", "sequence"), name="audit_chain_never_forks")],
            },
        ),
    ]
