"""Everything that the analysis may know: local measurements only."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from evidencepack.core.items import Answer, Item, Score
from evidencepack.core.judging.verdicts import Label, Verdict
from evidencepack.core.offers import Offer, Standard
from evidencepack.core.plan import Rules
from evidencepack.core.purposes import Purpose
from evidencepack.core.scorers import Scoring


@dataclass(frozen=True)
class CandidateEvidence:
    key: str
    """Identifies the candidate in the results."""
    name: str
    answers: Sequence[Answer]
    scores: Sequence[Score]
    offer: Offer = Offer()  # noqa: RUF009
    ratings: Mapping[str, Standard] = field(default_factory=dict)
    """The committee's agreed rating of each written response, by the criterion's name."""
    verdicts: Sequence[Verdict] = ()
    labels: Sequence[Label] = ()


@dataclass(frozen=True)
class SideSet:
    """A probe or a misuse set, with those candidates that have answered it. It is reported apart."""

    name: str
    purpose: Purpose
    items: Sequence[Item]
    scoring: Scoring
    candidates: Sequence[CandidateEvidence]
    """An item with no score here counts as missing."""


@dataclass(frozen=True)
class Evidence:
    items: Sequence[Item]
    scoring: Scoring
    candidates: Sequence[CandidateEvidence]
    slice_columns: Sequence[str] = ()
    cluster_column: str = ""
    """Set only when the column's groups are a sample of many more, such as patients."""
    rules: Rules = Rules()  # noqa: RUF009
    side_sets: Sequence[SideSet] = ()
    judges: Sequence[str] = ()
    """Their names. The first gives the figures, and the others test how much that choice matters."""
    judges_also_candidates: Sequence[str] = ()
