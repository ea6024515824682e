"""Any of the plan's measures for one candidate: item by item, and as a figure with its interval.

frames = Frames(layout, evidence.scoring, evidence.rules)
own = Performance(frames, by_variant(candidate.scores, layout)[MAIN_PROMPT], candidate.answers)
own.figure(Measure.SENSITIVITY)
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from evidencepack.core.analysis.figures import Figure, GradedBy
from evidencepack.core.analysis.frames import LATENCY_SHARES, WHOLE, Frame, Frames, NoEvidenceError, Scope
from evidencepack.core.analysis.item_scores import MAIN_PROMPT, ItemScores
from evidencepack.core.analysis.judged import Judged
from evidencepack.core.analysis.labels import NO_LABEL
from evidencepack.core.items import Answer
from evidencepack.core.measures import Measure, Volume
from evidencepack.core.stats.arrays import Codes, Floats, totals_by
from evidencepack.core.stats.correction import Values
from evidencepack.core.stats.means import Allowance
from evidencepack.core.stats.quantiles import quantile_limits

# Below this, whoever supplied the times could have left out the slow ones.
LEAST_SHARE_TIMED = 0.9


def ends(measure: Measure, volume: Volume) -> tuple[float, float]:
    """What a measure other than latency comes to when every item is wrong, and when every item is right."""
    if measure is Measure.REVIEW_EFFORT:
        return volume.minutes_to_check + volume.minutes_to_fix, volume.minutes_to_check
    return (0, 100) if measure.higher_is_better else (100, 0)


@dataclass(frozen=True, eq=False)
class Sample:
    """A measure that is a mean. It runs in a straight line from `worst` to `best` as the mean goes from 0 to 1."""

    measure: Measure
    frame: Frame
    values: Floats
    """One for each of the frame's items, from 0 for wrong to 1 for right, even where the measure counts errors."""
    worst: float
    best: float
    allowance: Allowance | None = None
    graded_by: GradedBy = GradedBy.SCORER

    def minus(self, other: "Sample") -> Values:
        return Values(self.values, self.allowance).minus(Values(other.values, other.allowance))

    def in_units(self, means: Floats) -> Floats:
        return self.worst + (self.best - self.worst) * means

    @property
    def figure(self) -> Figure:
        means = self.frame.design.means(self.values).allowing(self.allowance)
        value, *limits = (self.in_units(part).item() for part in (means.mean, means.low, means.high))
        return Figure(
            measure=self.measure,
            value=value,
            low=min(limits),
            high=max(limits),
            items=len(self.values),
            graded_by=self.graded_by,
        )


@dataclass(frozen=True, eq=False)
class Timings:
    """A measure that is a quantile of latency."""

    measure: Measure
    frame: Frame
    times: Floats
    """In rising order."""
    places: Codes
    """The place in the layout of each time's item."""

    @property
    def share(self) -> float:
        return LATENCY_SHARES[self.measure]

    @property
    def figure(self) -> Figure:
        low, high = quantile_limits(self.times, self.share)
        value = float(np.quantile(self.times, self.share))
        return Figure(measure=self.measure, value=value, low=low, high=high, items=len(self.times))


def is_unchecked(reading: Sample | Timings) -> bool:
    return isinstance(reading, Sample) and reading.graded_by is GradedBy.UNCHECKED_JUDGE


class Calls:
    """The main prompt's calls that did not fail. A quick refusal is no answer, and would flatter the candidate."""

    def __init__(self, answers: Sequence[Answer], place_of: dict[str, int]) -> None:
        self._answers, self._place_of = answers, place_of

    @cached_property
    def answers(self) -> list[Answer]:
        return [answer for answer in self._answers if answer.variant == MAIN_PROMPT and not answer.error]

    @cached_property
    def timed(self) -> tuple[Floats, Codes]:
        """The latencies in rising order, then NaN for each call that was not timed; and their items' places."""
        times = np.array([answer.latency_ms for answer in self.answers], np.float64)
        places = np.array([self._place_of[answer.item_id] for answer in self.answers], np.intp)
        order = np.argsort(times)
        return times[order], places[order]


class Performance:
    """One candidate on one test set. Each method raises NoEvidenceError when the measure cannot be taken."""

    def __init__(
        self, frames: Frames, scores: ItemScores, answers: Sequence[Answer], judged: Judged | None = None
    ) -> None:
        self.frames, self.judged = frames, judged
        self.scored = scores
        """By the test set's scorer, whether or not that gives quality."""
        self._judge: str | None = None
        self.calls = Calls(answers, frames.layout.places)
        self._sides: Floats | None = None

    @property
    def scores(self) -> ItemScores:
        """Those that give quality."""
        return self._under(self.frames.quality_rubric)

    def _under(self, rubric: str | None) -> ItemScores:
        return self.judged.scores(rubric, self._judge) if self.judged and rubric is not None else self.scored

    def rejudged(self, judge: str) -> Self:
        other = copy(self)
        other._judge = judge
        return other

    def rescored(self, scores: ItemScores) -> Self:
        """With other scores, such as another prompt's, and the same latencies."""
        other = copy(self)
        other.scored, other._sides = scores, None
        return other

    def figure(self, measure: Measure, scope: Scope = WHOLE) -> Figure:
        return self.reading(measure, scope).figure

    def reading(self, measure: Measure, scope: Scope = WHOLE, rubric: str = "") -> Sample | Timings:
        return self.timings(measure, scope) if measure in LATENCY_SHARES else self.sample(measure, scope, rubric)

    def sample(self, measure: Measure, scope: Scope = WHOLE, rubric: str = "") -> Sample:
        """With a rubric's name, its share of passes takes the place of quality."""
        frame, (worst, best) = self.frames.of(measure, scope), ends(measure, self.frames.rules.volume)
        if measure in {Measure.SENSITIVITY, Measure.SPECIFICITY}:
            return Sample(measure, frame, self._right_side()[frame.places], worst, best)
        scores = self._under(rubric) if rubric else self.scores
        own = scores.on(frame.design, frame.places)
        return Sample(measure, frame, own.values, worst, best, own.allowance, scores.graded_by)

    def timings(self, measure: Measure, scope: Scope = WHOLE) -> Timings:
        frame = self.frames.of(measure, scope)
        times, places = self.calls.timed
        within = np.isin(places, frame.places, kind="table")
        timed = within & ~np.isnan(times)
        if not timed.any():
            raise NoEvidenceError("no answer was timed")
        if timed.sum() < LEAST_SHARE_TIMED * within.sum():
            raise NoEvidenceError(f"only {timed.sum():,} of {within.sum():,} answers were timed")
        return Timings(measure, frame, times[timed], places[timed])

    def _right_side(self) -> Floats:
        """The share of each item's answers that caught the costly class or, on other items, gave no false alarm."""
        if not self.frames.scoring.scorer.needs_key:
            raise NoEvidenceError("the test set’s scorer reads no class from an answer")
        if self._sides is None:
            frames, rows = self.frames, self.scored.rows
            costly, place_of = frames.labels.code(frames.rules.costly_class.label), frames.layout.places
            places = np.array([place_of[row.item_id] for row in rows], np.intp)
            named = frames.labels.encode([row.extracted for row in rows])
            # A failed or unreadable answer names no class, so it clears nothing.
            cleared = ((named != costly) & (named != NO_LABEL)) | np.array([row.value == 1 for row in rows], np.bool_)
            right = np.where(frames.is_costly[places], named == costly, cleared).astype(np.float64)
            self._sides = totals_by(places, right, len(place_of)) / np.maximum(self.scored.answers, 1)
        return self._sides
