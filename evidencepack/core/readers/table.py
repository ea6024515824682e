"""The one way in for test sets, answers and claim spreadsheets."""

import re
from collections.abc import Collection

import chardet

from evidencepack.core.errors import InputError
from evidencepack.core.readers.cells import Table
from evidencepack.core.readers.delimited import read_delimited
from evidencepack.core.readers.headers import header_key
from evidencepack.core.readers.limits import MAX_BYTES, MEGABYTE
from evidencepack.core.readers.records import read_records
from evidencepack.core.readers.workbook import read_workbook

__all__ = ["Table", "read_table"]

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_JSON_OPENING = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
# What spreadsheets and editors write. With rarer encodings on offer, short files are mistaken for them.
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5"),
]


def read_table(content: bytes, name: str, *, expected: Collection[str] = ()) -> Table:
    """Read CSV, TSV, XLSX, JSON or JSON Lines. `expected` holds header spellings that help to find the table."""
    if len(content) > MAX_BYTES:
        raise InputError(f"{name} is larger than {MAX_BYTES // MEGABYTE} MB, which is the limit.")
    keys = set(map(header_key, expected)) - {""}
    if content.startswith(_ZIP):
        return read_workbook(content, name, keys)
    if content.startswith(_OLD_OFFICE):
        raise InputError(f"{name} is an old XLS workbook or has a password. Save it as XLSX, without a password.")
    encoding = chardet.detect(content, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    try:
        text = content.decode(encoding).lstrip("\ufeff").replace("\x00", "")
    except UnicodeError:
        raise InputError(f"{name} is not text in a known encoding. Save it as CSV UTF-8, XLSX or JSON.") from None
    if not text or text.isspace():
        raise InputError(f"{name} is empty.")
    is_json = _JSON_OPENING.match(text) or name.lower().endswith(_JSON_SUFFIXES)
    table = (read_records if is_json else read_delimited)(text, name, keys)
    if not encoding.lower().startswith("utf") and not content.isascii():
        table.warnings.append(
            f"The file is not UTF-8, and was read as {encoding}. If any letters look wrong, save it as UTF-8."
        )
    return table
