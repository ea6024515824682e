"""Taking names, quotations and figures out of the text of a document, wherever in it they stand."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from evidencepack.core.documents import Choice, Document

WITHHELD = "[text withheld]"
SHORTEST_QUOTATION = 16
"""In characters. Shorter answers, such as "yes" or "42", are also ordinary words."""

_SENTENCE = re.compile(r"\S.*?(?:[.!?](?=\s+[^a-z\d\s])|$)", re.MULTILINE)
_NUMBER = re.compile(r"(?<![\w.])(\d+(?:[, \u00a0\u202f]\d{3})*(?:\.\d+)?)(k\b)?", re.IGNORECASE)
_ANY_FORM: dict[int, str] = {ord("'"): "['\u2018\u2019]", ord('"'): '["“”]'}

Part = TypeVar("Part")
Rewrite = Callable[[str], str]


def rewritten(part: Part, rewrite: Rewrite, **by_field: Rewrite) -> Part:
    """Every text in it goes through `rewrite`, or through the function given for its field's name."""

    def walk(value: Any, change: Rewrite) -> Any:
        if isinstance(value, Document):
            return value.model_copy(update={name: walk(each, by_field.get(name, rewrite)) for name, each in value})
        if isinstance(value, dict):
            return {walk(key, change): walk(each, change) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(walk(each, change) for each in value)
        return change(value) if value and isinstance(value, str) and not isinstance(value, Choice) else value

    result: Part = walk(part, rewrite)
    return result


def texts_in(part: object) -> list[str]:
    found: list[str] = []

    def note(text: str) -> str:
        found.append(text)
        return text

    rewritten(part, note)
    return found


def _plain(text: str) -> str:
    """Whoever retypes a name or a question changes its line breaks and quotation marks."""
    if not text.isascii():
        text = text.replace("\u2018", "'").replace("\u2019", "'").replace("“", '"').replace("”", '"')
    return " ".join(text.split())


def any_of(phrases: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    """Matches them as whole words, the longest first. Chinese has no spaces, so only Latin letters make a word."""
    longest_first = sorted(set(map(_plain, phrases)) - {""}, key=len, reverse=True)
    choices = "|".join(re.escape(each).translate(_ANY_FORM).replace("\\ ", r"\s+") for each in longest_first) or "(?!)"
    return re.compile(rf"(?<![A-Za-z0-9])(?:{choices})(?![A-Za-z0-9])", flags)


def without(phrases: Iterable[str], flags: int = 0, mark: str = WITHHELD) -> Rewrite:
    pattern = any_of(phrases, flags)
    return lambda text: pattern.sub(mark, text)


def without_sentences(gives_away: Callable[[str], bool]) -> Rewrite:
    return lambda text: _SENTENCE.sub(lambda found: WITHHELD if gives_away(found[0]) else found[0], text)


def sentences_of(text: str) -> list[str]:
    return _SENTENCE.findall(text)


def numbers_in(text: str) -> Iterator[float]:
    for digits, thousands in _NUMBER.findall(text):
        yield float(re.sub(r"[^\d.]", "", digits)) * (1_000 if thousands else 1)


def quoted_in(prose: str, texts: Iterable[str]) -> set[str]:
    """Those texts that the prose quotes whole. One look-up rules out nearly each of a million answers."""
    prose = _plain(prose).casefold()
    openings = {prose[start : start + SHORTEST_QUOTATION] for start in range(len(prose) - SHORTEST_QUOTATION + 1)}
    trimmed = (_plain(text).rstrip(".?!") for text in texts)
    return {text for text in trimmed if text[:SHORTEST_QUOTATION].casefold() in openings and text.casefold() in prose}
