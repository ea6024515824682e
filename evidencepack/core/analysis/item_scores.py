"""One score per item, which is what every interval and test is computed from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from evidencepack.core.analysis.figures import GradedBy
from evidencepack.core.analysis.layout import Layout
from evidencepack.core.analysis.results import Repeats
from evidencepack.core.items import Outcome, Score
from evidencepack.core.stats.arrays import Codes, Flags, Floats, totals_by
from evidencepack.core.stats.correction import Correction, Values
from evidencepack.core.stats.means import Design

MAIN_PROMPT = ""


@dataclass(frozen=True)
class ItemScores:
    """One candidate under one prompt. The arrays follow the layout's order."""

    values: Floats
    """The mean of the item's repeats; 0 when it has no answer."""
    answers: Codes
    outcomes: dict[Outcome, int]
    rows: Sequence[Score]
    """The scores of the answers that were given, in no set order."""
    graded_by: GradedBy = GradedBy.SCORER
    correction: Correction | None = None
    """Set when people graded only a sample. `values` is then the best guess at each item, and gives no mean."""
    reviewed: Flags | None = None

    def on(self, design: Design, places: Codes | slice = slice(None)) -> Values:
        """What a mean over the items at these places is taken of."""
        return self.correction.on(design, places) if self.correction else Values(self.values[places], None)

    @property
    def missing(self) -> int:
        return self.outcomes[Outcome.MISSING]

    @property
    def partial(self) -> Flags:
        """The items that are not known to be wholly right or wholly wrong."""
        return ((self.values > 0) & (self.values < 1)) | (self.correction is not None)

    @property
    def repeats(self) -> Repeats:
        given = self.answers[self.answers > 0]
        return Repeats(fewest=int(given.min()), most=int(given.max()))


def by_variant(scores: Sequence[Score], layout: Layout) -> dict[str, ItemScores]:
    """The item scores of each prompt that has any answer, in order of name."""
    missing = Outcome.MISSING
    given = [score for score in scores if score.outcome is not missing]
    variants = sorted({score.variant for score in given})
    return {
        variant: averaged(given if len(variants) == 1 else [s for s in given if s.variant == variant], layout)
        for variant in variants
    }


def averaged(scores: Sequence[Score], layout: Layout) -> ItemScores:
    items, place_of = len(layout.items), layout.places
    places = np.array([place_of[score.item_id] for score in scores], np.intp)
    values = np.array([score.value for score in scores], np.float64)
    answers = np.bincount(places, minlength=items)
    if answers.max() > 1:
        # A sum of floats depends on their order, which must not be the order of the rows.
        order = np.argsort(values)
        places, values = places[order], values[order]
    outcomes = Counter([score.outcome for score in scores])
    outcomes[Outcome.MISSING] = int(np.count_nonzero(answers == 0))
    return ItemScores(
        values=totals_by(places, values, items) / np.maximum(answers, 1),
        answers=answers,
        outcomes={outcome: outcomes[outcome] for outcome in Outcome},
        rows=scores,
    )
