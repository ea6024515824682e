"""What a test set can show under a plan, before any candidate has been run."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import ndtri

from evidencepack.core import wording
from evidencepack.core.analysis.evidence import Evidence
from evidencepack.core.analysis.frames import LATENCY_SHARES, Frame, Frames, NoEvidenceError, Scope
from evidencepack.core.analysis.layout import Layout
from evidencepack.core.analysis.measures import ends
from evidencepack.core.analysis.outlook_results import GateOutlook, Outlook
from evidencepack.core.criteria import MeasuredCriterion
from evidencepack.core.gates import MeasuredGate
from evidencepack.core.items import Item
from evidencepack.core.measures import Measure
from evidencepack.core.plan import Rules
from evidencepack.core.scorers import Scoring
from evidencepack.core.stats.means import DIFFERENCES, Means
from evidencepack.core.stats.power import MOST_EXTRA_ITEMS, POWER, items_to_detect
from evidencepack.core.stats.quantiles import has_upper_limit

DISAGREEMENT = 0.2
_GAPS = np.arange(1, 1_001) / 1_000
_WORTH_DETECTING = (0.05, 0.02, 0.01)


def outlook(items: Sequence[Item], scoring: Scoring, rules: Rules, cluster_column: str = "") -> Outlook:
    frames = Frames(Layout(Evidence(items, scoring, [], cluster_column=cluster_column)), scoring, rules)
    frame = frames.of(Measure.QUALITY)
    level = frame.design.means(np.zeros(len(frame.places)), DIFFERENCES)
    gap = _smallest_gap(level)
    clusters = ", and that the items of one cluster go the same way" if cluster_column else ""
    return Outlook(
        items=len(items),
        smallest_gap=gap,
        gap_sentence=_gap_sentence(gap, len(items), (level.size**2 / level.size_squares).item()),
        assumption=(
            f"To detect a gap means to show it {POWER:.0%} of the time. This assumes that two candidates differ on "
            f"{DISAGREEMENT:.0%} of the items, or on as many as the gap needs{clusters}."
        ),
        gates=[_gate(gate, frames) for gate in rules.gates if isinstance(gate, MeasuredGate)],
        problems=[*frames.mix.problems, *_problems(frames)],
    )


def _smallest_gap(level: Means) -> float | None:
    variance = np.maximum(DISAGREEMENT, _GAPS) - _GAPS**2
    assumed = replace(level, mean=_GAPS, residual_squares=variance * level.size_squares)
    detected = _GAPS[assumed.low > ndtri(POWER) * assumed.standard_error]
    return float(detected[0]) if len(detected) else None


def _gap_sentence(gap: float | None, items: int, effective_items: float) -> str:
    reach = (
        "is too small to detect any gap" if gap is None else f"can detect a gap of about {wording.points(gap)} or more"
    )
    sentence = f"With {wording.count(items, 'item')}, this test set {reach} in quality between two candidates."
    if wanted := next((each for each in _WORTH_DETECTING if each <= (gap or 1) / 1.5), None):
        needed = float(f"{items_to_detect(wanted, DISAGREEMENT - wanted**2) * items / effective_items:.2g}")
        sentence += f" A gap of {wording.points(wanted, 0)} would take at least {needed:,.0f} items."
    return sentence


def _gate(gate: MeasuredGate, frames: Frames) -> GateOutlook:
    name = f"“{gate.name}”"
    if gate.test_set:
        sentence = f"{name} is judged on the set “{gate.test_set}”, and is not shown until a candidate has answered it."
        return GateOutlook(name=gate.name, items=None, can_be_met=None, sentence=sentence)
    try:
        frame = frames.of(gate.measure, Scope(gate.slice, gate.label))
    except NoEvidenceError as cause:
        return GateOutlook(name=gate.name, items=0, can_be_met=False, sentence=f"{name} cannot be met: {cause}.")
    items, would_do = len(frame.places), _would_do(gate, frame, frames)
    opening = f"{name} rests on {wording.count(items, 'item')}"
    if would_do(items):
        return GateOutlook(
            name=gate.name, items=items, can_be_met=True, sentence=f"{opening}, enough for it to be met."
        )
    needed = bisect_left(range(items + MOST_EXTRA_ITEMS), True, items, key=would_do)
    if not would_do(needed):
        sentence = (
            f"{opening}, and no number of items could show that a candidate reaches "
            f"{wording.limit(gate.measure, gate.limit)}. Set a limit that leaves some room for error."
        )
        return GateOutlook(name=gate.name, items=items, can_be_met=False, sentence=sentence)
    unit = "timed answers" if gate.measure in LATENCY_SHARES else "items"
    sentence = f"{opening}, too few for even a faultless candidate to meet it. It needs at least {needed:,} {unit}."
    return GateOutlook(name=gate.name, items=items, can_be_met=False, items_needed=needed, sentence=sentence)


def _would_do(gate: MeasuredGate, frame: Frame, frames: Frames) -> Callable[[int], bool]:
    """Whether a faultless candidate would meet the gate on so many items."""
    if gate.measure in LATENCY_SHARES:
        return lambda items: has_upper_limit(items, LATENCY_SHARES[gate.measure])
    worst, best = ends(gate.measure, frames.rules.volume)
    faultless, least = frame.design.means(np.ones(len(frame.places))), (gate.limit - worst) / (best - worst)
    return lambda items: bool(faultless.grown(np.array([items / len(frame.places)])).low.item() >= least)


def _problems(frames: Frames) -> list[str]:
    needs = [
        (f"No points can be given for “{each.name}”", each.measure)
        for each in frames.rules.criteria
        if isinstance(each, MeasuredCriterion)
    ]
    if frames.rules.costly_class.label:
        needs.insert(0, ("The costly class cannot be measured", Measure.SENSITIVITY))
    problems = []
    for consequence, measure in needs:
        try:
            frames.of(measure)
        except NoEvidenceError as cause:
            problems.append(f"{consequence}: {cause}.")
    return problems
