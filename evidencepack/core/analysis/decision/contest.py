"""The rules of the decision, applied in any number of versions of the evaluation at once."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from evidencepack.core import wording
from evidencepack.core.analysis.decision import terms
from evidencepack.core.analysis.decision.checks import FAILED, MET, ROUNDING_ERROR, Check, check
from evidencepack.core.analysis.decision.commonest import BeatsFixedAnswer, FixedAnswer
from evidencepack.core.analysis.decision.entrants import Entrant
from evidencepack.core.analysis.decision.results import CriterionResult, Scorecard
from evidencepack.core.analysis.decision.terms import FULL, Estimated, Exact, clamped
from evidencepack.core.analysis.decision.versions import AS_MEASURED, Span, Versions
from evidencepack.core.measures import Measure
from evidencepack.core.stats.arrays import Codes, Flags, Floats

NOBODY, NONE_QUALIFIES = -1, -2


class Entry:
    """One candidate's evidence, set against each gate and criterion."""

    def __init__(self, entrant: Entrant, fixed: FixedAnswer | None) -> None:
        self.entrant, self.fixed = entrant, fixed
        self.key, self.name = entrant.candidate.key, entrant.candidate.name
        self.rules = entrant.performance.frames.rules
        self.checks: list[Check] = [check(gate, entrant) for gate in self.rules.gates]
        if fixed:
            self.checks.append(BeatsFixedAnswer(fixed, entrant.performance))
        self.terms = [terms.term(criterion, entrant) for criterion in self.rules.criteria]

    @property
    def awaits_review(self) -> bool:
        return any(isinstance(term, Exact) and term.awaits_review for term in self.terms)

    @cached_property
    def standing(self) -> Scorecard:
        sheet = Sheet(self, AS_MEASURED)
        return Scorecard(
            candidate=self.key,
            points=sheet.total.value.item(),
            low=sheet.total.low.item(),
            high=sheet.total.high.item(),
            gates=[each.result for each in self.checks],
            criteria=[
                _criterion_result(criterion.name, share.item(), term, clamped(span))
                for criterion, share, term, span in zip(
                    self.rules.criteria, sheet.shares, self.terms, sheet.spans, strict=True
                )
            ],
            quality=self.entrant.performance.figure(Measure.QUALITY),
            cost=self.entrant.cost,
        )


def _criterion_result(name: str, share: float, term: terms.Term, span: Span) -> CriterionResult:
    points: float | None
    if isinstance(term, Estimated):
        figure = term.reading.figure
        points, basis = span.value.item(), wording.figure_value(figure)
    else:
        figure, points, basis = None, term.points, term.basis
    return CriterionResult(
        name=name,
        share=share,
        points=points,
        low=span.low.item(),
        high=span.high.item(),
        figure=figure,
        basis=basis,
        awaits_review=isinstance(term, Exact) and term.awaits_review,
    )


class Sheet:
    """One candidate's gates and points in each version."""

    def __init__(self, entry: Entry, versions: Versions) -> None:
        self.entry, self.versions = entry, versions
        weights = versions.weights(np.array([criterion.weight for criterion in entry.rules.criteria], np.float64))
        self.shares: Floats = weights / weights.sum(axis=0)
        self.spans = [term.unclamped(versions) for term in entry.terms]
        self.total = self._weighted([clamped(span) for span in self.spans])

    def _weighted(self, spans: Sequence[Span]) -> Span:
        """Adding the limits assumes that every criterion errs the same way at once, which is the cautious case."""
        parts = [span.mapped(0, share) for span, share in zip(spans, self.shares, strict=True)]
        return Span(*(sum(column, np.zeros(self.versions.count)) for column in zip(*parts, strict=True)))

    @cached_property
    def status(self) -> Codes:
        """That of its worst gate."""
        worst = np.full(self.versions.count, MET)
        for each in self.entry.checks:
            worst = np.minimum(worst, each.statuses(self.versions))
        return worst

    @property
    def at_best(self) -> Floats:
        """The total if every unknown criterion earned full points."""
        is_unknown = [isinstance(term, Exact) and term.points is None for term in self.entry.terms]
        return np.asarray(self.total.value + FULL * self.shares[is_unknown].sum(axis=0))

    def lead_over(self, rival: "Sheet") -> Span:
        pairs = zip(self.entry.terms, rival.entry.terms, zip(self.spans, rival.spans, strict=True), strict=True)
        return self._weighted([terms.lead(own, other, spans, self.versions) for own, other, spans in pairs])


class Contest:
    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self.sheets = sheets
        self._statuses = np.array(np.broadcast_arrays(*(sheet.status for sheet in sheets)))

    @classmethod
    def of(cls, entries: Sequence[Entry], versions: Versions) -> "Contest":
        return cls([Sheet(entry, versions) for entry in entries])

    @cached_property
    def first(self) -> Codes:
        """The place of the candidate that is recommended or that the tie-break picks, or why there is none.

        It has the most points, whatever is unknown, of those that met every gate, or else of those that failed none.
        Nobody is first while the points of one that failed none wait for reviewers.
        """
        best_status = self._statuses.max(axis=0)
        eligible = self._statuses == best_status
        known = np.where(eligible, np.broadcast_arrays(*(sheet.total.value for sheet in self.sheets)), -np.inf)
        at_best = np.where(eligible, np.broadcast_arrays(*(sheet.at_best for sheet in self.sheets)), -np.inf)
        is_alone = (at_best >= known.max(axis=0) - ROUNDING_ERROR).sum(axis=0) == 1
        is_alone &= ~(self._statuses[[sheet.entry.awaits_review for sheet in self.sheets]] != FAILED).any(axis=0)
        return np.where(best_status == FAILED, NONE_QUALIFIES, np.where(is_alone, known.argmax(axis=0), NOBODY))

    @cached_property
    def is_recommended(self) -> Flags:
        """Whether the first meets every gate, and clearly leads every rival that has failed none."""
        recommended = np.zeros(len(self.first), np.bool_)
        for place in np.unique(self.first[self.first >= 0]).tolist():
            own = self.sheets[place]
            holds = (self.first == place) & (own.status == MET)
            for rival in self.sheets:
                if rival is not own and (holds & (rival.status != FAILED)).any():
                    holds &= (rival.status == FAILED) | (own.lead_over(rival).low > ROUNDING_ERROR)
            recommended |= holds
        return recommended
