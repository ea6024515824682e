"""Which of the plan's measures a check can take again without a judge or a person."""

from collections.abc import Sequence

from evidencepack.core import wording
from evidencepack.core.analysis.decision.results import GateResult
from evidencepack.core.analysis.figures import Finding
from evidencepack.core.gates import MeasuredGate
from evidencepack.core.plan import Rules
from evidencepack.core.scorers import Scoring


class WatchScope(Finding):
    is_scored: bool
    gates: list[MeasuredGate]
    unwatched_gates: list[str]

    @property
    def sentences(self) -> list[str]:
        if not self.is_scored:
            return [
                "Quality was judged by rubric, or graded elsewhere, and cannot be rescored by machine. "
                "Only the model’s identity and the share of failed answers are watched."
            ]
        gates = [f"the gate “{gate.name}”" for gate in self.gates]
        sentences = [f"A check watches {wording.listed(['quality', *gates, 'the name that the model gives'])}."]
        if self.unwatched_gates:
            sentences.append(
                f"It does not watch {wording.quoted(self.unwatched_gates, 'or', most=50)}: a gate is left out if it "
                "rests on a rubric or another set of items, or had no figure at the award."
            )
        return sentences


def watch_scope(rules: Rules, scoring: Scoring, at_award: Sequence[GateResult]) -> WatchScope:
    is_scored = scoring.scorer.needs_key and not rules.quality_rubric
    with_figure = {result.name for result in at_award if result.figure}
    measured = [gate for gate in rules.gates if isinstance(gate, MeasuredGate)]
    gates = [gate for gate in measured if is_scored and gate.name in with_figure and not (gate.rubric or gate.test_set)]
    return WatchScope(
        is_scored=is_scored, gates=gates, unwatched_gates=[gate.name for gate in measured if gate not in gates]
    )
