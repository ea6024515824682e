"""What a check found, and the words for it. Pages load this, so no numerical library is imported."""

from evidencepack.core import wording
from evidencepack.core.analysis.decision.results import GateResult, GateStatus
from evidencepack.core.analysis.figures import Difference, Estimate, Finding

POOLED_CHECKS = 4
"""A check is judged alone, and also as the last of this many."""


class WatchedGate(Finding):
    result: GateResult
    has_worsened: bool
    """Whether its measure is really worse than at the award."""

    @property
    def raises_alert(self) -> bool:
        return self.result.status is GateStatus.FAILED and self.has_worsened

    @property
    def sentence(self) -> str:
        name, status, finding = self.result.name, self.result.status, self.result.finding
        sentence = f"The gate “{name}” is {status.label.lower()}: {finding}."
        if status is GateStatus.FAILED and not self.has_worsened:
            return f"{sentence} That is not clearly worse than at the award, so it raises no alert."
        return sentence


class CheckFinding(Finding):
    is_scored: bool
    """False when no machine can rescore quality. The figures are then the share of answers that did not fail."""
    award: Estimate
    now: Estimate
    change: Difference
    """This check minus the award run."""
    worse_items: int
    better_items: int
    has_dropped: bool
    gates: list[WatchedGate]
    models: list[str]
    """The names that the endpoint returned."""
    expected_models: list[str]

    @property
    def new_models(self) -> list[str]:
        return [name for name in self.models if name not in self.expected_models] if self.expected_models else []

    @property
    def subject(self) -> str:
        return "quality" if self.is_scored else "the share of answers that did not fail"

    @property
    def alerts(self) -> list[str]:
        alerts = [self._comparison] if self.has_dropped else []
        alerts += [gate.sentence for gate in self.gates if gate.raises_alert]
        if self.new_models:
            new, expected = wording.quoted(self.new_models), wording.quoted(self.expected_models)
            alerts.append(f"The endpoint now gives the model’s name as {new}, in place of {expected}.")
        return alerts

    @property
    def kinds_of_alert(self) -> str:
        """For example "a drop and a failed gate". It holds no figure, so it can go in an email."""
        found = {
            "a drop" if self.is_scored else "more failed answers": self.has_dropped,
            "a failed gate": any(gate.raises_alert for gate in self.gates),
            "another model name": self.new_models,
        }
        return wording.listed([kind for kind, is_found in found.items() if is_found])

    @property
    def sentences(self) -> list[str]:
        """The alerts, then whatever else a reader should know."""
        failed = [gate.sentence for gate in self.gates if gate.result.status is GateStatus.FAILED]
        return list(dict.fromkeys([*self.alerts, self._comparison, *failed]))

    @property
    def figures(self) -> list[float]:
        """The local figures that the chair may quote."""
        gates = [gate.result.figure for gate in self.gates if gate.result.figure]
        return [*self.award.figures, *self.now.figures, *self.change.figures, *(f for g in gates for f in g.figures)]

    @property
    def _comparison(self) -> str:
        subject, now, then = self.subject.capitalize(), wording.score(self.now), wording.score(self.award)
        if not (self.worse_items or self.better_items):
            return f"{subject} is {now}, and every item did as it did at the award."
        items = f"{wording.count(self.worse_items, 'item')} did worse and {self.better_items:,} did better"
        if self.has_dropped:
            size = wording.points(self.change.difference)
            return (
                f"{subject} has dropped by {size}, from {then} to {now}: {items}, which is more than chance explains."
            )
        sentence = f"{subject} is {now}, against {then} at the award: {items}."
        if self.change.high < 0:
            return f"{sentence} That is lower, but chance alone gives such a gap now and then over a year of checks."
        return f"{sentence} That is no evidence of a drop."
