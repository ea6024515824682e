"""The array types that the statistics share."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Codes = NDArray[np.intp]
Flags = NDArray[np.bool_]


def encode(labels: Sequence[str], key: Callable[[str], Any] | None = None) -> tuple[list[str], Codes]:
    """The distinct labels in sorted order, and each label's place among them."""
    distinct = sorted(set(labels), key=key)
    places = {label: place for place, label in enumerate(distinct)}
    return distinct, np.fromiter(map(places.__getitem__, labels), np.intp, len(labels))


def totals_by(codes: Codes, values: Floats, length: int = 0) -> Floats:
    """The sum of the values under each code, added in the order given."""
    return np.asarray(np.bincount(codes, values, length), np.float64)
