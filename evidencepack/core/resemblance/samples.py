"""A sample of a benchmark's items, from a file."""

from dataclasses import replace

from evidencepack.core.items import Item
from evidencepack.core.readers.collector import collector_paused
from evidencepack.core.readers.columns import ITEMS, ColumnMapping, lay_out
from evidencepack.core.readers.items import item_layout, items_from
from evidencepack.core.readers.limits import check_count
from evidencepack.core.readers.targets import CANNOT_BE_ANSWERED

MAX_SAMPLE_ITEMS = 50_000


def read_sample(content: bytes, name: str, mapping: ColumnMapping | None = None) -> list[Item]:
    """Read as a test set is, except that answers are optional: many benchmarks keep theirs private."""
    with collector_paused():
        layout = item_layout(content, name, mapping)
        table = layout.table
        check_count(name, len(table), MAX_SAMPLE_ITEMS, "items")
        column = layout.column("target") or "target"
        given = table.cells.get(column, [None] * len(table))
        targets = [CANNOT_BE_ANSWERED if cell in (None, "") else cell for cell in given]
        return items_from(lay_out(replace(table, cells=table.cells | {column: targets}), ITEMS, mapping)).items
