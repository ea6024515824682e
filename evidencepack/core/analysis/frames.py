"""Which items a measure is taken on, and what each weighs. This depends on the test set and the plan alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evidencepack.core.analysis.columns import find_name
from evidencepack.core.analysis.labels import NO_LABEL, Labels
from evidencepack.core.analysis.layout import Layout
from evidencepack.core.analysis.mix import Mix
from evidencepack.core.measures import Measure
from evidencepack.core.plan import Rules
from evidencepack.core.scorers import ScorerName, Scoring
from evidencepack.core.stats.arrays import Codes, Flags, Floats
from evidencepack.core.stats.means import Design


class NoEvidenceError(Exception):
    """A measure cannot be taken. The message is a clause that gives the cause: "no answer was timed"."""


class NotReviewedError(NoEvidenceError):
    """What is lacking is a judge's or people's grading, and not more items."""


@dataclass(frozen=True)
class Scope:
    """A slice of the traffic's column, a true class, both or neither."""

    slice: str = ""
    label: str = ""


WHOLE = Scope()
ELSEWHERE = ""
"""The rubric of the verdicts that come with the answers."""
LATENCY_SHARES = {Measure.MEDIAN_LATENCY: 0.5, Measure.P95_LATENCY: 0.95}


@dataclass(frozen=True, eq=False)
class Frame:
    places: Codes
    """The chosen items' places in the layout."""
    design: Design
    """Over the chosen items, as one group."""


class Frames:
    def __init__(self, layout: Layout, scoring: Scoring, rules: Rules, *, is_main: bool = True) -> None:
        self.layout, self.scoring, self.rules = layout, scoring, rules
        self.mix = Mix(rules.traffic, layout)
        self._weights = self.mix.weights if is_main else None
        self.quality_rubric: str | None = None if scoring.scorer.needs_key else ELSEWHERE
        """The name of the rubric that gives quality. None when the scorer does."""
        if rules.quality_rubric and (is_main or scoring.scorer is ScorerName.RUBRIC):
            self.quality_rubric = rules.quality_rubric.name
        self._known: dict[tuple[Measure, Scope], Frame] = {}

    @property
    def is_binary(self) -> bool:
        """Whether each answer's quality is all or nothing, as it is under a rubric."""
        return bool(self.quality_rubric) or self.scoring.is_binary

    @cached_property
    def labels(self) -> Labels:
        return Labels(self.layout.items, self.scoring)

    @property
    def is_costly(self) -> Flags:
        """The items of the costly class. Raises NoEvidenceError when there are none."""
        if not self.rules.costly_class.label:
            raise NoEvidenceError("the plan names no costly class")
        return self._of_class(self.rules.costly_class.label)

    def of(self, measure: Measure, scope: Scope = WHOLE) -> Frame:
        """Raises NoEvidenceError when no item is left."""
        if (measure, scope) not in self._known:
            self._known[measure, scope] = self._frame(measure, scope)
        return self._known[measure, scope]

    def _frame(self, measure: Measure, scope: Scope) -> Frame:
        chosen, weights = self._within(scope), None
        if measure is Measure.SENSITIVITY:
            chosen &= self.is_costly
        elif measure is Measure.SPECIFICITY:
            chosen &= ~self.is_costly
        elif measure is Measure.WEIGHTED_ERROR:
            weights = self._error_costs(at_prevalence=scope == WHOLE)
        elif measure not in LATENCY_SHARES and scope == WHOLE and self._weights is not None:
            weights = self._weights
            chosen &= weights > 0
        places, clusters = np.flatnonzero(chosen), self.layout.cluster_codes
        if not len(places):
            raise NoEvidenceError("the test set has no item on which to measure it")
        return Frame(
            places,
            Design.whole(
                len(places),
                None if clusters is None else clusters[places],
                None if weights is None else weights[places],
            ),
        )

    def _within(self, scope: Scope) -> Flags:
        chosen = np.ones(len(self.layout.items), np.bool_)
        if scope.slice:
            if not (slicing := self.mix.slicing):
                raise NoEvidenceError(f"the test set has no column “{self.rules.traffic.column}”")
            if (value := find_name(scope.slice, slicing.values)) is None:
                raise NoEvidenceError(f"the test set has no item whose {slicing.column} is “{scope.slice}”")
            chosen &= slicing.codes == slicing.values.index(value)
        if scope.label:
            chosen &= self._of_class(scope.label)
        return chosen

    def _of_class(self, label: str) -> Flags:
        code = self.labels.code(label)
        members: Flags = self.labels.true == code
        if code == NO_LABEL or not members.any():
            raise NoEvidenceError(f"the test set has no item whose right answer is “{label}”")
        return members

    def _error_costs(self, *, at_prevalence: bool) -> Floats:
        costly, is_costly = self.rules.costly_class, self.is_costly
        if costly.prevalence is None or not at_prevalence:
            return np.where(is_costly, costly.miss_cost, 1.0)
        if is_costly.all():
            raise NoEvidenceError(f"every item's right answer is “{costly.label}”")
        prevalence, sampled = costly.prevalence / 100, float(is_costly.mean())
        return np.where(is_costly, costly.miss_cost * prevalence / sampled, (1 - prevalence) / (1 - sampled))
