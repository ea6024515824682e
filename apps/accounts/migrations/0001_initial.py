from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                ("email", models.EmailField(db_index=True, max_length=254)),
                (
                    "owns_address",
                    models.BooleanField(default=True, help_text="False when only a vendor vouched for the address."),
                ),
                ("name", models.CharField(max_length=200)),
                ("is_active", models.BooleanField(default=True)),
                (
                    "may_start_procurements",
                    models.BooleanField(
                        default=False,
                        help_text="Packs are signed in the buyer's name, so vendors must not be able to make one.",
                    ),
                ),
                ("is_example", models.BooleanField(default=False, help_text="A role in the fictional example.")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("owns_address", True)), fields=("email",), name="one_owner_per_address"
                    )
                ],
            },
        ),
    ]
