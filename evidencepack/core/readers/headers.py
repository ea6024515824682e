"""Finds the header among the rows of a spreadsheet, and makes a table of what lies below it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence, Set
from itertools import islice, zip_longest
from statistics import median_high

from evidencepack.core.errors import InputError
from evidencepack.core.readers.cells import Cell, Table
from evidencepack.core.readers.limits import HEADER_SEARCH_ROWS, check_shape
from evidencepack.core.readers.problems import counted

Row = Sequence[Cell]

UNNAMED = "Unnamed column"
_LONGEST_HEADER = 200


def header_key(header: str) -> str:
    """What the spellings of one header share: `Item ID`, `item_id` and `itemId`; also a second `Item ID (2)`."""
    plain = unicodedata.normalize("NFKC", re.sub(r" \(\d+\)$", "", header[:_LONGEST_HEADER])).casefold()
    return re.sub(r"[\W_]+", "", plain) or plain.strip()


def known_headers(row: Iterable[Cell], expected: Set[str]) -> int:
    return len({header_key(cell) for cell in row if isinstance(cell, str)} & expected)


def _filled(row: Row) -> int:
    return sum(bool(cell.strip() if isinstance(cell, str) else cell) for cell in row)


def find_header(rows: Sequence[Row], expected: Set[str]) -> int | None:
    """The header's index, or None if there is nothing but empty rows."""
    top = dict(islice(((index, row) for index, row in enumerate(rows) if _filled(row)), HEADER_SEARCH_ROWS))
    if not top:
        return None
    best = max(top, key=lambda index: known_headers(top[index], expected))
    if known_headers(top[best], expected) > 1:
        return best
    # One known word proves nothing, as a title or an answer may hold it. A title is narrower than its table.
    usual = median_high(map(_filled, top.values()))
    return next(index for index, row in top.items() if _filled(row) * 2 > usual)


def table_below(name: str, rows: Sequence[Row], header_index: int) -> Table:
    header = rows[header_index]
    numbers = [
        number
        for number, row in enumerate(rows[header_index + 1 :], header_index + 2)
        if row != header and row and ((isinstance(row[0], str) and row[0].strip()) or _filled(row))
    ]
    body = [rows[number - 1] for number in numbers]
    check_shape(name, rows=len(body), columns=max(map(len, [header, *body])))
    if not body:
        raise InputError(f"{name} has no rows below its header.")
    table = Table(name, {}, numbers)
    for position, column in enumerate(zip_longest(header, *body, fillvalue=""), 1):
        title = " ".join(column[0].split()) if isinstance(column[0], str) else ""
        if title or _filled(column):
            table.cells[_unused(title or f"{UNNAMED} {position}", table)] = column[1:]
    if titles := sum(1 for row in rows[:header_index] if _filled(row)):
        above = counted(titles, "row above it was", "rows above it were")
        table.warnings.append(f"The header is in row {header_index + 1}. {above} left out.")
    return table


def _unused(title: str, table: Table) -> str:
    name, copy = title, 1
    while name in table.cells:
        copy += 1
        name = f"{title} ({copy})"
    return name
