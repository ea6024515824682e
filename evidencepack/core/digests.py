"""Digests that commit to a value without giving it away. docs/pack-format.md defines them for other verifiers."""

import hashlib
import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import orjson
import rfc8785

from evidencepack.core.items import Item


@dataclass(slots=True)
class SealedItem:
    """An item with a salted digest in place of its question and passages."""

    id: str
    text: str
    targets: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    slices: dict[str, str] | None = None


def new_salt() -> str:
    return secrets.token_hex(16)


def canonical(value: Any) -> bytes:
    """RFC 8785 JSON: the same bytes whatever the order of keys or the spelling of numbers."""
    return _canonical_text(json.dumps(value))


def digest(value: Any, salt: str) -> str:
    return file_digest(salt.encode() + canonical(value))


def file_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def about_digest(**about: Any) -> str:
    """Ties a record to what it is about, such as an offer to its candidate."""
    return digest(json.loads(orjson.dumps(about)), salt="")


def sealed(item: Item, question_salt: str) -> SealedItem:
    text = file_digest(question_salt.encode() + orjson.dumps([item.id, item.input, item.context, item.source]))
    return SealedItem(item.id, text, item.targets, item.choices, item.slices)


def items_digest(items: Iterable[Item], question_salt: str) -> str:
    """It can be checked without the questions, which nobody can guess from it without their salt."""
    return rows_digest((sealed(item, question_salt) for item in items), salt="")


def rows_digest(rows: Iterable[Any], salt: str) -> str:
    """The digest of the list of rows, which are slotted dataclasses, sorted by their canonical JSON."""
    return lines_digest(map(canonical_row, rows), salt)


def lines_digest(canonical_rows: Iterable[bytes], salt: str) -> str:
    return file_digest(b"%s[%s]" % (salt.encode(), b",".join(sorted(canonical_rows))))


def canonical_row(row: Any) -> bytes:
    """orjson is far quicker than rfc8785, and agrees with it on everything but some numbers and nested keys."""
    fields = {}
    for name in row.__slots__:
        value = getattr(row, name)
        # Empty fields are left out, so that adding an optional field changes no stored digest.
        if value or (value is not None and value is not False and value == 0):
            if isinstance(value, float):
                value = _canonical_number(value)
            elif isinstance(value, dict):
                value = orjson.Fragment(_canonical_repeated_text(json.dumps(value)))
            fields[name] = value
    return orjson.dumps(fields, option=orjson.OPT_SORT_KEYS)


def _canonical_number(value: float) -> float | orjson.Fragment:
    if value and not 1e-4 <= abs(value) < 1e15:
        return orjson.Fragment(rfc8785.dumps(value))
    return int(value) if value.is_integer() else float(value)


def _canonical_text(text: str) -> bytes:
    # RFC 8785 knows only doubles, and a database may hand back 1e20 as a whole number.
    return rfc8785.dumps(json.loads(text, parse_int=float))


_canonical_repeated_text = lru_cache(maxsize=4096)(_canonical_text)
