from uuid import UUID

from django.utils import timezone

from apps.audit.models import AuditEntry
from apps.audit.queries import head
from evidencepack.core.chain import Entry, link


def append(
    chain: UUID, *, actor: str, role: str, action: str, summary: str, digests: dict[str, str], sealed: bool
) -> Entry:
    """Call this inside the transaction that makes the change, holding the procurement's lock."""
    entry = link(
        head(chain),
        chain=str(chain),
        at=timezone.now(),
        actor=actor,
        role=role,
        action=action,
        summary=summary,
        digests=digests,
    )
    AuditEntry.objects.create(chain=chain, sequence=entry.sequence, content=entry.as_json(), sealed=sealed)
    return entry
