"""What every harness's file is turned into."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from evidencepack.core.readers.cells import Cell, Table, as_text
from evidencepack.core.readers.values import verdict

_ITEM_COLUMNS = ("id", "input", "target", "choices", "metadata")
_LOWER_IS_BETTER = re.compile(
    r"(?<![a-z])(?:mae|mape|r?mse|[tcw]er|brier|loss|perplexity|ppl|bits_per_byte|error|distance)(?![a-z])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class HarnessLog:
    table: Table
    """A row for each answer, with the standard columns of items and answers."""
    scores: list[str]
    """The columns that hold the harness's scores."""

    @property
    def verdicts(self) -> list[str]:
        """The scores that could be an answer's verdict."""
        return [
            column
            for column in self.scores
            if not _LOWER_IS_BETTER.search(column) and _are_verdicts(self.table.cells[column])
        ]

    def item_table(self) -> Table:
        first_rows: dict[tuple[str, str], int] = {}
        for index, key in enumerate(zip(self.table.texts("id"), self.table.texts("input"), strict=True)):
            first_rows.setdefault(key, index)
        rows = first_rows.values()
        return replace(
            self.table,
            cells={
                column: [cells[index] for index in rows]
                for column, cells in self.table.cells.items()
                if column in _ITEM_COLUMNS and (column in {"id", "input"} or any(cells))
            },
            row_numbers=[self.table.row_numbers[index] for index in rows],
        )

    def answer_table(self) -> Table:
        unused = set(_ITEM_COLUMNS) - {"id", "input"}
        return replace(
            self.table, cells={name: cells for name, cells in self.table.cells.items() if name not in unused}
        )


def _are_verdicts(cells: Sequence[Cell]) -> bool:
    try:
        return bool({verdict(text) for text in set(map(as_text, cells))} - {None})
    except ValueError:
        return False
