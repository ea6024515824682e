"""The database itself refuses to change or delete an audit entry."""

from typing import Any

from django.db import connections

from apps.audit.models import AuditEntry


def install_triggers(using: str, **_: Any) -> None:
    """Runs after every migration, because SQLite drops a table's triggers when it rebuilds the table."""
    connection, table = connections[using], AuditEntry._meta.db_table
    if table not in connection.introspection.table_names():
        return
    with connection.cursor() as cursor:
        for operation in ("update", "delete"):
            cursor.execute(
                f"CREATE TRIGGER IF NOT EXISTS audit_no_{operation} BEFORE {operation} ON {table} "
                "BEGIN SELECT RAISE(ABORT, 'The audit chain is append-only.'); END"
            )
