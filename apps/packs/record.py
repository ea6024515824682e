"""Gathering the attachments of an audit edition, from which an auditor recomputes it."""

from apps.audit.queries import entries
from apps.packs.models import IssuedPack
from evidencepack.core.chain import to_json_lines
from evidencepack.core.signing.attachments import AUDIT_CHAIN, PACK_DOCUMENT


def attachments_of(issued: IssuedPack, *, with_questions: bool) -> dict[str, bytes]:
    pack = issued.pack
    chain = entries(issued.procurement_id, with_sealed=True)[: pack.chain_length]
    return {PACK_DOCUMENT: pack.model_dump_json(indent=1).encode(), AUDIT_CHAIN: to_json_lines(chain)}
