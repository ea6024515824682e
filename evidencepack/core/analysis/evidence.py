"""Everything that the analysis may know: local measurements only."""

from collections.abc import Sequence
from dataclasses import dataclass

from evidencepack.core.items import Answer, Item, Score
from evidencepack.core.scorers import Scoring


@dataclass(frozen=True)
class CandidateEvidence:
    key: str
    """Identifies the candidate in the results."""
    name: str
    answers: Sequence[Answer]
    scores: Sequence[Score]
    """An item with no score here counts as missing."""


@dataclass(frozen=True)
class Evidence:
    items: Sequence[Item]
    scoring: Scoring
    candidates: Sequence[CandidateEvidence]
    slice_columns: Sequence[str] = ()
    cluster_column: str = ""
    """Set only when the column's groups are a sample of many more, such as patients."""
