"""How many more items would settle a lead."""

from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr

from evidencepack.core.stats.means import Means

POWER = 0.8
MOST_EXTRA_ITEMS = 1_000_000

# Two significant figures, because the answer is no more exact than that.
_EXTRA_ITEMS = np.unique(np.outer(np.arange(1, 101), [1, 10, 100, 1_000, MOST_EXTRA_ITEMS // 100]))


def items_to_settle(leads: Sequence[Means], items: int) -> int | None:
    """The extra items that give an 80% chance that every lead's interval clears zero, if the leads are real.

    The items already scored are kept, so only the new ones vary. None when a million more would not do.
    """
    factors = 1 + _EXTRA_ITEMS / items
    chance = np.ones(len(factors))
    for lead in leads:
        margin = lead.grown(factors).low
        spread = lead.standard_error * np.sqrt(factors - 1) / factors
        chance *= ndtr(margin / np.maximum(spread, 1e-12))
    enough = _EXTRA_ITEMS[chance >= POWER]
    return int(enough[0]) if len(enough) else None
