"""One check against the award run, item by item."""

from collections.abc import Sequence

import numpy as np

from evidencepack.core.analysis import accuracy
from evidencepack.core.analysis.decision.checks import Measured
from evidencepack.core.analysis.decision.results import GateResult, GateStatus
from evidencepack.core.analysis.evidence import Evidence
from evidencepack.core.analysis.figures import Estimate
from evidencepack.core.analysis.frames import Frames, NoEvidenceError, Scope
from evidencepack.core.analysis.item_scores import averaged
from evidencepack.core.analysis.layout import Layout
from evidencepack.core.analysis.measures import Performance, Sample, Timings
from evidencepack.core.analysis.pairs import difference, paired
from evidencepack.core.analysis.serving import models_returned
from evidencepack.core.gates import MeasuredGate
from evidencepack.core.items import Answer, Outcome, Score
from evidencepack.core.monitoring.alarm import has_dropped
from evidencepack.core.monitoring.findings import CheckFinding, WatchedGate
from evidencepack.core.monitoring.scope import WatchScope
from evidencepack.core.scorers import Grader
from evidencepack.core.stats.arrays import Floats, totals_by


def compare(
    test_set: Evidence,
    scope: WatchScope,
    *,
    award: Sequence[Answer],
    checks: Sequence[Sequence[Answer]],
    expected_models: Sequence[str],
    allowed: float,
) -> CheckFinding:
    """Judge the last of `checks`, taking a chance of at most `allowed` of a false alarm.

    Every run is scored afresh, so that a newer scorer is never taken for a change in the model.
    """
    layout = Layout(test_set)
    frames = Frames(layout, test_set.scoring, test_set.rules)
    score = Grader(test_set.items, test_set.scoring).score if scope.is_scored else _did_not_fail
    then, *since = (Performance(frames, averaged(list(map(score, run)), layout), run) for run in (award, *checks))
    before, now = then.scores, since[-1].scores
    for_quality = allowed / 2 if scope.gates else allowed
    return CheckFinding(
        is_scored=scope.is_scored,
        award=Estimate(**accuracy.overall(before, layout)),
        now=Estimate(**accuracy.overall(now, layout)),
        change=difference(paired(now, before, layout)),
        worse_items=int(np.count_nonzero(now.values < before.values)),
        better_items=int(np.count_nonzero(now.values > before.values)),
        has_dropped=has_dropped(layout.design, before.values, [run.scores.values for run in since], for_quality),
        gates=[_watch(gate, then, since, (allowed - for_quality) / len(scope.gates)) for gate in scope.gates],
        models=list(models_returned(checks[-1])),
        expected_models=list(expected_models),
    )


def _did_not_fail(answer: Answer) -> Score:
    if answer.error or answer.cut_off or not answer.output.strip():
        return Score(answer.item_id, 0.0, Outcome.ERROR, "", "")
    return Score(answer.item_id, 1.0, Outcome.RIGHT, "", "")


def _watch(gate: MeasuredGate, then: Performance, since: Sequence[Performance], allowed: float) -> WatchedGate:
    try:
        readings = [run.reading(gate.measure, Scope(gate.slice, gate.label)) for run in (then, *since)]
    except NoEvidenceError as cause:
        result = GateResult(name=gate.name, status=GateStatus.NOT_SHOWN, finding=str(cause))
        return WatchedGate(result=result, has_worsened=False)
    award, *checks = (_item_values(reading, gate) for reading in readings)
    return WatchedGate(
        result=Measured(gate, readings[-1]).result,
        has_worsened=has_dropped(readings[0].frame.design, award, checks, allowed),
    )


def _item_values(reading: Sample | Timings, gate: MeasuredGate) -> Floats:
    """Higher is better. For latency, it is the share of an item's answers that were not over the limit."""
    if isinstance(reading, Sample):
        return reading.values
    places = reading.frame.places
    slow = totals_by(reading.places, (reading.times > gate.limit).astype(np.float64), places.max() + 1)
    timed = np.bincount(reading.places, minlength=len(slow))
    return np.asarray(1 - slow[places] / np.maximum(timed[places], 1))
