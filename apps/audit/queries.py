from uuid import UUID

from apps.audit.models import AuditEntry
from evidencepack.core.chain import Entry


def head(chain: UUID) -> Entry | None:
    last = AuditEntry.objects.filter(chain=chain).order_by("sequence").last()
    return last.entry if last else None


def entries(chain: UUID, *, with_sealed: bool) -> list[Entry]:
    rows = AuditEntry.objects.filter(chain=chain).order_by("sequence")
    return [row.entry for row in (rows if with_sealed else rows.filter(sealed=False))]
