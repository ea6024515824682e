from django.apps import AppConfig
from django.db.models.signals import post_migrate


class AuditConfig(AppConfig):
    name = "apps.audit"

    def ready(self) -> None:
        from apps.audit.triggers import install_triggers  # Models cannot be imported before this point.

        post_migrate.connect(install_triggers, sender=self)
