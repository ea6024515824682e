"""One candidate's item scores under a rubric, from a judge's verdicts and people's labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from evidencepack.core.analysis.evidence import CandidateEvidence
from evidencepack.core.analysis.figures import GradedBy
from evidencepack.core.analysis.frames import ELSEWHERE, Frames, NotReviewedError
from evidencepack.core.analysis.item_scores import MAIN_PROMPT, ItemScores
from evidencepack.core.items import Outcome
from evidencepack.core.judging.elsewhere import JUDGE_ELSEWHERE, verdicts_and_labels
from evidencepack.core.judging.verdicts import Label, Verdict
from evidencepack.core.stats.arrays import Flags, Floats
from evidencepack.core.stats.correction import Correction

_FAILURES = (Outcome.ERROR, Outcome.CUT_OFF)


@dataclass(frozen=True, eq=False)
class Marks:
    """What one judge, or people, gave. The arrays follow the layout's order."""

    values: Floats
    """NaN where there is no usable value."""
    was_asked: Flags

    @property
    def is_given(self) -> Flags:
        return ~np.isnan(self.values)


class Judged:
    def __init__(self, candidate: CandidateEvidence, scored: ItemScores, frames: Frames, judges: Sequence[str]) -> None:
        self._candidate, self._scored, self._frames, self._judges = candidate, scored, frames, judges
        self._verdicts, self._labels = candidate.verdicts, candidate.labels
        if frames.scoring.is_judged_elsewhere:
            verdicts, labels = verdicts_and_labels(candidate.answers)
            self._verdicts, self._labels = [*self._verdicts, *verdicts], [*self._labels, *labels]
        self.verdicts, self.labels = cache(self._verdicts_of), cache(self._labels_of)
        self._scores = cache(self._scores_by)

    def judges(self, rubric: str) -> Sequence[str]:
        return [JUDGE_ELSEWHERE] if rubric == ELSEWHERE else self._judges

    def scores(self, rubric: str, judge: str | None = None) -> ItemScores:
        """By this judge, or else the first. Raises NotReviewedError when there is nothing to go on."""
        judges = self.judges(rubric)
        return self._scores(rubric, judge if judge in judges else next(iter(judges), None))

    def unchecked(self, rubric: str, judge: str) -> ItemScores | None:
        """The judge's own scores, or None until it has seen every answer. Only a person can pass what it failed on."""
        verdicts = self.verdicts(rubric, judge)
        if not (verdicts.was_asked[self.has_reply].all() and verdicts.is_given[self.has_reply].any()):
            return None
        values = np.where(verdicts.is_given, verdicts.values, np.nan_to_num(self.labels(rubric, False).values))
        return self._item_scores(values * self.has_reply, GradedBy.UNCHECKED_JUDGE)

    @cached_property
    def has_reply(self) -> Flags:
        """The other items score 0, whoever is asked."""
        place_of, answers = self._frames.layout.places, self._candidate.answers
        failed = [
            place_of[each.item_id] for each in answers if (each.error or each.cut_off) and each.variant == MAIN_PROMPT
        ]
        return self._scored.answers > np.bincount(np.array(failed, np.intp), minlength=len(place_of))

    def _verdicts_of(self, rubric: str, judge: str) -> Marks:
        return self._marks(each for each in self._verdicts if each.rubric == rubric and each.judge == judge)

    def _labels_of(self, rubric: str, only_sampled: bool) -> Marks:
        return self._marks(
            each for each in self._labels if each.rubric == rubric and (each.is_sampled or not only_sampled)
        )

    def _marks(self, given: Iterable[Verdict | Label]) -> Marks:
        place_of = self._frames.layout.places
        found = {place_of[each.item_id]: each.value for each in given if each.item_id in place_of}
        values, was_asked = np.full(len(place_of), np.nan), np.zeros(len(place_of), np.bool_)
        values[list(found)], was_asked[list(found)] = np.array(list(found.values()), np.float64), True
        return Marks(values, was_asked)

    def _scores_by(self, rubric: str, judge: str | None) -> ItemScores:
        labels, sample = self.labels(rubric, False), self.labels(rubric, True)
        if labels.is_given[self.has_reply].all():
            values = np.where(self.has_reply, labels.values, 0)
            return self._item_scores(values, GradedBy.PEOPLE, reviewed=np.ones(len(values), np.bool_))
        unchecked = None if judge is None else self.unchecked(rubric, judge)
        if judge is None or unchecked is None:
            if not sample.is_given[self.has_reply].any():
                raise NotReviewedError(self._why_no_figure(rubric))
            # A sample drawn elsewhere is one of the answers given, so it says nothing of the missing ones.
            is_certain = ~self.has_reply & (rubric == ELSEWHERE)
            correction = Correction(np.zeros(len(is_certain)), sample.values, is_certain)
            return self._item_scores(labels.values, GradedBy.PEOPLE, correction, sample.is_given)
        correction = self._correction(self.verdicts(rubric, judge), labels, sample)
        if not correction.is_checked.any():
            return unchecked
        values = np.where(labels.is_given, labels.values, unchecked.values)
        return self._item_scores(values, GradedBy.CHECKED_JUDGE, correction, sample.is_given)

    def _correction(self, verdicts: Marks, labels: Marks, sample: Marks) -> Correction:
        """A label may replace a judge's failure only once all of them have one.

        Until then, the sample would hold mended failures alone, and so could not speak for the others.
        """
        failed = self.has_reply & ~verdicts.is_given
        mended = failed & labels.is_given[failed].all()
        judged = np.where(mended, labels.values, np.nan_to_num(verdicts.values)) * self.has_reply
        return Correction(judged, sample.values, is_certain=mended | ~self.has_reply)

    def _why_no_figure(self, rubric: str) -> str:
        if rubric != ELSEWHERE:
            return f"its answers have not yet been graded on “{rubric}”, by a judge or by people"
        if self._frames.scoring.is_judged_elsewhere:
            return "its answers came with no verdicts"
        return "the plan names no rubric as the quality score"

    def _item_scores(
        self, values: Floats, graded_by: GradedBy, correction: Correction | None = None, reviewed: Flags | None = None
    ) -> ItemScores:
        """`values` is NaN for an answer that nobody has graded."""
        scored, graded = self._scored, values[self.has_reply]
        outcomes = self._unanswered | {
            Outcome.RIGHT: int(np.count_nonzero(graded == 1)),
            Outcome.PARTLY_RIGHT: int(np.count_nonzero((graded > 0) & (graded < 1))),
            Outcome.WRONG: int(np.count_nonzero(graded == 0)),
            Outcome.UNGRADED: int(np.count_nonzero(np.isnan(graded))),
        }
        return replace(
            scored,
            values=np.nan_to_num(values),
            outcomes={outcome: outcomes.get(outcome, 0) for outcome in Outcome},
            graded_by=graded_by,
            correction=correction,
            reviewed=reviewed,
        )

    @cached_property
    def _unanswered(self) -> dict[Outcome, int]:
        """The items with no reply, by what became of their first try."""
        place_of, has_reply = self._frames.layout.places, self.has_reply
        failed = [row for row in self._scored.rows if row.outcome in _FAILURES and not has_reply[place_of[row.item_id]]]
        firsts = {row.item_id: row.outcome for row in sorted(failed, key=lambda row: -row.repeat)}
        return {**Counter(firsts.values()), Outcome.MISSING: self._scored.missing}
