"""Finds the figures that could be a score, with their units. Prices, dates, versions and counts are left out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from evidencepack.core.placement.numerals import Numeral, Value, find_numerals
from evidencepack.core.placement.reading import Reading, Span
from evidencepack.core.placement.wording import (
    HEDGES,
    LINKING_WORD,
    METRIC,
    MONTH,
    PHRASE_ENDS,
    SCORING_VERB,
    TEST_ITEM,
    any_of,
)


class Unit(Enum):
    PERCENT = auto()
    POINTS = auto()
    RATIO = auto()
    """Such as "9 of 12" or "two thirds". Its value is a percentage."""
    SPEED = auto()
    TIME = auto()
    NONE = auto()


@dataclass(frozen=True)
class Figure(Span):
    unit: Unit
    values: tuple[Value, ...]

    @property
    def is_plain_integer(self) -> bool:
        return self.unit is Unit.NONE and self.values[0].step >= 1


_UNITS = {
    Unit.POINTS: re.compile(r"[ -]?(?:(?:percentage|per ?cent|%|elo|f1)[ -]?)?(?:points?|pts?|pp)\b"),
    Unit.PERCENT: re.compile(r"\+?[ -]?(?:%|(?:per[ -]?cent|pct|pc|prozent|pour cent|por ciento)\b)"),
    Unit.SPEED: re.compile(
        r" ?(?:(?:output )?(?:tok(?:en)?s?|t|samples|queries|requests|images)(?: ?/ ?| per | an? | each )"
        r"s(?:ec(?:ond)?)?|[tqr]ps)\b"
    ),
    Unit.TIME: re.compile(r"[ -]?(?:ms|milliseconds?|seconds?|secs?)\b| s\b"),
}
_MEASURE = any_of(
    """[kmgt]i?b [kmg]w?h [kmg]?w axes billion bits? bn candidates? cents? characters chf claims? conditions days?
    degrees documents? dollars? eur euros? gbp gpus? h hours? hrs? kg licences members? million min(?:ute)?s? models?
    months? pages? parameters pence people pounds? raters? reasons? runs seats shots? staff times tokens? usd users?
    vendors? weeks? words years?"""
)
_HAS_OTHER_UNIT = re.compile(rf" ?[$€£¥°×]|[ -](?:(?!{LINKING_WORD})[a-z-]+ )?{_MEASURE}| {MONTH}(?! be| have| not)")
_HAS_A_SUFFIX = re.compile(r"-?(?!on\b)[a-z]")
_COUNTS_ITEMS = re.compile(rf" (?:(?!{LINKING_WORD})[a-z-]+ ){{0,2}}{TEST_ITEM}")
_COUNTS_SOMETHING = re.compile(rf" (?!{LINKING_WORD}|{METRIC})[a-z]")
# In "84 MMLU" the capitals say what was scored, not what was counted.
_NAME_ALONE = re.compile(rf" (?=[A-Z])(?![A-Z]+s\b)[\w-]{{0,20}}[A-Za-z][A-Z][\w-]*{PHRASE_ENDS}")
_IS_LABELLED = re.compile(
    r"(?:[$€£¥§#@] ?|\d:|"
    + any_of(
        """annex appendix articles? build chapter chf clauses? edition eur fig(?:ure)? gate gbp id iec invoice iso
        items? level lines? lot no number order p pages? para(?:graph)?s? phase pp questions? ref reference release
        rev(?:ision)? room round rows? rule sec sections? seed slides? sop stage step table tender tier usd v ver
        versions? week"""
    )
    + rf"\.? |{MONTH} )$"
)
_SCORE_BEFORE = re.compile(rf"(?:{SCORING_VERB}|{METRIC}(?: (?:of|is|was|at|are|were|stands at)| ?[:=])?) {HEDGES}$")
_LAST_WORD = re.compile(r"([^\W\d_][\w+]*)([ -])$")
_NOT_A_NAME = re.compile(rf"{LINKING_WORD}|{METRIC}|{SCORING_VERB}|{HEDGES}|sub|mid|near")
_RANGE = re.compile(r" ?(?:[-,]|to|and|or|vs\.?|versus|against|±|\+/-) ?")
_OUT_OF = re.compile(
    r" ?/ ?|(?: [a-z]+){0,2} (?:out )?of (?:(?:the|its|all|our|every|a possible) )?(?:[a-z]+'s )?|[ -]in[ -](?:every )?"
    rf"|(?: [\w-]+)? {TEST_ITEM} in (?:every )?"
)
_DATE_OR_TIME = re.compile(r"\b(?:\d{1,4}[/-]\d{1,2}[/-]\d{2,4}|\d{1,2}:\d\d|(?:19|20)\d\d[/-]\d{2,4})\b")
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "seven": 7, "eight": 8, "nine": 9}
_FRACTION = re.compile(
    rf"\b(?:({'|'.join(_COUNTS)})[ -](third|quarter|fifth|tenth)s?|half)(?= (?:of|on|the|right|correct)\b)"
)
_DECADE = re.compile(
    r"\b(?:(?:low|mid|high|upper)[ -]|(?<=in the ))(?:[2-9]0'?s|(?:twen|thir|for|fif|six|seven|eigh|nine)ties)\b"
)
# "Llama 3.1" is a version, but "MT-Bench 8.9" and "Northlight 92.4" are scores.
_VERSIONS_BELOW = 7


def find_figures(reading: Reading, names: Iterable[Span] = ()) -> list[Figure]:
    """`names` are the spans of benchmarks, candidates and vendors, whose digits are no figures."""
    unread = [*names, *(Span(*date.span()) for date in _DATE_OR_TIME.finditer(reading.lower))]
    masked = {position for span in unread for position in range(span.start, span.end)}
    numerals = [
        numeral
        for numeral in find_numerals(reading)
        if numeral.values and (numeral.start not in masked or _UNITS[Unit.PERCENT].match(reading.lower, numeral.end))
    ]
    return sorted([*_in_numerals(reading, numerals), *_in_idioms(reading)], key=lambda figure: figure.start)


def follows_a_score_word(reading: Reading, figure: Span) -> bool:
    """As in "scored about 92" and "an Elo of 1,287"."""
    return _SCORE_BEFORE.search(reading.before(figure)) is not None


def _in_idioms(reading: Reading) -> Iterator[Figure]:
    for found in _FRACTION.finditer(reading.lower):
        share = _COUNTS[found[1] or "a"] / _PARTS[found[2] or "half"]
        yield Figure(*found.span(), Unit.RATIO, (Value(100 * share, 10),))
    for found in _DECADE.finditer(reading.lower):
        yield Figure(*found.span(), Unit.RATIO, ())


def _in_numerals(reading: Reading, numerals: list[Numeral]) -> Iterator[Figure]:
    """Works backwards, because in "9 of 12 vendors" and "88 to 92 ms" the last number carries the unit."""
    later: Numeral | None = None
    held: Figure | None = None
    for numeral in reversed(numerals):
        gap = reading.lower[numeral.end : later.start] if later else "."
        if later and _is_ratio(reading, numeral, gap, later):
            held = _ratio(reading, numeral, later)
        else:
            if held and not (held.unit is Unit.NONE and _continues_a_label(reading, numeral, gap)):
                yield held
            if later and _RANGE.fullmatch(gap) and not _is_label(reading, numeral):
                held = _start_of_range(reading, numeral, later, held)
            else:
                held = _figure(reading, numeral)
        later = numeral
    if held:
        yield held


def _continues_a_label(reading: Reading, first: Numeral, gap: str) -> bool:
    """As in "slide 4 of 20" and "sections 9 and 11"."""
    return gap in {" of ", " and ", " to ", "-"} and _IS_LABELLED.search(reading.before(first)[-16:]) is not None


def _is_ratio(reading: Reading, part: Numeral, gap: str, whole: Numeral) -> bool:
    size = whole.values[0].amount
    if not _OUT_OF.fullmatch(gap) or not 0 <= part.values[0].amount <= size or not size or _is_label(reading, part):
        return False
    has_unit = any(unit.match(reading.lower, part.end) for unit in _UNITS.values())
    is_share = _UNITS[Unit.PERCENT].match(reading.lower, whole.end) or whole.values[0].step < 1
    return not (has_unit or is_share) and ("in" not in re.split("[ -]", gap) or size in {3, 4, 5, 10, 20, 100, 1000})


def _ratio(reading: Reading, part: Numeral, whole: Numeral) -> Figure | None:
    if _HAS_OTHER_UNIT.match(reading.lower, whole.end):
        return None
    return Figure(part.start, whole.end, Unit.RATIO, (part.values[0].times(100 / whole.values[0].amount),))


def _start_of_range(reading: Reading, numeral: Numeral, end: Numeral, end_figure: Figure | None) -> Figure | None:
    own = _figure(reading, numeral)
    if not own or own.unit is not Unit.NONE:
        return own
    is_score = follows_a_score_word(reading, numeral)
    if end_figure is None:
        return own if is_score or not _is_quantity(reading, end) else None
    shares_unit = end_figure.unit is Unit.PERCENT or (end_figure.unit is not Unit.RATIO and not is_score)
    return replace(own, unit=end_figure.unit) if shares_unit else own


def _figure(reading: Reading, numeral: Numeral) -> Figure | None:
    for unit, pattern in _UNITS.items():
        if found := pattern.match(reading.lower, numeral.end):
            return Figure(numeral.start, found.end(), unit, numeral.values)
    if _is_label(reading, numeral) or _is_quantity(reading, numeral):
        return None
    return Figure(numeral.start, numeral.end, Unit.NONE, numeral.values)


def _is_label(reading: Reading, numeral: Numeral) -> bool:
    """A number that names something: "section 8", "$1,287", "F1", "GPT-4", "Northlight 3"."""
    value, before = numeral.values[0], reading.before(numeral)
    if before[-1:].isascii() and before[-1:].isalpha():
        return value.step >= 1 or value.amount < _VERSIONS_BELOW
    if _IS_LABELLED.search(before[-16:]):
        return True
    word = _LAST_WORD.search(reading.text, numeral.start - min(len(before), 30), numeral.start)
    if not word or _NOT_A_NAME.fullmatch(word[1].lower()) or _NOT_A_NAME.fullmatch(word[1].lower() + " "):
        return False
    if word[2] == "-":
        return value.step >= 1 or value.amount < _VERSIONS_BELOW
    is_version = value.amount < 10 if value.step >= 1 else 1 <= value.amount < _VERSIONS_BELOW and value.step >= 0.1
    return is_version and not word[1].islower()


def _is_quantity(reading: Reading, numeral: Numeral) -> bool:
    """A number of something else: "70B", "5-shot", "24 months", "14 questions", or a year."""
    after = reading.after(numeral)
    if _HAS_A_SUFFIX.match(after) or _HAS_OTHER_UNIT.match(after) or _COUNTS_ITEMS.match(after):
        return True
    if numeral.values[0].step < 1 or follows_a_score_word(reading, numeral):
        return False
    written = reading.lower[numeral.start : numeral.end]
    counts = _COUNTS_SOMETHING.match(after) and not _NAME_ALONE.match(reading.text, numeral.end)
    return bool(counts or re.fullmatch(r"(?:19|20)\d\d|one", written))
