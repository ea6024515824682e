"""The reasonable versions of an evaluation, kind by kind."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

import numpy as np

from evidencepack.core.analysis.decision.contest import Contest, Entry
from evidencepack.core.analysis.decision.versions import AS_MEASURED, OtherItems, OtherWeights, Versions
from evidencepack.core.analysis.frames import Frames
from evidencepack.core.analysis.item_scores import MAIN_PROMPT, ItemScores, averaged
from evidencepack.core.analysis.layout import Layout, Slicing
from evidencepack.core.analysis.measures import Performance
from evidencepack.core.criteria import MeasuredCriterion
from evidencepack.core.gates import MeasuredGate
from evidencepack.core.plan import Rules
from evidencepack.core.stats.arrays import Codes, Floats
from evidencepack.core.stats.draws import draws
from evidencepack.core.stats.variations import Recounted, Reweighted

RESAMPLES = 200
MOST_BLOCKS = 2_000
MOST_TRIES = 5
BLOCK_SEED, RESAMPLE_SEED = 1, 2


def resampled(layout: Layout) -> Versions:
    """Items or whole clusters, drawn with replacement. Many of them are first dealt into blocks at random."""
    unit_of_item = layout.design.units
    units = int(unit_of_item.max()) + 1
    blocks = min(units, MOST_BLOCKS)
    block_of_item = unit_of_item if units == blocks else draws(BLOCK_SEED, units, blocks)[unit_of_item]
    drawn = draws(RESAMPLE_SEED, RESAMPLES * blocks, blocks).reshape(RESAMPLES, blocks)
    counts = np.array([np.bincount(row, minlength=blocks) for row in drawn], np.float64)
    return OtherItems(
        RESAMPLES, lambda frame: Recounted(frame.design, block_of_item[frame.places], counts), narrow_gates=True
    )


def slicings(frames: Frames) -> Iterator[tuple[Slicing, Floats]]:
    """Each column that divides the items, with each slice's share of the weight."""
    columns = {each.column: each for each in (frames.mix.slicing, *frames.layout.slicings) if each}
    for _, slicing in sorted(columns.items()):
        weights = np.bincount(slicing.codes, frames.mix.weights)
        if np.count_nonzero(weights) > 1:
            yield slicing, weights / weights.sum()


def reweighted(slicing: Slicing, slices: Codes, factors: Floats) -> Versions:
    return OtherItems(
        len(slices),
        lambda frame: Reweighted(frame.design, slicing.codes[frame.places], slices, factors),
        narrow_gates=False,
    )


def other_criterion_weights(rules: Rules, criteria: Codes, factors: Floats) -> Versions:
    weights = np.outer([criterion.weight for criterion in rules.criteria], np.ones(len(criteria)))
    weights[criteria, np.arange(len(criteria))] *= factors
    return OtherWeights(weights)


def each_with(places: Codes, factors: Sequence[float]) -> tuple[Codes, Floats]:
    return np.repeat(places, len(factors)), np.tile(np.array(factors, np.float64), len(places))


def prompts(entries: Sequence[Entry]) -> Iterator[tuple[str, Contest]]:
    """Each other prompt that every candidate answered."""
    shared = set.intersection(*(set(entry.entrant.prompts) for entry in entries)) - {MAIN_PROMPT}
    for name in sorted(shared):
        yield f"using the prompt “{name}”", _rescored(entries, [entry.entrant.prompts[name] for entry in entries])


def tries(entries: Sequence[Entry], layout: Layout) -> Iterator[tuple[str, Contest]]:
    """Each repeat on its own. An item with fewer answers starts again from its first."""
    scores = [entry.entrant.performance.scores for entry in entries]
    most = min(MOST_TRIES, max(own.repeats.most for own in scores))
    if most > 1 and entries[0].entrant.performance.frames.quality_rubric is None:
        singles = [_single_tries(own, most, layout) for own in scores]
        for number, chosen in enumerate(zip(*singles, strict=True), start=1):
            yield f"counting only try {number} at each item", _rescored(entries, chosen)


def judges(entries: Sequence[Entry], others: Sequence[str]) -> Iterator[tuple[str, Contest]]:
    """Each other judge that has seen every answer under each rubric that the decision rests on."""
    frames = entries[0].entrant.performance.frames
    parts = (*frames.rules.gates, *frames.rules.criteria)
    named = {each.rubric for each in parts if isinstance(each, MeasuredGate | MeasuredCriterion)}
    rubrics = [rubric for rubric in {*named, frames.quality_rubric} if rubric]
    judged = [entry.entrant.performance.judged for entry in entries]
    for judge in others if rubrics else ():
        if all(own and own.unchecked(rubric, judge) for own in judged for rubric in rubrics):
            yield (
                f"using the judge “{judge}”",
                _contest(entries, [e.entrant.performance.rejudged(judge) for e in entries]),
            )


def _single_tries(scores: ItemScores, count: int, layout: Layout) -> list[ItemScores]:
    ordered = sorted(scores.rows, key=attrgetter("item_id", "repeat", "value", "extracted"))
    by_item = [list(rows) for _, rows in groupby(ordered, attrgetter("item_id"))]
    return [averaged([rows[number % len(rows)] for rows in by_item], layout) for number in range(count)]


def _rescored(entries: Sequence[Entry], scores: Sequence[ItemScores]) -> Contest:
    pairs = zip(entries, scores, strict=True)
    return _contest(entries, [entry.entrant.performance.rescored(own) for entry, own in pairs])


def _contest(entries: Sequence[Entry], performances: Sequence[Performance]) -> Contest:
    others = [
        Entry(replace(entry.entrant, performance=own), entry.fixed)
        for entry, own in zip(entries, performances, strict=True)
    ]
    return Contest.of(others, AS_MEASURED)
