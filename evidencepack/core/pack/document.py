"""The pack document. Its three parts keep benchmark scores out of the closed sections by type."""

from datetime import date
from typing import Self

from evidencepack.core.documents import Choice, Document
from evidencepack.core.pack.corroboration import Corroboration
from evidencepack.core.pack.local import Local

FORMAT_VERSION = 1


class Person(Document):
    name: str
    role: str
    """As it is printed, for example "Chair"."""


class Milestone(Document):
    reached_on: date
    sentence: str


class Issue(Document):
    number: int
    issued_on: date


class Process(Document):
    people: list[Person] = []
    milestones: list[Milestone] = []
    issue: Issue | None = None
    """None in a draft."""
    certificate_fingerprint: str = ""


class Edition(Choice):
    AUDIT = "audit", "Audit edition"
    PUBLIC = "public", "Public edition"
    DEBRIEF = "debrief"
    ADDENDUM = "addendum"


class Pack(Document):
    format_version: int
    edition: Edition = Edition.AUDIT
    audit_fingerprint: str = ""
    """In every other edition: the SHA-256 of the audit edition's PDF."""
    chain_head: str
    """The hash of the last entry of the audit chain that the pack covers."""
    chain_length: int
    local: Local
    corroboration: Corroboration | None
    """None for a reader who may not see the claims yet."""
    process: Process

    @classmethod
    def assemble(
        cls, *, local: Local, corroboration: Corroboration | None, process: Process, chain_head: str, chain_length: int
    ) -> Self:
        """The one place where anything crosses from the claims to the closed sections: what was not disclosed."""
        undisclosed = corroboration.undisclosed if corroboration else []
        return cls(
            format_version=FORMAT_VERSION,
            chain_head=chain_head,
            chain_length=chain_length,
            local=local.model_copy(update={"undisclosed": undisclosed}),
            corroboration=corroboration,
            process=process,
        )

    @property
    def is_draft(self) -> bool:
        return self.process.issue is None
