"""Digests that commit to a value without giving it away. docs/verifying.md defines them for other verifiers."""

import hashlib
import json
import secrets
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import orjson
import rfc8785

from evidencepack.core.items import Answer, Item


def new_salt() -> str:
    return secrets.token_hex(16)


def canonical(value: Any) -> bytes:
    """RFC 8785 JSON: the same bytes whatever the order of keys or the spelling of numbers."""
    return _canonical_text(json.dumps(value))


def digest(value: Any, salt: str) -> str:
    return file_digest(salt.encode() + canonical(value))


def file_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def rows_digest(rows: Iterable[Item | Answer], salt: str) -> str:
    """The digest of the list of rows, sorted by their canonical JSON."""
    return file_digest(b"%s[%s]" % (salt.encode(), b",".join(sorted(map(_canonical_row, rows)))))


def _canonical_text(text: str) -> bytes:
    # RFC 8785 knows only doubles, and a database may hand back 1e20 as a whole number.
    return rfc8785.dumps(json.loads(text, parse_int=float))


_canonical_repeated_text = lru_cache(maxsize=4096)(_canonical_text)


def _canonical_row(row: Item | Answer) -> bytes:
    """orjson is far quicker than rfc8785, and agrees with it on everything but numbers and nested keys."""
    fields = {}
    for name in row.__slots__:
        value = getattr(row, name)
        # Empty fields are left out, so that adding an optional field changes no stored digest.
        if value or (value == 0 and value is not False):
            if isinstance(value, float):
                value = orjson.Fragment(rfc8785.dumps(value))
            elif isinstance(value, dict):
                value = orjson.Fragment(_canonical_repeated_text(json.dumps(value)))
            fields[name] = value
    return orjson.dumps(fields, option=orjson.OPT_SORT_KEYS)
