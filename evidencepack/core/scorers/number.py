"""The same number as the key."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from evidencepack.core.items import Item
from evidencepack.core.scorers.numerals import Number, Numeral, number_words, numerals, spelled
from evidencepack.core.scorers.protocol import DIFFERS, MATCHES, SEVERAL, Mark, UnusableKeyError
from evidencepack.core.scorers.statements import Statement, second_thoughts, statements, without_explanation
from evidencepack.core.scorers.text import bold_spans, sentences, unboxed, undecorated
from evidencepack.core.scorers.wrappers import unwrapped

_BARE = re.compile(r"-?[0-9]{1,30}(\.[0-9]{1,30})?")
_LONGEST_SENTENCE = 2_000
_SENTENCES_READ = 200

_NOT_QUANTITIES = re.compile(
    r"<<[^<>\n]{0,200}>>|\[\d{1,3}(?:, ?\d{1,3}){0,9}\]|https?://\S+|(?:±|\+/-) ?[\d.]+"
    r"|(?:\b(?:step|clause|section|page|paragraph|article|annex|appendix|table|figure|chapter|rule|version|revision"
    r"|iso|iec|question)s?|\bpp?\.|§) ?\d++(?:[.:-]\d++)*+|\b(?:to|at) \d (?:decimal places?|significant figures?|d\.?p)"
    r"|\bconfidence(?: level| score)?(?::| is| of)? [\d.]{1,6}%?|\b\d{1,3}% (?:sure|certain|confident)",
    re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^\d{1,2}[.)] (?=\S)", re.MULTILINE)
_BRACKETED = re.compile(r"\((?!or\b)[^()]{0,200}\)")
_GROUNDS = re.compile(r"(?<=\S),? (?:because|since|given that|assuming|i\.e\.|which|if)\b|, as\b")
_EQUALS = re.compile(r"[=≈]|\bequals\b")
_RULED_OUT = re.compile(
    r"(?:\bnot|n't|\bnever|\bnor|\bneither|(?<!no )\b(?:more|less|fewer|greater|rather) than|\binstead of|[<>≠])"
    r"(?: be| equal| equal to)? ?\Z",
    re.IGNORECASE,
)
_CIRCUMSTANCE = re.compile(
    r"\b(?:in|for|after|from|over|per|on|with|across|among|each|every|the|all|those|these|out of|during|within) \Z",
    re.IGNORECASE,
)
_ALTERNATIVE = re.compile(
    r"(?P<unit> ?[^\s\d,.(]{1,20})?[,.]? \(?(?:or|but (?:it )?(?:could|might|may)(?: also)? be|maybe|possibly|perhaps)"
    r"(?: (?:maybe|perhaps|possibly|about|even))? ",
    re.IGNORECASE,
)
_RANGE_OR_SUM = re.compile(r"%? ?(?:[-–—+*×/÷x]|to) ?|, ")
_UNIT = re.compile(r" ?[^\s\d,.()]{1,20}")
_NOTHING_BUT_A_UNIT = re.compile(r"(?: ?[^\s\d=]{1,20}){0,2}")
_APPROXIMATELY = re.compile(r"(?i:(?:about|approximately|roughly|around|exactly) )?[~≈(\[\"']? ?")

_UNSETTLED = [Numeral(None)]


class NumberKey(NamedTuple):
    values: list[Number]
    question: str


def final_numbers(reply: str) -> list[Numeral]:
    """The numbers that the reply may mean as its answer. Only the question can tell them apart."""
    inner = unwrapped(reply)
    text = _NOT_QUANTITIES.sub("", undecorated(inner))
    if len(_LIST_NUMBER.findall(text)) > 1:
        text = _LIST_NUMBER.sub("", text)
    bold = {numeral.value for span in bold_spans(inner) for numeral in numerals(_NOT_QUANTITIES.sub("", span))}
    stated = statements(text)
    for statement in stated:
        if found := _in_statement(statement, bold):
            return _in_prose(second_thoughts(statement.text), bold) or found
    if stated and stated[0].is_binding:
        return []
    text = unboxed(text)
    return (
        _in_prose(second_thoughts(text), bold)
        or _in_prose(without_explanation(text), bold)
        or _in_prose(text, bold)
        or _in_words(text)
    )


def _in_statement(statement: Statement, bold: set[Number | None]) -> list[Numeral]:
    sentence = statement.sentence
    found = _in_sentence(sentence)
    if (
        found
        and _APPROXIMATELY.fullmatch(sentence[: numerals(sentence)[0].start])
        and not _EQUALS.search(statement.text[len(sentence) :].partition("\n\n")[0] if _EQUALS.search(sentence) else "")
    ):
        return found[:1]
    if statement.is_binding:
        # A heading may stand over the whole working.
        return _in_prose(statement.text, bold) or _in_words(sentence)
    return _narrowed(found, sentence, bold) or _in_words(sentence)


def _in_prose(text: str, bold: set[Number | None]) -> list[Numeral]:
    parts = sentences(text)
    if not parts:
        return []
    if _is_bare(parts[0]) and not _is_bare(parts[-1]):
        return _in_sentence(Statement(text, is_binding=False).sentence)
    if len(bold) == 1 and (stressed := [found for found in _in_sentence(parts[0]) if found.value in bold]):
        if not _EQUALS.search(parts[0]):
            return stressed
    for sentence in reversed(parts[-_SENTENCES_READ:]):
        if found := _in_sentence(sentence):
            is_one_of_a_list = _is_bare(sentence) and len({part for part in parts[-2:] if _is_bare(part)}) > 1
            is_alternative = len(parts) > 1 and sentence.startswith("Or ")
            return _UNSETTLED if is_one_of_a_list or is_alternative else _narrowed(found, sentence, bold)
    return []


def _in_words(text: str) -> list[Numeral]:
    found = number_words(text) if len(text) <= _LONGEST_SENTENCE else []
    return _affirmed(found, text) if len(found) == 1 else []


def _is_bare(sentence: str) -> bool:
    found = numerals(sentence[:_LONGEST_SENTENCE])
    return len(found) == 1 and not found[0].start and bool(_NOTHING_BUT_A_UNIT.fullmatch(sentence, found[0].end))


def _in_sentence(sentence: str) -> list[Numeral]:
    """The numbers that a sentence puts forward. Asides are blanked, not cut, so that positions hold."""
    if len(sentence) > _LONGEST_SENTENCE:
        return _UNSETTLED if numerals(sentence[-_LONGEST_SENTENCE:]) else []
    main = _BRACKETED.sub(lambda aside: " " * len(aside[0]), sentence)
    grounds = _GROUNDS.search(main)
    for text in (main[: grounds.start()] if grounds else main, main, sentence):
        if found := numerals(text):
            break
    if results := list(_EQUALS.finditer(text)):
        found = [numeral for numeral in found if numeral.start >= results[-1].end()] or found
    found = _affirmed(found, text)
    for first, second in pairwise(found):
        if _are_rivals(first, second, text):
            return _UNSETTLED
    return found


def _affirmed(found: list[Numeral], text: str) -> list[Numeral]:
    return [numeral for numeral in found if not _RULED_OUT.search(text, max(0, numeral.start - 30), numeral.start)]


def _are_rivals(first: Numeral, second: Numeral, text: str) -> bool:
    """Whether two neighbours are alternatives, the ends of a range or a sum left undone."""
    before, between = text[max(0, first.start - 10) : first.start].lower(), text[first.end : second.start]
    if alternative := _ALTERNATIVE.fullmatch(between):
        unit = _UNIT.match(text, second.end)
        is_restated = alternative["unit"] and unit and unit[0] != alternative["unit"]
        return first.value != second.value and not is_restated
    if before.endswith("between "):
        return between.endswith(" and ")
    is_circumstance = _CIRCUMSTANCE.search(before) and between in {" to ", ", "}
    return bool(_RANGE_OR_SUM.fullmatch(between)) and not is_circumstance


def _narrowed(found: list[Numeral], sentence: str, bold: set[Number | None]) -> list[Numeral]:
    """Order a sentence's numbers so that the likeliest answer comes last."""
    if len(found) < 2:
        return found
    if stressed := [numeral for numeral in found if numeral.value in bold]:
        return stressed
    if _EQUALS.search(sentence[: found[0].start][-4:]):
        return found[:1]
    return sorted(found, key=lambda numeral: not _CIRCUMSTANCE.search(sentence[: numeral.start][-10:]))


def _target(text: str) -> Number:
    if bare := _BARE.fullmatch(text):
        return Fraction(text) if bare[1] else int(text)
    plain = undecorated(text)
    stated = statements(plain)
    result = stated[0].sentence if stated else plain
    found = numerals(result)
    if len(found) > 1:
        raise UnusableKeyError("holds more than one number. End a worked solution with a line such as “#### 18”.")
    if not _affirmed(found, result) or found[0].value is None:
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
        self._tolerance = Fraction(str(tolerance)) if tolerance else 0

    def key(self, item: Item) -> NumberKey:
        return NumberKey([_target(text) for text in item.targets], item.input)

    def spell(self, key: NumberKey) -> str:
        return spelled(key.values[0])

    def read(self, reply: str) -> list[Numeral]:
        return [Numeral(_target(reply))] if _BARE.fullmatch(reply) else final_numbers(reply)

    def mark(self, reading: list[Numeral], key: NumberKey) -> Mark:
        if not reading:
            return Mark(0.0, "", "The reply gives no number as its answer.")
        numeral = reading[0] if len(reading) == 1 else _new_to(key.question, reading)
        value = numeral.value
        if numeral.scale and value not in key.values and _asks_in(numeral.scale, key.question):
            value = numeral.unscaled
        if value is None:
            return Mark(0.0, "", SEVERAL)
        if value in key.values:
            return Mark(1.0, spelled(value), MATCHES)
        if self._tolerance and any(abs(value - target) <= self._tolerance for target in key.values):
            return Mark(1.0, spelled(value), "Within the tolerance of the key.")
        return Mark(0.0, spelled(value), DIFFERS)


def _new_to(question: str, found: list[Numeral]) -> Numeral:
    """In "It takes 3 hours to drive 180 miles", the answer is the number that the question did not give."""
    given = {numeral.value for numeral in numerals(undecorated(question))}
    return next((numeral for numeral in reversed(found) if numeral.value not in given), found[-1])


def _asks_in(scale: str, question: str) -> bool:
    return re.search(rf"\b(?:in|many) (?:\S{{1,3}} ?)?{scale}", question, re.IGNORECASE) is not None
