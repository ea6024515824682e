"""Find which of the numbers in a reply is its answer."""

import re
from itertools import pairwise

from evidencepack.core.scorers.numerals import Number, Numeral, number_words, numerals
from evidencepack.core.scorers.statements import CONCLUDING, Statement, second_thoughts, statements, without_explanation
from evidencepack.core.scorers.text import bold_spans, both_ends, sentences, unboxed, undecorated
from evidencepack.core.scorers.wrappers import unwrapped

_LONGEST_SENTENCE = 2_000
_SENTENCES_READ = 200

_NOT_QUANTITIES = re.compile(
    r"<<[^<>\n]{0,200}>>|\[\d{1,3}(?:, ?\d{1,3}){0,9}\]|https?://\S+|(?:±|\+/-) ?[\d.]+"
    r"|(?:\b(?:step|clause|section|page|paragraph|article|annex|appendix|table|figure|chapter|rule|version|revision"
    r"|iso|iec|question)s?|\bpp?\.|§) ?\d++(?:[.:-]\d++)*+"
    r"|\b(?:to|at) \d (?:decimal places?|significant figures?|d\.?p)"
    r"|\bconfidence(?: level| score)?(?::| is| of)? [\d.]{1,6}%?|\b\d{1,3}% (?:sure|certain|confident)",
    re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^\d{1,2}[.)] (?=\S)", re.MULTILINE)
_BRACKETED = re.compile(r"\((?!or\b)[^()]{0,200}\)")
_GROUNDS = re.compile(
    r"(?<=\S)(?<!\band)(?<!\bbut)(?<!\bso),? (?:because|since|given that|assuming|i\.e\.|if)\b|, as\b"
    r"|,? which is\b(?![^=]*=)"
)
_PREMISE = re.compile(r"^(?:Since|Because|If|As|Given)\b.{1,200}?, ")
_EQUALS = re.compile(r"[=≈]|\bequals\b")
_RULED_OUT = re.compile(
    r"(?:\bnot|n't|\bnever|\bnor|\bneither|(?<!no )\b(?:more|less|fewer|greater|rather) than|\binstead of|[<>≠])"
    r"(?: be| equal| equal to)? ?\Z",
    re.IGNORECASE,
)
_CIRCUMSTANCE = re.compile(
    r"\b(?:in|for|after|from|over|per|on|with|across|among|each|every|the|all|those|these|out of|during|within|as of"
    r"|january|february|march|april|june|july|august|september|october|november|december) \Z",
    re.IGNORECASE,
)
_ALTERNATIVE = re.compile(
    r"(?P<unit> ?[^\s\d,.(]{1,20})?[,.]? \(?(?:or|but (?:it )?(?:could|might|may)(?: also)? be|maybe|possibly|perhaps)"
    r"(?: (?:maybe|perhaps|possibly|about|even))? ",
    re.IGNORECASE,
)
_ANOTHER_GUESS = re.compile(r"Or |(?:But it|It) (?:could|might|may) also be ")
_OFFER_OF_HELP = re.compile(
    r"(?:Would you like|Do you want|Want me to|Shall I|Let me know|Feel free|If you(?:'d| would) like)\b"
)
_RESULT = re.compile(r"Result:|Total:|The result is ")
_WRONG = re.compile(r" (?:is|was|would be) (?:wrong|incorrect)")
_RANGE_OR_SUM = re.compile(r"%? ?(?:[-–—+*×/÷x]|to) ?|, ")
_UNIT = re.compile(r" ?[^\s\d,.()]{1,20}")
_NOTHING_BUT_A_UNIT = re.compile(r"(?: ?[^\s\d=]{1,20}){0,2}")
_APPROXIMATELY = re.compile(r"(?i:(?:about|approximately|roughly|around|exactly) )?[~≈(\[\"']? ?")

_UNSETTLED = [Numeral(None, 0, 0)]


def final_numbers(reply: str) -> list[Numeral]:
    """The numbers that the reply may mean as its answer. Only the question can tell them apart."""
    inner = both_ends(unwrapped(reply))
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
    opening = _in_sentence(sentence.partition(", which ")[0])
    if opening and _APPROXIMATELY.fullmatch(sentence, 0, opening[0].start):
        return opening[:1]
    if statement.may_head_working:
        first, _, rest = statement.text.partition("\n\n")
        is_comment = "\n\n" not in rest and not CONCLUDING.match(rest) and not _EQUALS.search(rest)
        return (is_comment and _in_prose(first, bold)) or _in_prose(statement.text, bold) or _in_words(sentence)
    return _ranked(_in_sentence(sentence), sentence, bold) or _in_words(sentence)


def _in_prose(text: str, bold: set[Number | None]) -> list[Numeral]:
    parts = [sentence for sentence in sentences(text) if not _OFFER_OF_HELP.match(sentence)]
    if not parts:
        return []
    if not _is_bare(parts[-1]) and not CONCLUDING.match(parts[-1]) and (found := _up_front(parts, bold)):
        return found
    for sentence in reversed(parts[-_SENTENCES_READ:]):
        if found := _in_sentence(sentence):
            is_one_of_a_list = _is_bare(sentence) and len({part for part in parts[-2:] if _is_bare(part)}) > 1
            is_alternative = len(parts) > 1 and _ANOTHER_GUESS.match(sentence)
            return _UNSETTLED if is_one_of_a_list or is_alternative else _ranked(found, sentence, bold)
    return []


def _up_front(parts: list[str], bold: set[Number | None]) -> list[Numeral]:
    """A number that opens the reply, alone, in bold or as the result, before the working."""
    if len(parts) == 1 or _ANOTHER_GUESS.match(parts[1]):
        return []
    found = _in_sentence(parts[0])
    if _is_bare(parts[0]) or (_RESULT.match(parts[0]) and not any(map(_EQUALS.search, parts[1:]))):
        return found
    return [numeral for numeral in found if {numeral.value} == bold and not _EQUALS.search(parts[0])]


def _in_words(text: str) -> list[Numeral]:
    found = number_words(text) if len(text) <= _LONGEST_SENTENCE else []
    return affirmed(found, text) if len(found) == 1 else []


def _is_bare(sentence: str) -> bool:
    found = numerals(sentence[:_LONGEST_SENTENCE])
    return len(found) == 1 and not found[0].start and bool(_NOTHING_BUT_A_UNIT.fullmatch(sentence, found[0].end))


def _in_sentence(sentence: str) -> list[Numeral]:
    """The numbers that a sentence puts forward. Asides are blanked, not cut, so that positions hold."""
    if len(sentence) > _LONGEST_SENTENCE:
        return _UNSETTLED if numerals(sentence[-_LONGEST_SENTENCE:]) else []
    main = _PREMISE.sub(_blank, _BRACKETED.sub(_blank, sentence))
    grounds = _GROUNDS.search(main)
    for text in (main[: grounds.start()] if grounds else main, main, sentence):
        if found := numerals(text):
            break
    if results := list(_EQUALS.finditer(text)):
        found = [numeral for numeral in found if numeral.start >= results[-1].end()] or found
    found = affirmed(found, text)
    for first, second in pairwise(found):
        if _is_restated(first, second, text):
            found = [numeral for numeral in found if numeral is not second]
        elif _are_rivals(first, second, text):
            return _UNSETTLED
    return found


def _blank(aside: re.Match[str]) -> str:
    return " " * len(aside[0])


def affirmed(found: list[Numeral], text: str) -> list[Numeral]:
    """Leave out numbers that are denied or are only a bound."""
    return [
        numeral
        for numeral in found
        if not _RULED_OUT.search(text, max(0, numeral.start - 30), numeral.start)
        and not _WRONG.match(text, numeral.end)
    ]


def _is_restated(first: Numeral, second: Numeral, text: str) -> bool:
    """As in "3/8, or 0.375" and "90 minutes, or 1.5 hours"."""
    alternative = _ALTERNATIVE.fullmatch(text, first.end, second.start)
    if not alternative:
        return False
    units = [unit[0].rstrip("s") for numeral in (first, second) if (unit := _UNIT.match(text, numeral.end))]
    return first.value == second.value or bool(alternative["unit"] and len(set(units)) == 2)


def _are_rivals(first: Numeral, second: Numeral, text: str) -> bool:
    """Whether two neighbours are alternatives, the ends of a range or a sum left undone."""
    before, between = text[max(0, first.start - 10) : first.start].lower(), text[first.end : second.start]
    if _ALTERNATIVE.fullmatch(between):
        return True
    if before.endswith("between "):
        return between.endswith(" and ")
    is_circumstance = _CIRCUMSTANCE.search(before) and between in {" to ", ", "}
    return bool(_RANGE_OR_SUM.fullmatch(between)) and not is_circumstance


def _ranked(found: list[Numeral], sentence: str, bold: set[Number | None]) -> list[Numeral]:
    """Order a sentence's numbers so that the likeliest answer comes last."""
    if len(found) < 2:
        return found
    if stressed := [numeral for numeral in found if numeral.value in bold]:
        return stressed
    if _EQUALS.search(sentence[: found[0].start][-4:]):
        return found[:1]
    return sorted(found, key=lambda numeral: not _CIRCUMSTANCE.search(sentence[: numeral.start][-12:]))
