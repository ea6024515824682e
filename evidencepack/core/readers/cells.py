"""A table and its cells, whichever format they came from."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any, TypeAlias, cast

import orjson

from evidencepack.core.readers.problems import Problems, quoted


@dataclass(frozen=True)
class Unreadable:
    """A workbook cell without a value. It matters only if its column is used."""

    reason: str


Cell: TypeAlias = str | bytes | bool | list[Any] | dict[str, Any] | Unreadable | None
"""Bytes are a JSON number as it was written, so that 2.10 keeps its zero. No other marker is as quick to make."""

# Python writes NaN where pandas had an empty cell, so that one becomes None.
_CONSTANTS = {"Infinity": "Infinity", "-Infinity": "-Infinity"}
JSON = json.JSONDecoder(parse_int=str.encode, parse_float=str.encode, parse_constant=_CONSTANTS.get)


def as_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bytes):
        return cell.decode()
    if cell is None or isinstance(cell, Unreadable):
        return ""
    return orjson.dumps(cell, default=orjson.Fragment).decode()


@dataclass
class Table:
    name: str
    cells: dict[str, Sequence[Cell]]
    """Column by column, which is several times faster to convert than row by row."""
    row_numbers: Sequence[int]
    row_word: str = "row"
    """What the numbers count: a spreadsheet's rows, the lines of JSON Lines or the records of a JSON array."""
    is_json: bool = False
    warnings: list[str] = field(default_factory=list)
    _kinds: dict[str, set[type]] = field(default_factory=dict, init=False, repr=False, compare=False)

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def columns(self) -> list[str]:
        return list(self.cells)

    @cached_property
    def rows(self) -> list[dict[str, str]]:
        return [dict(zip(self.cells, row, strict=True)) for row in zip(*map(self.texts, self.cells), strict=True)]

    def place(self, index: int) -> str:
        """Where a row is in the file, such as “row 7”."""
        return f"{self.row_word} {self.row_numbers[index]}"

    def message(self, index: int, cause: str) -> str:
        return f"{self.name}, {self.place(index)}: {cause}"

    def kinds(self, column: str) -> set[type]:
        """The types of a column's cells."""
        if column not in self._kinds:
            self._kinds[column] = set(map(type, self.cells[column]))
        return self._kinds[column]

    def texts(self, column: str) -> Sequence[str]:
        """A column as text, in which a JSON list or object is its JSON."""
        cells, kinds = self.cells[column], self.kinds(column)
        if kinds == {str}:
            return cast(Sequence[str], cells)
        if kinds == {bytes}:
            return list(map(bytes.decode, cast(Sequence[bytes], cells)))
        if Unreadable in kinds:
            problems = Problems()
            for index, cell in enumerate(cells):
                if isinstance(cell, Unreadable):
                    problems.add(self.message(index, f"{quoted(column)} {cell.reason}"))
            problems.raise_any()
        texts: list[str] = []
        for cell, run in groupby(cells):
            texts += [as_text(cell)] * len(list(run))
        return texts

    def trimmed(self, column: str | None) -> list[str]:
        """A column without outer spaces. A column that the file lacks is empty."""
        return [""] * len(self) if column is None else list(map(str.strip, self.texts(column)))
