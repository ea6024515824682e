"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Set
from itertools import islice

from evidencepack.core.errors import InputError
from evidencepack.core.readers.cells import Table
from evidencepack.core.readers.headers import find_header, known_headers, table_below
from evidencepack.core.readers.limits import (
    HEADER_SEARCH_ROWS,
    MAX_BYTES,
    MAX_CELLS,
    MAX_LINES,
    check_count,
    check_shape,
)
from evidencepack.core.readers.problems import Problems

_SEPARATORS = ",;\t|"
_EXCEL_HINT = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
# In prose, a space follows the punctuation.
_SEPARATES_CELLS = re.compile(rf"[{_SEPARATORS}][^\s{_SEPARATORS}]")
_SNIFFED_CHARACTERS = 1_000

csv.field_size_limit(MAX_BYTES)


def read_delimited(text: str, name: str, expected: Set[str]) -> Table:
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
    lines = io.StringIO(text, newline=None)
    sample = f'"sep"{hint[1]}"hint"' if hint else _likeliest_header(lines, expected)
    sniffer = csv.Sniffer()
    sniffer.preferred = ["\t", ";", ",", "|"]
    try:
        dialect = sniffer.sniff(sample, hint[1] if hint else _SEPARATORS)
    except csv.Error:
        dialect = csv.excel
    check_count(name, text.count(dialect.delimiter), MAX_CELLS, "cells")
    lines.seek(0)
    # A header shows the separator, but not how the cells below it are quoted.
    reader = csv.reader(lines, delimiter=dialect.delimiter, skipinitialspace=dialect.skipinitialspace, strict=True)
    rows: list[list[str]] = []
    try:
        rows.extend(islice(reader, MAX_LINES))
    except csv.Error:
        raise InputError(
            f"{name}, row {len(rows) + 1}: a cell opens with a quotation mark but does not end with one. "
            'Put the whole cell in quotation marks, and write each one inside it twice ("").'
        ) from None
    if lines.read(1):
        check_shape(name, rows=len(rows))
    header_index = find_header(rows, expected)
    if header_index is None:
        raise InputError(f"{name} is empty.")
    _refuse_overflowing_rows(name, rows, header_index)
    return table_below(name, rows, header_index)


def _likeliest_header(lines: io.StringIO, expected: Set[str]) -> str:
    """Titles and prose are full of commas, so the separator is read from the header alone."""

    def likeness(line: str) -> tuple[int, bool]:
        known = known_headers(re.split(f"[{_SEPARATORS}]", line), expected)
        return known if known > 1 else 0, _SEPARATES_CELLS.search(line) is not None

    top = (line[:_SNIFFED_CHARACTERS] for line in islice(filter(str.strip, lines), HEADER_SEARCH_ROWS))
    return max(top, key=likeness, default="")


def _refuse_overflowing_rows(name: str, rows: list[list[str]], header_index: int) -> None:
    check_shape(name, rows=1, columns=max(map(len, rows)))
    width = len(rows[header_index])
    problems = Problems()
    for number, row in enumerate(rows[header_index:], header_index + 1):
        if len(row) > width and "".join(row[width:]).strip():
            problems.add(
                f"{name}, row {number}: there are {len(row)} cells, but the header has {width}. "
                "A cell that contains the separator needs quotation marks around it."
            )
    problems.raise_any()
