"""The pack document. Its three parts keep benchmark scores out of the closed sections by type."""

from typing import Self

from evidencepack.core.documents import Choice, Document
from evidencepack.core.narrative import Passage
from evidencepack.core.pack.correction import Correction
from evidencepack.core.pack.corroboration import Corroboration
from evidencepack.core.pack.local import Local
from evidencepack.core.pack.process import Process
from evidencepack.core.pack.withheld import Withheld
from evidencepack.core.placement import Section

FORMAT_VERSION = 1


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
    correction: Correction | None = None
    withheld: Withheld | None = None
    """Only in the public edition."""

    @classmethod
    def assemble(
        cls, *, local: Local, corroboration: Corroboration | None, process: Process, chain_head: str, chain_length: int
    ) -> Self:
        """The one place where anything crosses from the claims to the closed sections: what was not disclosed."""
        shortlisted = {candidate.key for candidate in local.shortlisted}
        undisclosed = (
            [each for each in corroboration.undisclosed if each.candidate in shortlisted] if corroboration else []
        )
        return cls(
            format_version=FORMAT_VERSION,
            chain_head=chain_head,
            chain_length=chain_length,
            local=local.model_copy(update={"undisclosed": undisclosed}),
            corroboration=corroboration,
            process=process,
        )

    @property
    def passages(self) -> dict[Section, Passage]:
        return self.local.passages | (self.corroboration.passages if self.corroboration else {})

    @property
    def is_draft(self) -> bool:
        return self.process.issue is None
