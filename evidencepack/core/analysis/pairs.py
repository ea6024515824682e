"""Candidates compared two at a time, item by item."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from evidencepack.core.analysis.figures import GradedBy
from evidencepack.core.analysis.item_scores import ItemScores
from evidencepack.core.analysis.layout import Layout
from evidencepack.core.analysis.results import Difference, Pair, PairTest
from evidencepack.core.stats.means import ALPHA, Means
from evidencepack.core.stats.significance import holm, mcnemar_exact

_ROUNDING_ERROR = 1e-12


def paired(a: ItemScores, b: ItemScores, layout: Layout) -> Means:
    return a.on(layout.design).gap(b.on(layout.design), layout.design)


def difference(gap: Means) -> Difference:
    mean = gap.mean.item()
    return Difference(difference=mean if abs(mean) > _ROUNDING_ERROR else 0, low=gap.low.item(), high=gap.high.item())


def compare_all(scores: Mapping[str, ItemScores], layout: Layout, *, is_binary: bool) -> list[Pair]:
    """Every pair, with the earlier candidate as `a`."""
    independent = is_binary and layout.clusters in (None, len(layout.items))
    right_or_wrong = {key for key, own in scores.items() if independent and not own.partial.any()}
    gaps = {(a, b): paired(scores[a], scores[b], layout) for a, b in combinations(scores, 2)}
    tests = [
        _mcnemar(scores[a], scores[b]) if {a, b} <= right_or_wrong else (PairTest.INTERVAL, gap.p_of_zero.item())
        for (a, b), gap in gaps.items()
    ]
    adjusted = holm([p for _, p in tests])
    unchecked = {key for key, own in scores.items() if own.graded_by is GradedBy.UNCHECKED_JUDGE}
    return [
        Pair(
            a=a,
            b=b,
            test=test,
            p=p,
            p_adjusted=p_adjusted,
            separated=p_adjusted < ALPHA,
            is_unchecked=bool({a, b} & unchecked),
            **dict(difference(gap)),
        )
        for ((a, b), gap), (test, p), p_adjusted in zip(gaps.items(), tests, adjusted, strict=True)
    ]


def _mcnemar(a: ItemScores, b: ItemScores) -> tuple[PairTest, float]:
    only_a, only_b = np.count_nonzero(a.values > b.values), np.count_nonzero(a.values < b.values)
    return PairTest.MCNEMAR, mcnemar_exact(int(only_a), int(only_b))
