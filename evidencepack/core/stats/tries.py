"""The chance that at least one of several tries succeeds (Chen et al. 2021, "pass@k")."""

import math

import numpy as np

from evidencepack.core.stats.arrays import Codes, Floats


def pass_at_k(answers: int, right: int, tries: int) -> float:
    """The share of all ways to pick `tries` of the answers that include a right one. Too few are all picked."""
    tries = min(tries, answers)
    return 1 - math.comb(answers - right, tries) / math.comb(answers, tries)


def passes_at_k(answers: Codes, right: Codes, tries: int) -> Floats:
    """For each item. An item with no answer gets 0."""
    base = int(answers.max()) + 1
    kinds, kind_of_item = np.unique(answers * base + right, return_inverse=True)
    return np.array([pass_at_k(kind // base, kind % base, tries) for kind in kinds.tolist()])[kind_of_item]
