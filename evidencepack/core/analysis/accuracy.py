"""A candidate's scores: on the whole test set, on each slice and under each other prompt."""

from typing import TypedDict

import numpy as np

from evidencepack.core.analysis.figures import GradedBy
from evidencepack.core.analysis.item_scores import MAIN_PROMPT, ItemScores
from evidencepack.core.analysis.layout import Layout
from evidencepack.core.analysis.pairs import difference, paired
from evidencepack.core.analysis.results import SliceResult, VariantResult
from evidencepack.core.stats.means import Design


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
        SliceResult(column=slicing.column, value=value, **figures)
        for slicing in layout.slicings
        for value, figures in zip(slicing.values, by_group(scores, slicing.design), strict=True)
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
    means = scores.on(design).means(design)
    columns = np.stack(
        [
            design.count(),
            means.mean,
            means.low,
            means.high,
            design.count(scores.values == 1),
            design.count(scores.partial | (scores.graded_by is GradedBy.UNCHECKED_JUDGE)),
            np.zeros(len(means.mean)) if scores.reviewed is None else design.count(scores.reviewed),
        ]
    )
    return [
        Figures(
            items=int(items),
            score=score,
            low=low,
            high=high,
            right=None if partial else int(right),
            graded_by=scores.graded_by,
            reviewed=int(reviewed),
        )
        for items, score, low, high, right, partial, reviewed in columns.T.tolist()
    ]
