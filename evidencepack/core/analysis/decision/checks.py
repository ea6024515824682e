"""Each of the plan's gates, applied to one candidate."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from evidencepack.core import wording
from evidencepack.core.analysis.decision.entrants import Entrant, answer_to
from evidencepack.core.analysis.decision.results import GateResult, GateStatus
from evidencepack.core.analysis.decision.versions import AS_MEASURED, Grown, Span, Versions
from evidencepack.core.analysis.frames import NoEvidenceError, NotReviewedError, Scope
from evidencepack.core.analysis.measures import Sample, Timings, is_unchecked
from evidencepack.core.gates import FactGate, Gate, MeasuredGate, Requirement
from evidencepack.core.offers import Offer
from evidencepack.core.stats.arrays import Codes, Flags, Floats
from evidencepack.core.stats.power import Doubt

STATUSES = list(GateStatus)
FAILED, NOT_SHOWN, MET = map(STATUSES.index, (GateStatus.FAILED, GateStatus.NOT_SHOWN, GateStatus.MET))
ROUNDING_ERROR = 1e-9


class Check(Protocol):
    @property
    def result(self) -> GateResult: ...

    def statuses(self, versions: Versions) -> Codes: ...

    def doubt(self, grown: Grown) -> Doubt | None:
        """What more items would do for a gate that is not shown. None when they would do nothing."""


def statuses_of(*, met: Flags, failed: Flags) -> Codes:
    return np.where(met, MET, np.where(failed, FAILED, NOT_SHOWN))


@dataclass(frozen=True)
class Settled:
    """A gate that the main test set has no bearing on."""

    result: GateResult

    def statuses(self, versions: Versions) -> Codes:
        return np.array([STATUSES.index(self.result.status)])

    def doubt(self, grown: Grown) -> None:
        return None


@dataclass(frozen=True)
class Measured:
    gate: MeasuredGate
    reading: Sample | Timings

    def _room(self, versions: Versions) -> Span:
        """How far the measure lies on the right side of the limit."""
        sign = 1 if self.gate.measure.higher_is_better else -1
        return versions.span(self.reading).mapped(-sign * self.gate.limit, sign)

    def statuses(self, versions: Versions) -> Codes:
        is_held = (self.gate.slice or self.gate.label) and not versions.varies_narrow_gates
        room = self._room(AS_MEASURED if is_held else versions)
        return statuses_of(met=room.low >= -ROUNDING_ERROR, failed=room.high < -ROUNDING_ERROR)

    def doubt(self, grown: Grown) -> Doubt:
        room = self._room(grown)
        margins: Floats = np.maximum(room.low, -room.high)
        return Doubt(margins, self._room(AS_MEASURED).error.item())

    @cached_property
    def result(self) -> GateResult:
        gate, figure = self.gate, self.reading.figure
        finding = (
            f"{wording.gate_subject(gate)} is {wording.figure_phrase(figure, gate.limit)}, "
            f"and the {'least' if gate.measure.higher_is_better else 'most'} allowed is "
            f"{wording.limit(gate.measure, gate.limit)}"
        )
        if is_unchecked(self.reading):
            finding += f", but {wording.UNCHECKED_CLAUSE}"
            return GateResult(
                name=gate.name, status=GateStatus.NOT_SHOWN, figure=figure, finding=finding, awaits_review=True
            )
        status = STATUSES[self.statuses(AS_MEASURED).item()]
        return GateResult(name=gate.name, status=status, figure=figure, finding=finding)


def check(gate: Gate, entrant: Entrant) -> Check:
    if isinstance(gate, FactGate):
        return Settled(_declared(gate, entrant.candidate.offer))
    if isinstance(gate, Requirement):
        return Settled(_required(gate, entrant.candidate.offer))
    try:
        side = gate.test_set and entrant.side_sets.performance(gate.test_set, entrant.candidate.key)
        reading = (side or entrant.performance).reading(gate.measure, Scope(gate.slice, gate.label), gate.rubric)
    except NoEvidenceError as cause:
        waits = isinstance(cause, NotReviewedError)
        return Settled(GateResult(name=gate.name, status=GateStatus.NOT_SHOWN, finding=str(cause), awaits_review=waits))
    measured = Measured(gate, reading)
    return Settled(measured.result) if side or is_unchecked(reading) else measured


def _declared(gate: FactGate, offer: Offer) -> GateResult:
    declared = getattr(offer.facts, gate.fact)
    if declared is None:
        finding = f"the offer does not declare its {wording.FACT_NAMES[gate.fact]}"
        return GateResult(name=gate.name, status=GateStatus.NOT_SHOWN, finding=finding)
    is_met = declared >= gate.limit if gate.fact.higher_is_better else declared <= gate.limit
    finding = (
        f"the offer declares {wording.fact(gate.fact, declared)}, "
        f"and the {'least' if gate.fact.higher_is_better else 'most'} allowed is {wording.fact(gate.fact, gate.limit)}"
    )
    return GateResult(name=gate.name, status=GateStatus.MET if is_met else GateStatus.FAILED, finding=finding)


def _required(gate: Requirement, offer: Offer) -> GateResult:
    status, finding = {
        True: (GateStatus.MET, "the offer answers yes"),
        False: (GateStatus.FAILED, "the offer answers no"),
        None: (GateStatus.NOT_SHOWN, "the offer does not answer this requirement"),
    }[answer_to(gate.name, offer.requirements)]
    return GateResult(name=gate.name, status=status, finding=finding)
