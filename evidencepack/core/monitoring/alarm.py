"""When a lower score is a real drop, however many checks are made against the one award run."""

from collections.abc import Sequence

import numpy as np

from evidencepack.core.stats.arrays import Floats, totals_by
from evidencepack.core.stats.means import ALPHA, Design

FALSE_ALARMS_A_YEAR = 0.05

_WEEKLY_CHECKS = 53
_SPARE_CHECKS = 13
_STEPS = 16


def allowance(checks_this_year: int, candidates: int) -> float:
    """The chance of a false alarm that one check may take. It counts itself among the checks of the last 365 days.

    The shares add up to less than 1 over any number of checks, and never rise, so every span of a year keeps within
    the limit. The winner's run may have won by luck, so the limit is shared among all who could have won.
    """
    share = 1 / (_WEEKLY_CHECKS + _SPARE_CHECKS)
    if (extra := checks_this_year - _WEEKLY_CHECKS) > 0:
        share *= _SPARE_CHECKS**2 / ((_SPARE_CHECKS + extra - 1) * (_SPARE_CHECKS + extra))
    return FALSE_ALARMS_A_YEAR * share / candidates


def has_dropped(design: Design, award: Floats, checks: Sequence[Floats], allowed: float) -> bool:
    """Whether the last of these checks is really worse: by itself, or along with the ones before it."""
    runs = np.array([totals_by(design.units, values * design.weights) for values in (award, *checks)])
    alone = chance_of_lead(runs[[0, -1]])
    # Earlier checks may only confirm a drop that the last one shows, or a model that was put right would still alert.
    return alone <= allowed / 2 or (alone <= ALPHA and chance_of_lead(runs) <= allowed / 2)


def chance_of_lead(runs: Floats) -> float:
    """The exact chance that the first run does this well, were each unit's scores dealt to the runs at random.

    There is a row for each run and a column for each unit. For two runs of right/wrong scores it is McNemar's test.
    """
    leads = runs - runs.min(axis=0)
    leads = leads[:, leads.any(axis=0)]
    if not leads.size:
        return 1.0
    # Rounding treats every run alike, so the test stays exact.
    steps = np.rint(leads * (_STEPS / leads.max())).astype(np.intp)
    steps //= np.gcd.reduce(steps, axis=None)
    chances = (steps[:, :, None] == np.arange(steps.max() + 1)).mean(axis=0)
    return float(np.clip(_distribution_of_sum(chances)[steps[0].sum() :].sum(), 0, 1))


def _distribution_of_sum(chances: Floats) -> Floats:
    """Each row is one unit's distribution over 0, 1, 2 and so on. Rows are convolved in pairs until one is left."""
    while len(chances) > 1:
        width = chances.shape[1]
        if len(chances) % 2:
            chances = np.vstack([chances, np.eye(1, width)])
        spectra = np.fft.rfft(chances, 2 * width)
        chances = np.fft.irfft(spectra[::2] * spectra[1::2])
    return np.asarray(chances[0])
