"""Read numbers as people write them, exactly: no float ever holds one."""

import re
import unicodedata
from decimal import Context, Decimal
from fractions import Fraction
from typing import NamedTuple

Number = int | Fraction

_LONGEST = 100
_SCALES = {
    "dozen": 12,
    "hundred": 100,
    "lakh": 10**5,
    "crore": 10**7,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}
_SHORT_SCALES = {"k": "thousand", "m": "million", "mn": "million", "b": "billion", "bn": "billion"}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_NUMERAL = re.compile(
    r"(?=[-–$€£¥₹.0-9¼-¾⅐-⅞nmUEGR])(?<![A-Za-z0-9_^√])(?<!\^[-{(])(?<!\^[{(]-)(?<![A-Za-z]-)(?<!sqrt[{(])"
    r"(?P<sign>(?<![)%])[-–]|negative |(?:^|(?<=is )|(?<=: ))minus )?"
    r"(?P<currency>(?:US)?[$€£¥₹] ?|(?:USD|EUR|GBP|Rs\.?) ?)?(?P<late_sign>(?<=[$€£¥₹])-)?"
    r"(?:(?:(?P<whole>[0-9]{1,9}) (?:and )?)?(?P<over>[0-9]{1,30}) ?[/⁄] ?(?P<under>[0-9]{1,30}+)(?![.,/][0-9])"
    r"|(?:(?P<units>[0-9]{1,9}) ?)?(?P<vulgar>[¼-¾⅐-⅞])"
    r"|(?P<digits>[0-9]{1,3}(?: [0-9]{3}(?![0-9]))++(?:[.,][0-9]++)?"
    r"|(?:(?<![.)])\.)?[0-9]++(?:[.,':/][0-9]++|(?<=[0-9]{4})-[0-9]{2}-[0-9]{2})*+)"
    r"(?:[eE](?P<exponent>[-+]?[0-9]++)| ?[×x*] ?10(?:\^[{(]?(?P<power>[-+]?[0-9]++)[})]?|(?P<raised>⁻?[⁰¹²³⁴-⁹]++)))?)"
    rf"(?: ?(?P<scale>(?i:{'|'.join(_SCALES)})|bn|mn|(?<! )[kK]|(?(currency)[mMbB]|(?!)))\b)?"
    r"(?P<symbolic>[\^⁰¹²³⁴-⁹π√]| ?\\(?:pi|sqrt))?"
)
_POINT_FOR_DECIMALS = re.compile(
    r"(?:[0-9]*|[1-9][0-9]{0,2}(?:(?:[, '][0-9]{3})+|(?:,[0-9]{2})+,[0-9]{3}))(?:\.[0-9]+)?"
)
_COMMA_FOR_DECIMALS = re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:[. '][0-9]{3})+),[0-9]+")
_GROUP_MARKS = str.maketrans("", "", ", '")

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: value for value, word in enumerate(_UNITS.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_NUMBER_WORD = re.compile(
    rf"\b(?:({_TENS.replace(' ', '|')})[- ](?=one|two|three|four|five|six|seven|eight|nine))?({'|'.join(_WORDS)})\b",
    re.IGNORECASE,
)
_BEYOND_WORDS = re.compile(
    rf"\b(?:{'|'.join(_SCALES)}|half|thirds?|quarters?|fifths?|point|minus|negative)\b"
    r"|\b(?:no|this|that|which|the|any) one\b|\bone (?:of|can|could|must|would|might|moment)",
    re.IGNORECASE,
)


class Numeral(NamedTuple):
    value: Number | None
    """None for digits that are not one plain number, such as a date, a time or 2π."""
    start: int
    end: int
    scale: str = ""
    """A word such as "million", which the value already includes."""

    @property
    def unscaled(self) -> Number | None:
        return Fraction(self.value, _SCALES[self.scale]) if self.scale and self.value else self.value


def numerals(text: str) -> list[Numeral]:
    """The numbers written in digits in undecorated text."""
    return [_numeral(match) for match in _NUMERAL.finditer(text)]


def number_words(text: str) -> list[Numeral]:
    """Numbers from zero to ninety-nine in English, unless some may be part of a number beyond these."""
    if _BEYOND_WORDS.search(text):
        return []
    return [
        Numeral(sum(_WORDS.get(word.lower(), 0) for word in match.groups("")), *match.span())
        for match in _NUMBER_WORD.finditer(text)
    ]


def _numeral(match: re.Match[str]) -> Numeral:
    value = None if match["symbolic"] or len(match[0]) > _LONGEST else _magnitude(match)
    if value is None:
        return Numeral(None, *match.span())
    scale = (match["scale"] or "").lower()
    if scale := _SHORT_SCALES.get(scale, scale):
        value *= _SCALES[scale]
    if value.denominator == 1:
        value = value.numerator
    return Numeral(-value if match["sign"] or match["late_sign"] else value, *match.span(), scale)


def _magnitude(match: re.Match[str]) -> Number | None:
    if match["over"]:
        under = int(match["under"])
        return int(match["whole"] or 0) + Fraction(int(match["over"]), under) if under else None
    if match["vulgar"]:
        return int(match["units"] or 0) + Fraction(unicodedata.numeric(match["vulgar"])).limit_denominator(10)
    value = _decimal(match["digits"])
    exponent = int(match["exponent"] or match["power"] or (match["raised"] or "0").translate(_SUPERSCRIPTS))
    if value is None or abs(exponent) > 3 * _LONGEST:
        return None
    return value * Fraction(10) ** exponent if exponent else value


def _decimal(digits: str) -> Number | None:
    if digits.isdigit():
        return int(digits)
    if _POINT_FOR_DECIMALS.fullmatch(digits):
        return Fraction(digits.translate(_GROUP_MARKS))
    if _COMMA_FOR_DECIMALS.fullmatch(digits):
        return Fraction(digits.replace(".", "").replace(",", ".").translate(_GROUP_MARKS))
    return None


def spelled(number: Number) -> str:
    """In plain decimals where they are exact, otherwise as a fraction."""
    if number.denominator == 1:
        return str(number.numerator)
    decimal = Context(prec=_LONGEST).divide(Decimal(number.numerator), Decimal(number.denominator))
    return f"{decimal:f}" if decimal == number else str(number)
