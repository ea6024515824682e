"""JSON and JSON Lines."""

import re
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from itertools import chain
from json import JSONDecodeError
from typing import Any

from evidencepack.core.errors import InputError
from evidencepack.core.readers.cells import JSON, Cell, Table
from evidencepack.core.readers.headers import known_headers
from evidencepack.core.readers.limits import (
    MAX_JSON_OBJECTS,
    MAX_LINES,
    MAX_NESTING,
    check_count,
    check_shape,
    nesting_error,
)
from evidencepack.core.readers.problems import Problems, listed

_ESCAPE = re.compile(r"\\(?:\\|ud[89ab]..\\ud[c-f]..|(ud[89a-f][0-9a-f]{2}|u0000))", re.IGNORECASE)
_SUSPECT_ESCAPE = re.compile(r"\\u(?:[dD][89a-fA-F]|0000)")
_CONTAINERS = {dict, list}
# Few enough records to stay in the processor's cache while each column takes its share.
_BLOCK = 500
_NOT_SPACE = re.compile(r"\S")


def read_records(text: str, name: str, expected: Set[str]) -> Table:
    check_count(name, text.count("{") + text.count("["), MAX_JSON_OBJECTS, "lists and objects")
    if _SUSPECT_ESCAPE.search(text):
        # Half an emoji, left by a cut-off reply, and NUL are valid JSON that no database or PDF can hold.
        text = _ESCAPE.sub(lambda escape: "" if escape[1] else escape[0], text)
    try:
        table = _read(text, name, expected)
    except RecursionError:
        raise nesting_error(name) from None
    if is_too_deep([cells for column, cells in table.cells.items() if table.kinds(column) & _CONTAINERS]):
        raise nesting_error(name)
    return table


def is_too_deep(level: Sequence[Any]) -> bool:
    for _ in range(MAX_NESTING):
        inside = chain.from_iterable(value.values() if type(value) is dict else value for value in level)
        level = [value for value in inside if type(value) in _CONTAINERS]
    return bool(level)


def _read(text: str, name: str, expected: Set[str]) -> Table:
    start = len(text) - len(text.lstrip())
    try:
        document, end = JSON.raw_decode(text, start)
        if text.find("\n", start, end) >= 0 and (more := _NOT_SPACE.search(text, end)):
            raise JSONDecodeError("More follows the end of the data", text, more.start())
    except JSONDecodeError as error:
        raise InputError(_invalid(name, error.lineno, error)) from None
    if _NOT_SPACE.search(text, end):
        return _read_lines(text, name)
    records = _unwrapped(document, name, expected)
    return _table(name, records, range(1, len(records) + 1), "record")


def _invalid(name: str, line: int, error: JSONDecodeError) -> str:
    return f"{name}, line {line}: this is not valid JSON. {error.msg.removesuffix(' at')} at character {error.colno}."


def _read_lines(text: str, name: str) -> Table:
    # Not splitlines(), which also splits at U+2028 inside a string.
    lines = text.split("\n" if "\n" in text else "\r", MAX_LINES)
    if len(lines) > MAX_LINES:
        check_shape(name, rows=len(lines))
    numbers = [number for number, line in enumerate(lines, 1) if line and not line.isspace()]
    check_shape(name, rows=len(numbers))
    records: list[Any] = []
    with suppress(JSONDecodeError):
        # One call is five times as fast as one for each line, which is needed only to say where a fault lies.
        records = JSON.decode("[{}]".format(",\n".join([lines[number - 1] for number in numbers])))
    if len(records) != len(numbers):
        problems = Problems()
        for number in numbers:
            try:
                JSON.decode(lines[number - 1])
            except JSONDecodeError as error:
                problems.add(_invalid(name, number, error))
        problems.raise_any()
    return _table(name, records, numbers, "line")


def _arrays(wrapper: dict[str, Any]) -> Iterator[tuple[str, list[Any]]]:
    for key, value in wrapper.items():
        if isinstance(value, dict):
            yield from _arrays(value)
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            yield key, value


def _transposed(document: dict[str, Any]) -> list[dict[str, Any]]:
    """The rows of what pandas writes by default: an object for each column, keyed by row number."""
    rows = next(iter(document.values()), None)
    if not (isinstance(rows, dict) and all(map(str.isdecimal, rows))):
        return []
    if not all(isinstance(cells, dict) and cells.keys() == rows.keys() for cells in document.values()):
        return []
    return [{column: cells[row] for column, cells in document.items()} for row in rows]


def _unwrapped(document: Any, name: str, expected: Set[str]) -> list[Any]:
    if isinstance(document, list):
        return document
    if not isinstance(document, dict):
        return [document]
    if records := _transposed(document):
        return records
    arrays = [(known_headers(records[0], expected), key, records) for key, records in _arrays(document)]
    most = max((known for known, _, _ in arrays), default=0)
    if not arrays or known_headers(document, expected) > max(most, 1):
        return [document]
    best = [(key, records) for known, key, records in arrays if known >= min(most, 2)]
    if len(best) > 1:
        raise InputError(f"{name} holds several lists of rows: {listed(key for key, _ in best)}. Keep only one.")
    return best[0][1]


def _table(name: str, records: list[Any], numbers: Sequence[int], row_word: str) -> Table:
    table = Table(name, {}, numbers, row_word, is_json=True)
    if set(map(type, records)) - {dict}:
        problems = Problems()
        for index, record in enumerate(records):
            if not isinstance(record, dict):
                problems.add(
                    table.message(index, 'each row must be an object with named fields, such as {"id": "q1"}.')
                )
        problems.raise_any()
    table.cells = columns_of(records, name)
    if not table.cells:
        raise InputError(f"{name} has no rows.")
    return table


def columns_of(records: list[dict[str, Any]], name: str, *, beside: int = 0) -> dict[str, Sequence[Cell]]:
    keys = dict.fromkeys(chain.from_iterable(records))
    check_shape(name, rows=len(records), columns=beside + len(keys))
    columns: dict[str, list[Cell]] = {key: [] for key in keys}
    for start in range(0, len(records), _BLOCK):
        block = records[start : start + _BLOCK]
        for key, cells in columns.items():
            cells += [record.get(key) for record in block]
    return dict(columns)
