"""Random draws that are the same on every machine and in every release. docs/decision.md specifies them."""

import numpy as np
from numpy.typing import NDArray

from evidencepack.core.stats.arrays import Codes


def splitmix64(seed: int, count: int) -> NDArray[np.uint64]:
    """The first outputs of the SplitMix64 generator. NumPy's own generators may change between releases."""
    state = np.uint64(seed) + np.arange(1, count + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.asarray(state ^ (state >> np.uint64(31)), np.uint64)


def draws(seed: int, count: int, below: int) -> Codes:
    return (splitmix64(seed, count) % np.uint64(below)).astype(np.intp)
