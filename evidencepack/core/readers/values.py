"""Numbers, yes or no, lists and objects, from the text of a cell. A ValueError holds the rest of a sentence."""

import ast
import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import NoneType
from typing import Any, TypeVar, cast

import orjson

from evidencepack.core.readers.cells import JSON, Table
from evidencepack.core.readers.limits import MAX_NESTING
from evidencepack.core.readers.problems import Problems, quoted
from evidencepack.core.readers.records import is_too_deep

Value = TypeVar("Value")

NOTHING = frozenset({"", "-", "na", "n/a", "nan", "none", "null"})
_YES_OR_NO = dict.fromkeys(["yes", "y", "true", "t", "1", "1.0"], True) | dict.fromkeys(
    ["no", "n", "false", "f", "0", "0.0"], False
)
_VERDICTS = (
    {word: float(is_yes) for word, is_yes in _YES_OR_NO.items()}
    | dict.fromkeys(["pass", "passed", "correct", "right"], 1.0)
    | dict.fromkeys(["fail", "failed", "incorrect", "wrong"], 0.0)
)
_LARGEST_NUMBER = 2**31 - 1
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.\s'’])\d{3}(?:\1\d{3})*")
_MEANT_AS_LIST = re.compile(r"""\[\s*["'“‘„].*["'”’“]\s*,?\s*]?""", re.DOTALL)
_PYTHON_LIST_LENGTH = 10_000


def converted(table: Table, column: str | None, convert: Callable[[str], Value], problems: Problems) -> Sequence[Value]:
    """A whole column. Each distinct text is converted once; a bad one is reported and then counts as empty."""
    if column is None or table.kinds(column) == {NoneType}:
        return [convert("")] * len(table)
    texts = table.texts(column)
    values: dict[str, Value] = {}
    faults: dict[str, str] = {}
    for text in set(texts):
        try:
            values[text] = convert(text.strip())
        except ValueError as error:
            values[text], faults[text] = convert(""), str(error)
    for index, text in enumerate(texts if faults else ()):
        if text in faults:
            problems.add(table.message(index, f"{quoted(text)} in {quoted(column)} {faults[text]}"))
    return list(map(values.__getitem__, texts))


def measured(
    table: Table, column: str | None, convert: Callable[[str], float | None], problems: Problems
) -> Sequence[float | None]:
    """Measurements rarely repeat, so a column of plain numbers is converted at once and only its ends are checked."""
    if column is not None and table.kinds(column) in ({str}, {bytes}):
        with suppress(ValueError):
            numbers = list(map(float, cast(Sequence[str | bytes], table.cells[column])))
            if math.isfinite(sum(numbers)) and all(convert(repr(end)) == end for end in (min(numbers), max(numbers))):
                return numbers
    return converted(table, column, convert, problems)


def yes_or_no(text: str) -> bool | None:
    if text and text.lower() not in _YES_OR_NO:
        raise ValueError("is neither yes nor no.")
    return _YES_OR_NO.get(text.lower())


def amount(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if 0 <= number <= _LARGEST_NUMBER:
        return number
    if text.lower() in NOTHING:
        return None
    return _typed_amount(text)


def _typed_amount(text: str) -> float:
    digits = unicodedata.normalize("NFKC", text).strip("$€£¥ ")
    if _GROUPED.fullmatch(digits) and digits.count(",") == 1:
        raise ValueError("could have a decimal comma or a thousands separator. Write it as 1234 or 1.234.")
    if typed := re.fullmatch(r"([1-9]\d{0,2}(?:[,\s'’]\d{3})+)(\.\d+)?|([1-9]\d{0,2}(?:[.\s]\d{3})+)(,\d+)", digits):
        digits = re.sub(r"\D", "", typed[1] or typed[3]) + (typed[2] or typed[4] or "")
    try:
        number = float(digits.replace(",", "."))
    except ValueError:
        raise ValueError("is not a number.") from None
    if not 0 <= number <= _LARGEST_NUMBER:
        raise ValueError(f"must lie between 0 and {_LARGEST_NUMBER:,}.")
    return number


def whole_number(text: str) -> int | None:
    if not text.isdigit() and _GROUPED.fullmatch(text):
        if "." in text:
            raise ValueError("could have decimals or a thousands separator. Write it in digits alone.")
        text = re.sub(r"\D", "", text)
    number = amount(text)
    if number is not None and not number.is_integer():
        raise ValueError("is not a whole number.")
    return None if number is None else int(number)


def share(text: str) -> float | None:
    number = amount(text.removesuffix("%").rstrip())
    if number is not None and text.endswith("%"):
        number = round(number / 100, 15)
    if number is not None and number > 1:
        raise ValueError("must lie between 0 and 1, or between 0% and 100% with the per cent sign.")
    return number


def verdict(text: str) -> float | None:
    if (value := _VERDICTS.get(text.lower().removesuffix("."))) is not None:
        return value
    try:
        return share(text)
    except ValueError:
        raise ValueError("is not a verdict. Write pass or fail, or a number from 0 to 1.") from None


def json_object(text: str) -> dict[str, Any] | None:
    if text.lower() in NOTHING:
        return None
    with suppress(orjson.JSONDecodeError):
        if isinstance(value := orjson.loads(text), dict) and not is_too_deep([value]):
            return value
    raise ValueError('is not a JSON object, such as {"temperature": 0}.')


def json_list(text: str) -> list[Any] | None:
    """The list that a cell spells out, or None if it is ordinary text, such as `[1] See the annex`."""
    if not text.startswith("["):
        return None
    with suppress(ValueError, RecursionError):
        entries: list[Any] = JSON.decode(text)
        if text.count("[") + text.count("{") < MAX_NESTING or not is_too_deep([entries]):
            return entries
    if not _MEANT_AS_LIST.fullmatch(text):
        return None
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        # pandas writes Python's spelling. Only the exact one is safe, as Python reads ['a' 'b'] as ['ab'].
        entries = ast.literal_eval(text[:_PYTHON_LIST_LENGTH])
        if repr(entries) == text and all(isinstance(entry, str) for entry in entries):
            return list(entries)
    raise ValueError('is not a valid JSON list. Write it as ["first", "second"], with straight quotation marks.')


def same_wording(text: str) -> str:
    """What two copies of one question share after passing through different programs."""
    return " ".join(unicodedata.normalize("NFC", text).split())
