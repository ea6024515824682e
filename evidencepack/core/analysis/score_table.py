"""Every score as a row, for checking the figures elsewhere."""

from collections.abc import Iterator
from operator import attrgetter

from evidencepack.core.analysis.evidence import Evidence
from evidencepack.core.export import Row


def score_table(evidence: Evidence) -> tuple[list[str], Iterator[Row]]:
    """The columns and the rows. `repeat` and `variant` appear only when they are needed to tell rows apart."""
    extras = [
        column
        for column in ("repeat", "variant")
        if any(any(map(attrgetter(column), candidate.scores)) for candidate in evidence.candidates)
    ]
    return ["id", "candidate", "score", "extracted", *extras], _rows(evidence, extras)


def _rows(evidence: Evidence, extras: list[str]) -> Iterator[Row]:
    cells = attrgetter("value", "extracted", *extras)
    for candidate in evidence.candidates:
        yield from ((score.item_id, candidate.name, *cells(score)) for score in candidate.scores)
        # An unanswered item has a row too, or the column's mean would be higher than the candidate's score.
        scored = {score.item_id for score in candidate.scores if not score.variant}
        for item in evidence.items:
            if item.id not in scored:
                yield item.id, candidate.name, 0.0, "", *[""] * len(extras)
