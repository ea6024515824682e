"""Finds numbers, in digits or words, and reads them in each way that their separators allow."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from evidencepack.core.placement.reading import Reading, Span
from evidencepack.core.placement.wording import any_of

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 20 + 10 * place for place, word in enumerate(_TENS.split())
}
_DIGIT = any_of(" ".join(_SMALL.split()[:10]) + " oh nought")
_TO_99 = rf"(?:{any_of(_TENS)}(?:[ -]{_DIGIT})?|{any_of(_SMALL)})"
_TO_999 = rf"(?:(?:{_TO_99}|\ba)[ -]hundred\b(?:[ -](?:and[ -])?{_TO_99})?|{_TO_99})"
_NUMERAL = re.compile(
    rf"""(?P<digits>(?:[1-9]\d{{0,2}}(?:[ ']\d{{3}}){{1,3}}(?![\d%])|(?<![\w.)%])\.\d+|\d+)(?:[.,]\d+)*)
        (?P<thousands>k\b|\ thousand\b)?(?:\ point\ (?P<decimals>\d{{1,3}})\b)?
    |\b(?=[aefnostz])(?P<words>(?:(?:{_TO_999}|\ba)[ -]thousand\b(?:,?[ -](?:and[ -])?{_TO_999})?|{_TO_999}|nought)
        (?:[ -]point(?:[ -]{_DIGIT}){{1,4}}|\ and\ a\ half)?)""",
    re.VERBOSE,
)
_LONGEST = 18


@dataclass(frozen=True)
class Value:
    amount: float
    step: float
    """The place of the last digit that counts: 0.1 for 92.4, and 100 for 1,300."""

    def times(self, factor: float) -> "Value":
        return Value(self.amount * factor, self.step * factor)

    @property
    def is_precise(self) -> bool:
        """Three digits or more are unlikely to match a score by chance."""
        return round(self.amount / self.step) > 100


@dataclass(frozen=True)
class Numeral(Span):
    values: tuple[Value, ...]
    """The likeliest first: 1,287 may also be 1.287. Empty for a date or version such as 1.3.2027."""


def find_numerals(reading: Reading) -> Iterator[Numeral]:
    for found in _NUMERAL.finditer(reading.lower):
        if found["words"]:
            values = [_read_words(found["words"])]
        else:
            digits = found["digits"] + (f".{found['decimals']}" if found["decimals"] else "")
            values = [value.times(1000 if found["thousands"] else 1) for value in _read_digits(digits)]
        yield Numeral(*found.span(), tuple(dict.fromkeys(values)))


def _read_digits(written: str) -> Iterator[Value]:
    digits = re.sub(r"[ ']", "", written)
    if len(digits) > _LONGEST:
        return
    for point, comma in (".,", ",."):
        grouped = rf"[1-9]\d{{0,2}}(?:[{comma}]\d{{3}})+"
        if found := re.fullmatch(rf"({grouped}|\d*)(?:[{point}](\d+))?", digits):
            yield _value(found[1].replace(comma, "") or "0", found[2] or "")


def _read_words(written: str) -> Value:
    whole, _, decimals = written.replace("-", " ").replace(" and a half", " point five").partition(" point ")
    total = 0
    for word in whole.split():
        if word == "hundred":
            total += (total % 1000 or 1) * 100 - total % 1000
        elif word == "thousand":
            total = (total or 1) * 1000
        else:
            total += _VALUES.get(word, 0)
    return _value(str(total), "".join(str(_VALUES.get(word, 0)) for word in decimals.split()))


def _value(whole: str, decimals: str) -> Value:
    amount = float(f"{whole}.{decimals}")
    if decimals or amount <= 100:
        return Value(amount, 10.0 ** -len(decimals))
    return Value(amount, 10.0 ** min(len(whole) - len(whole.rstrip("0")), len(whole.lstrip("0")) - 2))
