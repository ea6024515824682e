"""Tables to download, in which users' text stays text."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Literal

from xlsxwriter import Workbook

from evidencepack.core.errors import InputError

FileFormat = Literal["csv", "xlsx"]
Row = Sequence[str | float | None]

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"[+-](?:\d[\d,]*(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?%?")
_COLUMN_WIDTH = 24


def write_table(columns: Sequence[str], rows: Iterable[Row], file_format: FileFormat) -> bytes:
    return _csv(columns, rows) if file_format == "csv" else _xlsx(columns, rows)


def _csv(columns: Sequence[str], rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in chain([columns], rows))
    # Excel needs the byte-order mark to read UTF-8. Without need it is left out, as it trips up scripts.
    content = text.getvalue()
    return content.encode("utf-8" if content.isascii() else "utf-8-sig", errors="replace")


def _inert(cell: str | float | None) -> str | float | None:
    if isinstance(cell, str) and _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


def _xlsx(columns: Sequence[str], rows: Iterable[Row]) -> bytes:
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        # With the text format, what people type into the sheet stays as typed too: 007, 2.10, 1-2.
        sheet.set_column(0, len(columns) - 1, _COLUMN_WIDTH, workbook.add_format({"num_format": "@"}))
        sheet.set_row(0, None, workbook.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        general = workbook.add_format()
        for row, cells in enumerate(chain([columns], rows)):
            for column, cell in enumerate(cells):
                if cell is None or cell == "":
                    continue
                if isinstance(cell, str) or not math.isfinite(cell):
                    refused = sheet.write_string(row, column, str(cell))
                else:
                    refused = sheet.write_number(row, column, cell, general)
                if refused:
                    raise InputError(
                        f"Row {row + 1:,} does not fit in a workbook, which holds 1,048,576 rows and 32,767 "
                        "characters in a cell. Download the table as CSV."
                    )
    return content.getvalue()
