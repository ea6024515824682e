"""A text as a reader sees it: without markup or invisible characters, in sentences and clauses."""

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from evidencepack.core.placement.findings import WITHHELD

# Rules look no further than this from a word, which keeps their cost linear in the length of the text.
REACH = 90

_NOT_PLAIN = re.compile(
    rf"""(?P<space>\s{{2,}}|[^\S ])
    |(?P<line></?(?:br|p|li|tr|div|h[1-6])\ ?/?>)
    |(?P<cell></t[dh]>)
    |(?P<entity>&\#?\w{{2,8}};)
    |(?P<gap>{re.escape(WITHHELD)}|\[\^?\d\]|\]\(https?://[^\s()]{{1,300}}\)|[\[\]]|(?<=[^\W\d])_(?=[^\W_]))
    |(?P<markup></?(?:[abisu]|em|strong|span|mark|code|su[bp]|small|font|t[dh]|[ou]l|table)
        (?:\ [a-z-]{{1,20}}=["'][^"'<>]{{0,300}}["']){{0,5}}>
        |\\text[a-z]{{2}}|[*_`\\{{}}"“”„«»®™]|~~|(?<![^\W_])['‘’]|['‘’](?![^\W_]))
    |(?-i:[^ -~])""",
    re.VERBOSE | re.IGNORECASE,
)
_LOOKALIKES = dict(
    zip("АВЕКМНОРСТХІаеорсухіΑΒΕΗΙΚΜΝΟΡΤΥΧο’‘·٫٪⁄−–—、。", "ABEKMHOPCTXIaeopcyxiABEHIKMNOPTYXo''..%/--—,.", strict=True)
)
_BULLET = r"(?:[-+•◦▪‣|#>*]|\d{1,2}[.)] )"
_ROW = re.compile(rf"{_BULLET}|[^\n.:|]{{1,40}}[:|]")
_RUNS_ON_TO = re.compile(rf"(?!{_BULLET})[a-z\d%(]")
_RUNS_ON_FROM = re.compile(r"(?:[,-]|\b(?:an?|and|at|by|for|in|is|its|of|on|than|the|to|was|with|scored?s?))$")
_SENTENCE_END = re.compile(
    r"\n+|(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bapprox)(?<!\bcf)(?<!\bca)(?<!\bc)(?<!\bp)(?<!\.[a-z])(?<!\bsec)"
    r"(?<!\bno(?=\. \d))(?<!\n\d)(?<!^\d)[.!?]\)?(?: |\n+)"
)
_CLAUSE_START = re.compile(
    r"[,:](?= )|[;()—]| - |\b(?:but|although|though|while|whilst|whereas|yet|because|since|despite|unlike|whatever"
    r"|regardless|irrespective|rather than|instead of|which|so(?= (?:we|it|the)\b)|and(?! \d| neck))\b"
)


@dataclass(frozen=True)
class Span:
    start: int
    end: int

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start < self.end


class Divisions:
    """A text cut end to end into numbered parts."""

    def __init__(self, cuts: list[int], length: int) -> None:
        self._cuts = [*sorted({0, *cuts} - {length}), length]

    def number(self, position: int) -> int:
        return bisect_right(self._cuts, position) - 1

    def around(self, position: int) -> Span:
        number = self.number(position)
        return Span(self._cuts[number], self._cuts[number + 1])

    def __iter__(self) -> Iterator[Span]:
        return map(Span, self._cuts, self._cuts[1:])


class Reading:
    """`text` is the plain form and `lower` the same in lower case. `source` leads back to the original."""

    def __init__(self, original: str) -> None:
        self.original = original
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._characters: list[str] = []
        position = 0
        for found in _NOT_PLAIN.finditer(original):
            self._copy(position, found.start())
            for character in _plain(found):
                if character != " " or not self._after_space:
                    self._characters.append(character)
                    self._starts.append(found.start())
                    self._ends.append(found.end())
            position = found.end()
        self._copy(position, len(original))
        self.text = "".join(self._characters)
        self.lower = self.text.lower()

    @property
    def _after_space(self) -> bool:
        return not self._characters or self._characters[-1].isspace()

    def _copy(self, start: int, end: int) -> None:
        if start < end and self.original[start] == " " and self._after_space:
            start += 1
        self._characters.extend(self.original[start:end])
        self._starts.extend(range(start, end))
        self._ends.extend(range(start + 1, end + 1))

    def source(self, span: Span) -> Span:
        return Span(self._starts[span.start], self._ends[span.end - 1])

    @cached_property
    def sentences(self) -> Divisions:
        return Divisions([end.end() for end in _SENTENCE_END.finditer(self.lower)], len(self.text))

    @cached_property
    def clauses(self) -> Divisions:
        cuts = [start.start() for start in _CLAUSE_START.finditer(self.lower)]
        return Divisions(cuts + [sentence.start for sentence in self.sentences], len(self.text))

    @cached_property
    def lists(self) -> Divisions:
        """Sentences, except that the rows of a list or table stay with the line that heads them."""
        cuts = [each.start for each in self.sentences if not self._is_row(each.start)]
        return Divisions(cuts, len(self.text))

    def _is_row(self, start: int) -> bool:
        above = self.text[max(0, start - 3) : start]
        if above.endswith("\n\n") and above != ":\n\n":
            return False
        return above.endswith("\n") and _ROW.match(self.text, start) is not None

    def before(self, span: Span) -> str:
        """What leads up to the span in its sentence, in lower case."""
        return self.lower[max(self.sentences.around(span.start).start, span.start - REACH) : span.start]

    def after(self, span: Span) -> str:
        return self.lower[span.end : min(self.sentences.around(span.end - 1).end, span.end + REACH)]

    def clause(self, span: Span) -> str:
        clause = self.clauses.around(span.start)
        return self.lower[max(clause.start, span.start - REACH) : min(clause.end, span.end + REACH)]


def _plain(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "space":
            return _plain_space(found)
        case "entity":
            return "".join(map(_plain_character, html.unescape(found[0])))
        case None:
            return _plain_character(found[0])
        case kind:
            return {"line": "\n", "cell": " | ", "gap": " ", "markup": ""}[kind]


def _plain_space(found: re.Match[str]) -> str:
    """A line break in the middle of a sentence, as in text pasted from a PDF, is only a space."""
    breaks = len(f"{found[0]}.".splitlines()) - 1
    text, start = found.string, found.start()
    if breaks == 1 and (_RUNS_ON_TO.match(text, found.end()) or _RUNS_ON_FROM.search(text, max(0, start - 8), start)):
        return "\n" if text.startswith(("- ", "* ", "•"), found.end()) else " "
    return "\n" * min(breaks, 2) or " "


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if character.isspace() or unicodedata.decomposition(character).startswith("<super>"):
        return " "  # A raised digit is a footnote mark, and no part of the figure before it.
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    if unicodedata.category(character) == "Pd":
        return "-"
    parts = unicodedata.normalize("NFKD", character)
    if unicodedata.decomposition(character).startswith("<fraction>"):
        return " " + parts.replace("⁄", "/")
    return "".join(part for part in parts if unicodedata.category(part) not in {"Cc", "Cf", "Mn", "Me"})
