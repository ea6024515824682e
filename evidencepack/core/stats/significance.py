"""The exact test for paired right/wrong scores, and the allowance for making many tests."""

from collections.abc import Sequence

import numpy as np
from scipy.special import betainc


def mcnemar_exact(only_a: int, only_b: int) -> float:
    """The two-sided p-value, from the numbers of items that just one of two candidates got right."""
    if only_a == only_b:
        return 1.0
    fewer, more = sorted((only_a, only_b))
    return min(1.0, 2 * float(betainc(more, fewer + 1, 0.5)))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values, in the order given."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.asarray(p_values)[order] * np.arange(len(order), 0, -1))
    return [min(1.0, float(p)) for p in adjusted]
