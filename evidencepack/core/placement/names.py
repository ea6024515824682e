"""Finds the names of benchmarks, however they are spelt, and tells them from ordinary words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from evidencepack.core import catalogue
from evidencepack.core.placement.reading import Reading, Span
from evidencepack.core.placement.wording import BENCHMARK_NOUN, LINKING_WORD, PHRASE_ENDS, any_of

_TOKEN = re.compile(r"[a-z]+|\d+(?:\.\d+)*|[^\W_]|\+")
_JOINS = {"", " ", "-", "- ", " - ", ".", "/", "'", ": "}
_TRAILING_DETAIL = re.compile(
    r" ?\(.*|[ -](?:v|version )?\d+(?:\.\d+)*$| (?:benchmark|suite|test|dataset|leaderboard)$|^the ", re.IGNORECASE
)
# No English word has a digit, a capital after a small letter, or a start like MMLU's.
_COINED = re.compile(r"\d|[a-z][A-Z]|[Bb]ench|^(?i:(?!s|[cpt]h[lr])[b-df-hj-np-tv-xz]{3})")
_UNLISTED = re.compile(r"\b(?!(?:Test|Work|Lab)-?[Bb]ench)[A-Z][A-Za-z\d]{1,30}(?:-?Bench|-bench)\b")
# Words for a buyer's own topics and measures: "75% on math" names no benchmark, though "75% on MATH" does.
_EVERYDAY = re.compile(
    any_of(
        """accuracy arena bird code coding compliance finance glue human_eval(?:uation)? if_eval internal knowledge
        legal math(?:_500)? maths medical natural_questions quality race reasoning retrieval ruler safety simple_qa
        speed spider squad"""
    )
)
_AFTER_ON = re.compile(r"\b(?:on|tops|topped|leads) (?:the )?$")
_ENDS_PHRASE = re.compile(PHRASE_ENDS)
_CALLED_A_BENCHMARK = re.compile(rf" {BENCHMARK_NOUN}")
_HAS_A_SCORE = re.compile(r"(?:'s)? (?:scores?|rank(?:ing)?s?|accuracy|elo|f1|results? (?:of|is|was))\b| ?[:=] ?\d")
_TAKES_AN_OBJECT = re.compile(r" (?:an?|the|this|these|those|our|any|all|each|every|how|why|what)\b")
_SHOUTED = re.compile(LINKING_WORD)


@dataclass(frozen=True)
class Mention(Span):
    benchmark: str


@dataclass(frozen=True)
class _Spelling:
    text: str
    name: str
    is_partial: bool = False


class _Index:
    """Spellings by their letters and digits alone, so that a look-up costs the same for five names or five hundred."""

    def __init__(self, spellings: Iterable[_Spelling]) -> None:
        self._spellings: dict[str, _Spelling] = {}
        for spelling in spellings:
            self._spellings.setdefault("".join(_TOKEN.findall(spelling.text.lower())), spelling)
        self._openings = {key[:length] for key in self._spellings for length in range(1, len(key) + 1)}

    def matches(self, reading: Reading) -> Iterator[tuple[Span, _Spelling]]:
        """In order of position, the longest first."""
        text = reading.lower
        tokens = list(_TOKEN.finditer(text))
        for first, opening in enumerate(tokens):
            if opening[0] not in self._openings or _is_mid_word(text, opening.start()):
                continue
            found, key, end = [], "", opening.start()
            for number in range(first, len(tokens)):
                token = tokens[number]
                key += token[0]
                if key not in self._openings or text[end : token.start()] not in _JOINS:
                    break
                end = token.end()
                if key in self._spellings:
                    found.append((Span(opening.start(), end), self._spellings[key]))
            yield from reversed(found)


def _is_mid_word(text: str, position: int) -> bool:
    return position > 0 and text[position - 1].isascii() and text[position - 1].isalnum()


@lru_cache(maxsize=32)
def _benchmark_index(claimed: frozenset[str]) -> _Index:
    listed = [
        _Spelling(Reading(text).text, entry.name)
        for entry in catalogue.entries()
        for text in (entry.name, *entry.spellings, *entry.short_names)
    ]
    own = [spelling for name in sorted(claimed) for spelling in _spellings_of(name)]
    return _Index(sorted(listed + own, key=lambda spelling: spelling.is_partial))


def _spellings_of(name: str) -> Iterator[_Spelling]:
    """A claimed name in full, without its version or bracket, by what the bracket holds, and by its first word."""
    text = Reading(name).text.strip()
    yield _Spelling(text, name)
    if initials := re.search(r"\(([A-Z][A-Z\d-]{2,})\)", text):
        yield _Spelling(initials[1], name, is_partial=True)
    while (shorter := _TRAILING_DETAIL.sub("", text)) != text:
        text = shorter
        yield _Spelling(text, name, is_partial=len(text) < 4)
    yield _Spelling(re.split(r"[ -]", text)[0], name, is_partial=True)


@lru_cache(maxsize=32)
def _name_index(names: frozenset[str]) -> _Index:
    return _Index(_Spelling(Reading(name).text, name) for name in sorted(names))


def find_names(reading: Reading, names: Iterable[str]) -> list[Span]:
    """Where the text names one of these candidates, models or vendors."""
    return [span for span, _ in _name_index(frozenset(names)).matches(reading)]


def find_benchmarks(reading: Reading, claimed: Iterable[str] = (), other_names: Iterable[Span] = ()) -> list[Mention]:
    """Where the text names a claimed or well-known benchmark, or one whose name says what it is."""
    taken = {position: name for name in other_names for position in range(name.start, name.end)}
    found = [
        Mention(span.start, span.end, spelling.name)
        for span, spelling in _benchmark_index(frozenset(claimed)).matches(reading)
        if _names_a_benchmark(reading, span, spelling, taken.get(span.start))
    ]
    found += [Mention(*name.span(), name[0]) for name in _UNLISTED.finditer(reading.text) if name.start() not in taken]
    mentions: list[Mention] = []
    for mention in sorted(found, key=lambda mention: (mention.start, -mention.end)):
        if not mentions or mention.start >= mentions[-1].end:
            mentions.append(mention)
    return mentions


def _names_a_benchmark(reading: Reading, span: Span, spelling: _Spelling, other_name: Span | None) -> bool:
    written = reading.text[span.start : span.end]
    before, after = reading.before(span), reading.after(span)
    follows_on = bool(_AFTER_ON.search(before) and _ENDS_PHRASE.match(after))
    if _CALLED_A_BENCHMARK.match(after):
        return not spelling.is_partial or written[0].isupper()
    if spelling.is_partial or other_name:
        is_whole = other_name in {None, span} and not re.match(r" \d", after)
        return follows_on and is_whole and written[0].isupper() and not _EVERYDAY.fullmatch(written.lower())
    if _is_written_as_a_name(reading, span, spelling):
        return True
    if _EVERYDAY.fullmatch(written.lower()):
        return False
    return follows_on or bool(_COINED.search(spelling.text) or _HAS_A_SCORE.match(after))


def _is_written_as_a_name(reading: Reading, span: Span, spelling: _Spelling) -> bool:
    """Whether its capitals mark a name, rather than a heading in capitals or the start of a sentence."""
    written = reading.text[span.start : span.end]
    if not written.isascii():
        return True
    if not written[0].isupper():
        return False
    before, after = reading.before(span), reading.after(span)
    if sum(map(str.isupper, written)) > 1:
        around = reading.text[span.start - len(before) : span.end + len(after)]
        return not (around.isupper() and _SHOUTED.search(before + after))
    if _EVERYDAY.fullmatch(written.lower()):
        is_placed = _AFTER_ON.search(before) or before.endswith("in the ") or re.match(r" (?:elo|rating)\b", after)
        return written == spelling.text and bool(is_placed)
    is_imperative = not any(map(str.isalpha, before)) and _TAKES_AN_OBJECT.match(after)
    return not is_imperative and (not spelling.text.isupper() or len(written) > 5)
