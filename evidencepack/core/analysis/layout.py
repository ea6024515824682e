"""The test set's shape: the order of its items, their clusters and their slices."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from evidencepack.core.analysis.evidence import Evidence
from evidencepack.core.analysis.results import BLANK_SLICE
from evidencepack.core.errors import InputError
from evidencepack.core.items import Item
from evidencepack.core.stats.arrays import Codes, encode
from evidencepack.core.stats.means import Design

MAX_SLICES_IN_A_COLUMN = 1_000


@dataclass(frozen=True)
class Slicing:
    column: str
    values: list[str]
    codes: Codes
    """Each item's place in `values`."""
    design: Design
    """Its groups are the slices, in the order of `values`."""


class Layout:
    """Items are put in order of id, so that sums, and with them every figure, ignore the order of the rows."""

    def __init__(self, evidence: Evidence) -> None:
        self.items = sorted(evidence.items, key=attrgetter("id"))
        if not self.items:
            raise InputError("The test set has no items.")
        self.places = {item.id: place for place, item in enumerate(self.items)}
        self.cluster_codes = _clusters(evidence.cluster_column, self.items) if evidence.cluster_column else None
        self.design = Design.whole(len(self.items), self.cluster_codes)
        self.slicings = [self.slicing(column) for column in dict.fromkeys(evidence.slice_columns)]

    @property
    def clusters(self) -> int | None:
        return None if self.cluster_codes is None else int(self.cluster_codes.max()) + 1

    def slicing(self, column: str) -> Slicing:
        values, codes = encode([cell or BLANK_SLICE for cell in _cells(column, self.items)], key=_reading_order)
        if len(values) > MAX_SLICES_IN_A_COLUMN:
            raise InputError(
                f"The column “{column}” has {len(values):,} different values, and a slice column may have "
                f"{MAX_SLICES_IN_A_COLUMN:,}. If its groups are a sample of many more, use it for clusters instead."
            )
        return Slicing(column, values, codes, Design(codes, self.cluster_codes))


def _cells(column: str, items: Sequence[Item]) -> list[str]:
    return [item.slices.get(column, "").strip() for item in items]


def _clusters(column: str, items: Sequence[Item]) -> Codes:
    cells = _cells(column, items)
    if empty := cells.count(""):
        others = f", nor for {empty - 1:,} more" if empty > 1 else ""
        raise InputError(
            f"The column “{column}” has no value for item “{items[cells.index('')].id}”{others}. "
            "Every item must belong to a cluster: give an item that stands alone a value of its own."
        )
    return encode(cells)[1]


def _reading_order(value: str) -> tuple[bool, str, str]:
    """Alphabetical, with 2 before 10 and the blank slice last."""
    return value == BLANK_SLICE, re.sub(r"\d+", lambda digits: digits[0].zfill(20), value.casefold()), value
