"""The slices on which a candidate is really worse than elsewhere or than a rival, and those the plan calls critical."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from evidencepack.core.analysis.accuracy import by_group
from evidencepack.core.analysis.details.results import CriticalSlice, Rival, WeakSlice
from evidencepack.core.analysis.figures import Difference, Estimate
from evidencepack.core.analysis.frames import Frames
from evidencepack.core.analysis.item_scores import ItemScores
from evidencepack.core.analysis.layout import Layout, Slicing
from evidencepack.core.analysis.mix import Mix
from evidencepack.core.stats.arrays import Floats
from evidencepack.core.stats.contrasts import Rests, p_of_lower
from evidencepack.core.stats.means import ALPHA, Means
from evidencepack.core.stats.significance import holm, mcnemar_exact


@dataclass(frozen=True)
class _Comparison:
    """One test on each slice of a column: a candidate against its own other items, or against a rival."""

    candidate: str
    rival: str | None
    p: Floats
    means: Means
    """Of the other items, or of the candidate minus the rival."""


def weak_slices(scores: Mapping[str, ItemScores], frames: Frames) -> tuple[int, list[WeakSlice]]:
    """The number of comparisons made, and the slices that stay weak after Holm's allowance for all of them."""
    layout = frames.layout
    known = {slicing.column: slicing for slicing in (*layout.slicings, frames.mix.slicing) if slicing}
    slicings = [slicing for slicing in known.values() if len(slicing.values) > 1]
    independent = frames.is_binary and layout.clusters in (None, len(layout.items))
    right_or_wrong = {key for key, own in scores.items() if independent and not own.partial.any()}
    columns = [list(_compare(slicing, scores, layout, right_or_wrong)) for slicing in slicings]
    p = np.concatenate([[], *(comparison.p for column in columns for comparison in column)])
    threshold = p[np.array(holm(p.tolist())) < ALPHA].max(initial=-1)
    return len(p), [
        weak
        for slicing, column in zip(slicings, columns, strict=True)
        for weak in _shown_weak(slicing, column, threshold, scores, layout)
    ]


def _compare(
    slicing: Slicing, scores: Mapping[str, ItemScores], layout: Layout, right_or_wrong: set[str]
) -> Iterator[_Comparison]:
    design, rests = slicing.design, Rests(slicing.codes, layout.cluster_codes)
    sliced = {key: own.on(design) for key, own in scores.items()}
    for key, own in scores.items():
        whole = own.on(layout.design)
        others = rests.means(whole.values).allowing(whole.allowance)
        yield _Comparison(key, None, p_of_lower(sliced[key].means(design), others), others)
    for a, b in combinations(scores, 2):
        gaps = scores[a].values - scores[b].values
        means = sliced[a].gap(sliced[b], design)
        if {a, b} <= right_or_wrong:
            p = np.array(list(map(mcnemar_exact, design.count(gaps > 0).tolist(), design.count(gaps < 0).tolist())))
        else:
            p = means.p_of_zero
        yield _Comparison(a, b, p, means)


def _shown_weak(
    slicing: Slicing, comparisons: list[_Comparison], threshold: float, scores: Mapping[str, ItemScores], layout: Layout
) -> Iterator[WeakSlice]:
    overall = {key: own.on(layout.design).values.mean() for key, own in scores.items()}
    elsewhere: dict[tuple[str, int], float] = {}
    rivals: dict[tuple[str, int], list[Rival]] = {}
    for test in comparisons:
        if not (places := np.flatnonzero(test.p <= threshold).tolist()):
            continue
        if test.rival is None:
            elsewhere |= {(test.candidate, place): test.means.mean[place] for place in places}
            continue
        for place, (gap, low, high) in zip(
            places, np.stack([test.means.mean, test.means.low, test.means.high]).T[places].tolist(), strict=True
        ):
            ahead, behind = test.candidate, test.rival
            if gap < 0:
                ahead, behind, gap, low, high = behind, ahead, -gap, -high, -low
            lead = Difference(difference=gap, low=low, high=high)
            rival = Rival(candidate=ahead, lead=lead, trails_overall=bool(overall[ahead] < overall[behind]))
            rivals.setdefault((behind, place), []).append(rival)
    for key, own in scores.items():
        if places := sorted({place for candidate, place in (*elsewhere, *rivals) if candidate == key}):
            results = _estimates(own, slicing)
            for place in places:
                yield WeakSlice(
                    candidate=key,
                    column=slicing.column,
                    value=slicing.values[place],
                    result=results[place],
                    elsewhere=elsewhere.get((key, place)),
                    rival=max(rivals.get((key, place), []), key=_how_telling, default=None),
                )


def _estimates(scores: ItemScores, slicing: Slicing) -> list[Estimate]:
    return [Estimate(**figures) for figures in by_group(scores, slicing.design)]


def _how_telling(rival: Rival) -> tuple[bool, float]:
    return rival.trails_overall, rival.lead.difference


def critical_slices(scores: Mapping[str, ItemScores], mix: Mix) -> list[CriticalSlice]:
    if not (mix.slicing and mix.critical):
        return []
    results = {key: _estimates(own, mix.slicing) for key, own in scores.items()}
    return [
        CriticalSlice(column=mix.slicing.column, value=value, results={key: own[place] for key, own in results.items()})
        for place, value in enumerate(mix.slicing.values)
        if value in mix.critical
    ]
