"""A correction is a new pack. It names the one that it supersedes, and shows what changed."""

from collections.abc import Mapping

from evidencepack.core.documents import Document
from evidencepack.core.narrative import Passage
from evidencepack.core.placement import Section


class ChangedPassage(Document):
    section: Section
    before: str
    after: str
    """Both are empty for a section open to benchmark scores, which may be printed nowhere else."""
    citations_changed: bool


class Correction(Document):
    supersedes: int
    superseded_fingerprint: str
    reason: str
    changes: list[ChangedPassage]


def changes_between(old: Mapping[Section, Passage], new: Mapping[Section, Passage]) -> list[ChangedPassage]:
    pairs = {section: (old.get(section, Passage()), new.get(section, Passage())) for section in Section}
    return [
        ChangedPassage(
            section=section,
            before=before.text if section.is_closed else "",
            after=after.text if section.is_closed else "",
            citations_changed=before.citations != after.citations,
        )
        for section, (before, after) in pairs.items()
        if before != after
    ]
