"""A candidate's scores: on the whole test set, on each slice and under each other prompt."""

from typing import TypedDict

import numpy as np

from evidencepack.core.analysis.figures import GradedBy
from evidencepack.core.analysis.item_scores import MAIN_PROMPT, ItemScores
from evidencepack.core.analysis.layout import Layout
from evidencepack.core.analysis.pairs import difference, paired
from evidencepack.core.analysis.results import SliceResult, VariantResult
from evidencepack.core.stats.arrays import Flags, Floats
from evidencepack.core.stats.means import Design, Means


class Figures(TypedDict):
    """The fields of an `Estimate`."""

    items: int
    score: float
    low: float
    high: float
    right: int | None
    graded_by: GradedBy
    reviewed: int


def overall(scores: ItemScores, layout: Layout) -> Figures:
    return by_group(scores, layout.design)[0]


def slices(scores: ItemScores, layout: Layout) -> list[SliceResult]:
    return [
        SliceResult(column=slicing.column, value=value, **each)
        for slicing in layout.slicings
        for value, each in zip(slicing.values, by_group(scores, slicing.design), strict=True)
    ]


def variants(by_variant: dict[str, ItemScores], layout: Layout) -> list[VariantResult]:
    return [
        VariantResult(
            name=name,
            missing=scores.missing,
            change=difference(paired(scores, by_variant[MAIN_PROMPT], layout)),
            **overall(scores, layout),
        )
        for name, scores in by_variant.items()
        if name != MAIN_PROMPT
    ]


def by_group(scores: ItemScores, design: Design) -> list[Figures]:
    partial = scores.partial | (scores.graded_by is GradedBy.UNCHECKED_JUDGE)
    return figures(scores.on(design).means(design), design, scores.values, partial, scores.graded_by, scores.reviewed)


def figures(
    means: Means,
    design: Design,
    values: Floats,
    partial: Flags,
    graded_by: GradedBy = GradedBy.SCORER,
    reviewed: Flags | None = None,
) -> list[Figures]:
    """One for each of the design's groups. A group with any `partial` item has no count of right answers."""
    columns = np.stack(
        [
            design.count(),
            means.mean,
            means.low,
            means.high,
            design.count(values == 1),
            design.count(partial),
            np.zeros(len(means.mean)) if reviewed is None else design.count(reviewed),
        ]
    )
    return [
        Figures(
            items=int(items),
            score=score,
            low=low,
            high=high,
            right=None if unclear else int(right),
            graded_by=graded_by,
            reviewed=int(checked),
        )
        for items, score, low, high, right, unclear, checked in columns.T.tolist()
    ]
