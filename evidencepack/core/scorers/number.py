"""The same number as the key."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from evidencepack.core.items import Item
from evidencepack.core.scorers.final_number import affirmed, final_numbers
from evidencepack.core.scorers.numerals import Number, Numeral, numerals, spelled
from evidencepack.core.scorers.protocol import DIFFERS, MATCHES, Mark, UnusableKeyError
from evidencepack.core.scorers.statements import statements
from evidencepack.core.scorers.text import undecorated

_BARE = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?")
_PLAINLY_STATED = re.compile(r"(?:The (?:final )?answer is|(?:Final a|A)nswer:) (0|-?[1-9][0-9]{0,29})\.?")
_DECIMAL_COMMA = re.compile(r"\D{0,4}(?:0,\d+|\d[\d. ]*,(?:\d{1,2}|\d{4,})|\d+(?:\.\d{3})+,\d+)\D{0,12}")
_THOUSANDS_OR_DECIMALS = re.compile(r"[^\d.,]{0,4}[1-9]\d{0,2}[.,]\d{3}\D{0,12}")


class NumberKey(NamedTuple):
    values: list[Number]
    question: str


def _bare(text: str) -> Number | None:
    if text.isdecimal() and len(text) <= 30:
        return int(text)
    return Fraction(text) if _BARE.fullmatch(text) else None


def _target(text: str) -> Number:
    if (bare := _bare(text)) is not None:
        return bare
    plain = undecorated(text)
    stated = statements(plain)
    result = stated[0].sentence if stated else plain
    found = numerals(result)
    if len(found) > 1:
        raise UnusableKeyError("holds more than one number. End a worked solution with a line such as “#### 18”.")
    if not affirmed(found, result) or found[0].value is None:
        raise UnusableKeyError("is not a number.")
    return found[0].value


class NumberScorer:
    description = (
        "Gives a point when the final number equals the key{margin}, however it is formatted; "
        "it cannot see the unit, or whether the working is sound."
    )
    version = 1
    is_binary = True

    def __init__(self, items: Sequence[Item], tolerance: float) -> None:
        # Through its text, so that 0.1 is a tenth and not the float nearest to it.
        self._tolerance: Number = Fraction(str(tolerance)) if tolerance else 0
        self._has_decimal_commas = any(
            "," in text and _DECIMAL_COMMA.fullmatch(text) for item in items for text in item.targets
        )

    def key(self, item: Item) -> NumberKey:
        if self._has_decimal_commas and any(map(_THOUSANDS_OR_DECIMALS.fullmatch, item.targets)):
            raise UnusableKeyError(
                "could hold thousands or decimals, since other keys have a decimal comma. "
                "Write every key with a decimal point and no thousands mark."
            )
        return NumberKey([_target(text) for text in item.targets], item.input)

    def spell(self, key: NumberKey) -> str:
        return spelled(key.values[0])

    def read(self, reply: str) -> Number | list[Numeral]:
        if stated := _PLAINLY_STATED.fullmatch(reply):
            return int(stated[1])
        bare = _bare(reply)
        return final_numbers(reply) if bare is None else bare

    def mark(self, reading: Number | list[Numeral], key: NumberKey) -> Mark:
        is_bare = not isinstance(reading, list)
        value = _meant(reading, key) if isinstance(reading, list) else reading
        if value is None:
            return Mark(0.0, "", "The reply does not give one plain number as its answer.")
        if value in key.values:
            return Mark(1.0, spelled(value), MATCHES, is_bare)
        if self._tolerance and any(-self._tolerance <= value - target <= self._tolerance for target in key.values):
            return Mark(1.0, spelled(value), "Within the tolerance of the key.", is_bare)
        return Mark(0.0, spelled(value), DIFFERS, is_bare)


def _meant(found: list[Numeral], key: NumberKey) -> Number | None:
    if not found:
        return None
    numeral = found[0] if len(found) == 1 else _new_to(key.question, found)
    is_the_unit = numeral.scale and numeral.value not in key.values and _asks_in(numeral.scale, key.question)
    return numeral.unscaled if is_the_unit else numeral.value


def _new_to(question: str, found: list[Numeral]) -> Numeral:
    """In "It takes 3 hours to drive 180 miles", the answer is the number that the question did not give."""
    given = {numeral.value for numeral in numerals(undecorated(question))}
    return next((numeral for numeral in reversed(found) if numeral.value not in given), found[-1])


def _asks_in(scale: str, question: str) -> bool:
    return re.search(rf"\b(?:in|many) (?:\S{{1,3}} ?)?{scale}", question, re.IGNORECASE) is not None
