"""How large a file may be."""

from evidencepack.core.errors import InputError

MEGABYTE = 1024 * 1024
MAX_BYTES = 100 * MEGABYTE
MAX_UNZIPPED_BYTES = 500 * MEGABYTE
MAX_ROWS = 1_000_000
MAX_LINES = 2 * MAX_ROWS + 100
"""Empty ones included."""
MAX_COLUMNS = 1_000
MAX_CELLS = 30_000_000
MAX_JSON_OBJECTS = 10_000_000
MAX_NESTING = 50
HEADER_SEARCH_ROWS = 50


def check_shape(name: str, *, rows: int, columns: int = 1) -> None:
    for count, limit, unit in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        check_count(name, count, limit, unit)


def check_count(name: str, count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise InputError(f"{name} has more than {limit:,} {unit}, which is the limit. Remove what is not needed.")


def nesting_error(name: str) -> InputError:
    return InputError(f"{name} nests lists or objects more than {MAX_NESTING} deep, which is the limit.")
