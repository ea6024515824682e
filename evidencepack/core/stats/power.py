"""How many items it takes to show something."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from evidencepack.core.stats.arrays import Floats
from evidencepack.core.stats.means import ALPHA

POWER = 0.8
MOST_EXTRA_ITEMS = 1_000_000

# Two significant figures, because the answer is no more exact than that.
_EXTRA_ITEMS = np.unique(np.outer(np.arange(1, 101), [1, 10, 100, 1_000, MOST_EXTRA_ITEMS // 100]))


class Doubt(NamedTuple):
    """An interval that must clear a line."""

    margins: Floats
    """By how much it would clear it at each `growth`, if the pattern of scores stayed the same."""
    standard_error: float


def growth(items: int) -> Floats:
    """The larger test sets that are considered, as multiples of this one."""
    return np.asarray(1 + _EXTRA_ITEMS / items, np.float64)


def items_to_settle(doubts: Sequence[Doubt], items: int) -> int | None:
    """The extra items that give an 80% chance that every interval clears its line, if the figures are true.

    The items already scored are kept, so only the new ones vary. None when a million more would not do.
    """
    factors = growth(items)
    chance = np.ones(len(factors))
    for margins, standard_error in doubts:
        chance *= ndtr(margins / np.maximum(standard_error * np.sqrt(factors - 1) / factors, 1e-12))
    enough = _EXTRA_ITEMS[chance >= POWER]
    return int(enough[0]) if len(enough) else None


def items_to_detect(gap: float, variance: float) -> int:
    """For paired differences of this variance. It is equation 9 of Miller's "Adding Error Bars to Evals" (2024)."""
    return math.ceil(float(ndtri(1 - ALPHA / 2) + ndtri(POWER)) ** 2 * variance / gap**2)
