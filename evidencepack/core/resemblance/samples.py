"""A sample of a benchmark's items, from a file."""

from dataclasses import replace

from evidencepack.core.items import Item
from evidencepack.core.readers.collector import collector_paused
from evidencepack.core.readers.columns import ColumnMapping
from evidencepack.core.readers.items import item_layout, items_from
from evidencepack.core.readers.limits import check_count

MAX_SAMPLE_ITEMS = 50_000


def read_sample(content: bytes, name: str, mapping: ColumnMapping | None = None) -> list[Item]:
    """Read as a test set is, except that answers are optional: many benchmarks keep theirs private."""
    with collector_paused():
        layout = item_layout(content, name, mapping, need_targets=False)
        check_count(name, len(layout.table), MAX_SAMPLE_ITEMS, "items")
        return [item if item.has_key else replace(item, targets=()) for item in items_from(layout).items]
