"""A candidate's answers one by one, for the findings that an item's average would hide."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from evidencepack.core.analysis.item_scores import ItemScores
from evidencepack.core.analysis.layout import Layout
from evidencepack.core.items import Answer, Score
from evidencepack.core.stats.arrays import Codes, Floats


class Answers:
    """Arrays are in order of item and repeat, so that no sum depends on the order of the rows."""

    def __init__(self, scores: ItemScores, layout: Layout) -> None:
        self.scores, self.layout = scores, layout

    @cached_property
    def order(self) -> Codes:
        """Puts an array that follows `scores.rows` into this order."""
        rows = self.scores.rows
        repeats = [np.array([row.repeat for row in rows], np.float64)] if self.has_repeats else []
        return np.lexsort([*repeats, self._places_of(rows)])

    @cached_property
    def places(self) -> Codes:
        return np.repeat(np.arange(len(self.scores.answers)), self.scores.answers)

    @cached_property
    def values(self) -> Floats:
        if not self.has_repeats:
            return self.scores.values[self.places]
        return np.array([row.value for row in self.scores.rows], np.float64)[self.order]

    @cached_property
    def has_repeats(self) -> bool:
        return bool(self.scores.answers.max() > 1)

    @cached_property
    def clusters(self) -> Codes | None:
        """An item's repeats are not independent, so at the least they form a cluster."""
        if self.layout.cluster_codes is not None:
            return self.layout.cluster_codes[self.places]
        return self.places if self.has_repeats else None

    def confidences(self, given: Sequence[Answer]) -> Floats:
        """NaN where the answer carries none. `given` may leave out answers, such as the calls that failed."""
        stated = [answer for answer in given if answer.confidence is not None]
        if stated and self.has_repeats:
            by_answer = {(answer.item_id, answer.repeat): answer.confidence for answer in stated}
            found = [by_answer.get((row.item_id, row.repeat)) for row in self.scores.rows]
            return np.array(found, np.float64)[self.order]
        by_item = np.full(len(self.scores.answers), np.nan)
        by_item[self._places_of(stated)] = [answer.confidence for answer in stated]
        return by_item[self.places]

    def _places_of(self, rows: Sequence[Score] | Sequence[Answer]) -> Codes:
        place_of = self.layout.places
        return np.array([place_of[row.item_id] for row in rows], np.intp)
