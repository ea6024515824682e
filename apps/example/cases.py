"""A made-up test item, with what the made-up models need in order to get it wrong believably."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from apps.files.models import Attachment
from evidencepack.core.export import write_table
from evidencepack.core.items import Item
from evidencepack.core.readers.targets import CANNOT_BE_ANSWERED


@dataclass(frozen=True)
class Case:
    item: Item
    tempting: str
    """The wrong answer that a model is likeliest to give."""
    difficulty: float
    """Multiplies every model's chance of a miss, so that they tend to miss the same items. About 1 on average."""
    reference: str = ""
    """What a reply may quote beside its answer."""
    misquotes: tuple[str, ...] = ()


def items_file(name: str, cases: Sequence[Case]) -> Attachment:
    rows = [_row(case.item) for case in cases]
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    return Attachment(name, write_table(columns, ([row[column] for column in columns] for row in rows), "csv"))


def _row(item: Item) -> dict[str, str]:
    target = item.targets[0] if len(item.targets) == 1 else _as_list(item.targets)
    return {
        "id": item.id,
        "input": item.input,
        "target": target or CANNOT_BE_ANSWERED,
        "choices": _as_list(item.choices),
        "context": item.context,
        "source": item.source,
        **item.slices,
    }


def _as_list(texts: Sequence[str]) -> str:
    return json.dumps(texts, ensure_ascii=False) if texts else ""
