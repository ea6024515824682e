"""For labels: what each class was taken for, and how well the costly class is caught."""

from collections.abc import Mapping

import numpy as np

from evidencepack.core.analysis.details.answers import Answers
from evidencepack.core.analysis.details.estimates import as_share, estimate, estimates
from evidencepack.core.analysis.details.results import (
    UNANSWERABLE,
    ClassResult,
    Confusion,
    CostlyClassResults,
    CostlyResult,
)
from evidencepack.core.analysis.figures import Estimate
from evidencepack.core.analysis.frames import Frames, NoEvidenceError
from evidencepack.core.analysis.labels import NO_LABEL
from evidencepack.core.analysis.measures import Performance
from evidencepack.core.items import Outcome
from evidencepack.core.measures import Measure
from evidencepack.core.scorers import ScorerName
from evidencepack.core.stats.arrays import Codes, Flags, Floats, totals_by
from evidencepack.core.stats.means import Design

MOST_CLASSES = 1_000
"""With more, the labels are names of things rather than classes, and a table of them helps nobody."""


def by_class(
    frames: Frames, performances: Mapping[str, Performance], answers: Mapping[str, Answers]
) -> tuple[list[Confusion], CostlyClassResults | None]:
    is_labelled = frames.scoring.scorer is ScorerName.LABEL
    if not (is_labelled or frames.rules.costly_class.label):
        return [], None
    key = _Key(frames)
    given = {candidate: key.given(own) for candidate, own in answers.items()}
    return (
        key.confusions(answers, given) if is_labelled and len(key.names) <= MOST_CLASSES else [],
        _costly_class(frames, performances, answers, given),
    )


class _Key:
    """The classes. Items that cannot be answered form one more, which is given by declining."""

    def __init__(self, frames: Frames) -> None:
        self._labels, self._layout = frames.labels, frames.layout
        self.names = [*self._labels.names, UNANSWERABLE]
        self._declining = len(self._labels.names)
        self._true = np.where(self._labels.true == NO_LABEL, self._declining, self._labels.true)
        self._sizes = np.bincount(self._true, minlength=len(self.names))

    def given(self, answers: Answers) -> Codes:
        """The class that each answer names. Where an item accepts several labels, any of them counts as its first."""
        rows = answers.scores.rows
        named = self._labels.encode([row.extracted for row in rows])
        if self._sizes[self._declining]:
            named[[row.outcome is Outcome.DECLINED for row in rows]] = self._declining
        return np.where(answers.values == 1, self._true[answers.places], named[answers.order])

    def confusions(self, answers: Mapping[str, Answers], given: Mapping[str, Codes]) -> list[Confusion]:
        ever_given = {code for own in given.values() for code in np.unique(own).tolist()}
        shown = [
            code for code in np.argsort(-self._sizes, kind="stable").tolist() if self._sizes[code] or code in ever_given
        ]
        held, groups = np.unique(self._true, return_inverse=True)
        by_truth = Design(groups, self._layout.cluster_codes)
        confusions = []
        for key, own in answers.items():
            recalls = dict(zip(held.tolist(), estimates(own.scores.values, by_truth), strict=True))
            confusions.append(Confusion(candidate=key, classes=self._rows(shown, own, given[key], recalls)))
        return confusions

    def _rows(
        self, shown: list[int], answers: Answers, given: Codes, recalls: dict[int, Estimate]
    ) -> list[ClassResult]:
        true, named, width = self._true[answers.places], given != NO_LABEL, len(self.names)
        shares = 1 / answers.scores.answers[answers.places]
        cells = totals_by(true[named] * width + given[named], shares[named], width**2).reshape(width, width).round(9)
        precisions = _among(answers, given, answers.values == 1)
        return [
            ClassResult(
                label=self.names[code],
                given={self.names[other]: cells[code, other] for other in np.flatnonzero(cells[code]).tolist()},
                unread=abs(round(self._sizes[code] - cells[code].sum(), 6)),
                recall=recalls.get(code),
                precision=precisions.get(code),
            )
            for code in shown
        ]


def _among(answers: Answers, groups: Codes, holds: Flags) -> dict[int, Estimate]:
    """How often something holds among the answers of each group. Those in the group NO_LABEL are left out."""
    kept = groups != NO_LABEL
    if not kept.any():
        return {}
    present, codes = np.unique(groups[kept], return_inverse=True)
    repeats = answers.scores.answers[answers.places[kept]]
    design = Design(
        codes,
        None if answers.clusters is None else answers.clusters[kept],
        1 / repeats if answers.has_repeats else None,
    )
    results = estimates(holds[kept].astype(np.float64), design)
    if answers.has_repeats:
        results = [result.model_copy(update={"right": None}) for result in results]
    return dict(zip(present.tolist(), results, strict=True))


def _costly_class(
    frames: Frames, performances: Mapping[str, Performance], answers: Mapping[str, Answers], given: Mapping[str, Codes]
) -> CostlyClassResults | None:
    costly = frames.rules.costly_class
    try:
        sampled = float(frames.is_costly.mean())
        results = [_costly_result(key, own, answers[key], given[key]) for key, own in performances.items()]
    except NoEvidenceError:
        return None
    return CostlyClassResults(
        label=frames.labels.names[frames.labels.code(costly.label)],
        miss_cost=costly.miss_cost,
        sampled=sampled,
        prevalence=sampled if costly.prevalence is None else costly.prevalence / 100,
        results=results,
    )


def _costly_result(key: str, own: Performance, answers: Answers, given: Codes) -> CostlyResult:
    costly, is_costly = own.frames.rules.costly_class, own.frames.is_costly
    sensitivity, specificity = (
        estimates(sample.values, sample.frame.design)[0]
        for sample in map(own.sample, (Measure.SENSITIVITY, Measure.SPECIFICITY))
    )
    raised = given == own.frames.labels.code(costly.label)
    cleared = ~raised & (given != NO_LABEL)
    prevalence = None if costly.prevalence is None else costly.prevalence / 100
    return CostlyResult(
        candidate=key,
        sensitivity=sensitivity,
        specificity=specificity,
        weighted_error=as_share(own.figure(Measure.WEIGHTED_ERROR)),
        positive_value=_predictive_value(answers, raised, is_costly, prevalence),
        negative_value=_predictive_value(answers, cleared, ~is_costly, prevalence and 1 - prevalence),
    )


def _predictive_value(answers: Answers, says: Flags, holds: Flags, prevalence: float | None) -> Estimate | None:
    """How often a thing holds of an item when an answer says so, if it holds of that share of all items."""
    if not says.any():
        return None
    if prevalence is None:
        return _among(answers, np.where(says, 0, NO_LABEL), holds[answers.places])[0]
    said: Floats = np.bincount(answers.places[says], minlength=len(holds)) / np.maximum(answers.scores.answers, 1)
    clusters = answers.layout.cluster_codes
    rightly, wrongly = (estimate(said[side], None if clusters is None else clusters[side]) for side in (holds, ~holds))

    def by_bayes(right_rate: float, wrong_rate: float) -> float:
        return prevalence * right_rate / (prevalence * right_rate + (1 - prevalence) * wrong_rate)

    return Estimate(
        items=int(says.sum()),
        score=by_bayes(rightly.score, wrongly.score),
        low=by_bayes(rightly.low, wrongly.high),
        high=by_bayes(rightly.high, wrongly.low),
        right=None,
    )
