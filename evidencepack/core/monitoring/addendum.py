"""The document behind an addendum's PDF, which carries it as pack.json."""

from datetime import date

from evidencepack.core.documents import Document
from evidencepack.core.monitoring.findings import CheckFinding
from evidencepack.core.pack.document import Edition


class DatedCheck(Document):
    number: int
    checked_on: date
    finding: CheckFinding


class Addendum(Document):
    format_version: int
    edition: Edition
    audit_fingerprint: str
    """The SHA-256 of the pack that it adds to."""
    chain_head: str
    """The hash of the audit chain's last entry before it was issued."""
    pack_number: int
    number: int
    issued_on: date
    issued_by: str
    title: str
    buyer: str
    fictional: bool
    candidate: str
    host: str
    scope: list[str]
    cautions: list[str]
    checks: list[DatedCheck]
    """Every complete check, the latest first."""
    text: str
