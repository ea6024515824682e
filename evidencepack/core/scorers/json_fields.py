"""The share of the key's JSON fields that the answer gets right."""

import json
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from evidencepack.core.items import Item
from evidencepack.core.readers.problems import shortened
from evidencepack.core.scorers.protocol import MATCHES, Mark, UnusableKeyError
from evidencepack.core.scorers.text import normalised
from evidencepack.core.scorers.wrappers import DECODER, JSON_ERRORS, answer_field, json_values, unfenced

_DEEPEST = 50
_ABSENT = object()

_Path = tuple[str | int, ...]


class Target(NamedTuple):
    value: Any
    fields: list[tuple[_Path, Any]]


def _target(text: str) -> Target:
    try:
        value = DECODER.decode(unfenced(text))
    except json.JSONDecodeError as error:
        raise UnusableKeyError(f"is not valid JSON: see character {error.pos + 1}.") from None
    except JSON_ERRORS:
        raise UnusableKeyError("is nested too deeply, or holds too large a number.") from None
    if not isinstance(value, dict | list) or value == {}:
        raise UnusableKeyError("is not a JSON object with fields, or a list.")
    return Target(value, list(_fields(value, ())))


def _fields(value: Any, path: _Path) -> Iterator[tuple[_Path, Any]]:
    """The leaves. A list of plain values is one leaf, so that padding it earns nothing."""
    if len(path) > _DEEPEST:
        raise UnusableKeyError(f"is nested more than {_DEEPEST} levels deep.")
    if isinstance(value, dict) and value:
        for name, inner in value.items():
            yield from _fields(inner, (*path, name))
    elif isinstance(value, list) and any(isinstance(inner, dict | list) for inner in value):
        for place, inner in enumerate(value):
            yield from _fields(inner, (*path, place))
    else:
        yield path, value


def _at(value: Any, path: _Path) -> Any:
    for step in path:
        if isinstance(value, dict):
            value = value.get(step, _ABSENT)
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            return _ABSENT
    return value


def _same(given: Any, expected: Any) -> bool:
    if type(given) is not type(expected):
        return False
    if isinstance(expected, list):
        return len(given) == len(expected) and all(map(_same, given, expected))
    return bool(given == expected) or (isinstance(expected, str) and normalised(given) == normalised(expected))


def _answer_among(values: list[Any], target: Any) -> Any:
    """The last value shaped like the key: a citation such as [1] or an echoed example may stand beside it."""
    for value in reversed(values):
        inner = value[name] if isinstance(value, dict) and (name := answer_field(value)) else value
        for candidate in (value, inner):
            if type(candidate) is type(target) and (isinstance(target, list) or candidate.keys() & target.keys()):
                return candidate
    return values[-1]


def _plain_number(number: Decimal) -> int | float:
    return int(number) if abs(number.adjusted()) < 100 and number == int(number) else float(number)


def _spelled(value: Any) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, sort_keys=True, default=_plain_number)
    except RecursionError:
        return "…"


def _mark(values: list[Any], target: Target) -> Mark:
    answer = _answer_among(values, target.value)
    wrong = [path for path, expected in target.fields if not _same(_at(answer, path), expected)]
    if not wrong:
        return Mark(1.0, _spelled(answer), MATCHES, True)
    total = len(target.fields)
    right = total - len(wrong)
    names = shortened(", ".join(".".join(map(str, path)) or "the list" for path in wrong), 120)
    reason = f"Fields right: {right} of {total}. Wrong or missing: {names}."
    return Mark(right / total, _spelled(answer), reason, right > 0)


class JsonScorer:
    description = (
        "Gives the share of the key's fields that the answer's JSON gets right, in value and in type; "
        "it cannot see extra fields, or a right value in other words."
    )
    version = 1
    is_binary = False

    def __init__(self, items: Sequence[Item], tolerance: float) -> None:
        pass

    def key(self, item: Item) -> list[Target]:
        return [_target(text) for text in item.targets]

    def spell(self, key: list[Target]) -> str:
        return _spelled(key[0].value)

    def read(self, reply: str) -> list[Any]:
        return [value for value, _, _ in json_values(reply)]

    def mark(self, reading: list[Any], key: list[Target]) -> Mark:
        if not reading:
            return Mark(0.0, "", "The reply holds no valid JSON.")
        return max((_mark(reading, target) for target in key), key=lambda mark: mark.value)
