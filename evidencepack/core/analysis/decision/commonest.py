"""The gate that every task with labels has: do better than always giving the commonest label."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from evidencepack.core import wording
from evidencepack.core.analysis.decision.checks import ROUNDING_ERROR, STATUSES, statuses_of
from evidencepack.core.analysis.decision.results import GateResult, GateStatus
from evidencepack.core.analysis.decision.versions import AS_MEASURED, Grown, Span, Versions
from evidencepack.core.analysis.frames import Frames, NoEvidenceError
from evidencepack.core.analysis.labels import NO_LABEL
from evidencepack.core.analysis.measures import Performance, Sample
from evidencepack.core.measures import Measure
from evidencepack.core.scorers import ScorerName
from evidencepack.core.stats.arrays import Codes, Floats, totals_by
from evidencepack.core.stats.power import Doubt

NAME = "Better than one fixed answer"


@dataclass(frozen=True, eq=False)
class FixedAnswer:
    label: str
    values: Floats
    """What it would score on each item of the frame for quality."""
    score: float


def fixed_answer(frames: Frames) -> FixedAnswer | None:
    """None unless the task has labels, and more than one. Nobody has judged a fixed answer against a rubric."""
    if frames.quality_rubric is not None or not _has_labels(frames):
        return None
    frame, labels = frames.of(Measure.QUALITY), frames.labels
    true, weights = labels.true[frame.places], frame.design.weights
    known = true != NO_LABEL
    if not known.any():
        return None
    commonest = int(totals_by(true[known], weights[known]).round(12).argmax())
    items = [frames.layout.items[place] for place in frame.places]
    also = [len(item.targets) > 1 and commonest in map(labels.code, item.targets) for item in items]
    values = ((true == commonest) | np.array(also)).astype(np.float64)
    if values.all():
        return None
    return FixedAnswer(labels.names[commonest], values, float(np.average(values, weights=weights)))


def _has_labels(frames: Frames) -> bool:
    """Whatever the scorer is called, a key that gives most items the same answer is a set of labels."""
    if frames.scoring.scorer is ScorerName.LABEL:
        return True
    items = frames.layout.items
    ((targets, count),) = Counter([item.targets[:1] for item in items]).most_common(1)
    return bool(targets) and len(items) / 2 < count < len(items)


class BeatsFixedAnswer:
    """Shown by a higher quality or, where the plan names a costly class, by telling that class from the rest.

    A screen for a rare disease may rightly trade plain accuracy for catching it. No fixed answer can bring
    sensitivity and specificity together to more than 100%.
    """

    def __init__(self, fixed: FixedAnswer, performance: Performance) -> None:
        self._fixed, self._quality = fixed, performance.sample(Measure.QUALITY)
        self._costly = performance.frames.rules.costly_class.label
        self._sides: list[Sample] = []
        with suppress(NoEvidenceError):
            self._sides = [performance.sample(Measure.SENSITIVITY), performance.sample(Measure.SPECIFICITY)]

    def _leads(self, versions: Versions) -> list[Span]:
        leads = [Span.of(versions.gap(self._quality, replace(self._quality, values=self._fixed.values)))]
        if self._sides:
            caught, cleared = (Span.of(versions.own(side)) for side in self._sides)
            leads.append(Span(*map(np.add, caught, cleared)).mapped(-1, 1))
        return leads

    def statuses(self, versions: Versions) -> Codes:
        leads = self._leads(versions)
        best, surest = np.max([lead.value for lead in leads], 0), np.max([lead.low for lead in leads], 0)
        return statuses_of(met=surest > ROUNDING_ERROR, failed=best <= ROUNDING_ERROR)

    def doubt(self, grown: Grown) -> Doubt:
        now = self._leads(AS_MEASURED)
        nearest = int(np.argmax([lead.value / np.maximum(lead.value - lead.low, ROUNDING_ERROR) for lead in now]))
        return Doubt(self._leads(grown)[nearest].low, now[nearest].error.item())

    @cached_property
    def result(self) -> GateResult:
        status, figure = STATUSES[self.statuses(AS_MEASURED).item()], self._quality.figure
        finding = (
            f"it scores {wording.percent(figure.value / 100, 1)}, and always answering “{self._fixed.label}” "
            f"scores {wording.percent(self._fixed.score, 1)}"
        )
        if self._sides:
            caught, cleared = (wording.percent(side.figure.value / 100) for side in self._sides)
            finding += f"; it catches {caught} of “{self._costly}” and clears {cleared} of the rest"
        if status is GateStatus.NOT_SHOWN:
            finding += ", so its advantage could be chance"
        return GateResult(name=NAME, status=status, figure=figure, finding=finding)
