"""Every answer's score as a row, for checking the figures elsewhere."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from evidencepack.core.analysis.evidence import CandidateEvidence
from evidencepack.core.export import Row


def score_table(candidates: Sequence[CandidateEvidence]) -> tuple[list[str], Iterator[Row]]:
    """The columns and the rows. `repeat` and `variant` appear only when they are needed to tell rows apart."""
    extras = [
        column
        for column in ("repeat", "variant")
        if any(any(map(attrgetter(column), candidate.scores)) for candidate in candidates)
    ]
    figures = attrgetter("value", "extracted", *extras)
    rows = ((score.item_id, candidate.name, *figures(score)) for candidate in candidates for score in candidate.scores)
    return ["id", "candidate", "score", "extracted", *extras], rows
