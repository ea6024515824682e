"""A multiple-choice item's options, and the ways in which text refers to them."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from evidencepack.core.items import Item
from evidencepack.core.scorers.phrases import CLAUSE_END, Mention, Phrases, phrase_key

LETTERS = ascii_uppercase

_OPTION_START = re.compile(r"(?:^|(?<=\s))(?:[(\[]([A-Za-z])[)\]]|([A-Z])[.):]|([a-z])\))(?=\s)")
_LETTER = re.compile(
    r"(?<![A-Za-zÀ-ɏ0-9_°&])(?<![A-Za-z0-9][.'-])(?<!° )(?<!\d )(?<![Nn]/)[A-Za-z]"
    r"(?![A-Za-zÀ-ɏ0-9_+#&]|['.-][A-Za-z0-9]|/A\b)"
)
_CALLED_AN_OPTION = re.compile(r"\b(?:option|choice|letter|answer)s? \Z", re.IGNORECASE)
_PART_OF_A_NAME = re.compile(
    r"\b(?:vitamin|hepatitis|type|plan|class|group|section|annex|appendix|part|figure|table|grade|point|phase|model"
    r"|schedule|category|level|company|person|patient|side|angle|set|line|column|row|zone|form|exhibit) \Z",
    re.IGNORECASE,
)
_MID_SENTENCE = re.compile(r"[a-z,] \Z")
_AFTER_A_LETTER = re.compile(r" (?:fits|has|matches|best|correctly|and|or|but|here|then|[A-Z])\b")


def options_of(item: Item) -> Sequence[str]:
    """The item's choices, or else the last list lettered from A in its question."""
    if item.choices:
        return item.choices
    lists: list[list[re.Match[str]]] = []
    for start in _OPTION_START.finditer(item.input):
        place = LETTERS.index(start[start.lastindex or 0].upper())
        if place == 0:
            lists.append([start])
        elif lists and place == len(lists[-1]):
            lists[-1].append(start)
    starts = next((starts for starts in reversed(lists) if len(starts) > 1), [])
    ends = [*(start.start() for start in starts[1:]), len(item.input)]
    return [
        item.input[start.end() : end].strip().partition("\n")[0].rstrip(",; ")
        for start, end in zip(starts, ends, strict=False)
    ]


def letters_with_text(text: str, options: Sequence[str]) -> list[str]:
    """The letters of the options that read as this text. One that matches to the character outranks the rest."""
    lettered = list(zip(LETTERS, options, strict=False))
    if same := [letter for letter, option in lettered if option.strip() == text]:
        return same
    key = phrase_key(text)
    return [letter for letter, option in lettered if phrase_key(option) == key]


class OptionFinder:
    """Finds options in text, by letter or by their own words."""

    def __init__(self, options: Sequence[str]) -> None:
        self._options = dict(zip(LETTERS, options, strict=False))
        self._letters = LETTERS[: len(options) or len(LETTERS)]
        self._phrases = Phrases(
            (option, letter) for letter, option in self._options.items() if option.upper() not in tuple(self._letters)
        )

    def find(self, text: str) -> list[Mention]:
        letters = [
            Mention(match[0].upper(), *match.span())
            for match in _LETTER.finditer(text)
            if match[0].upper() in self._letters and _is_an_option(text, *match.span())
        ]
        found: list[Mention] = []
        for mention in sorted(self._phrases.find(text) + letters, key=lambda mention: (mention.start, -mention.end)):
            if found and mention.start < found[-1].end:
                continue
            if found and self._is_one_reference(text, found[-1], mention):
                closes = text[mention.end : mention.end + 1] == ")" and text[mention.start - 1] == "("
                found[-1] = found[-1]._replace(end=mention.end + closes)
            else:
                found.append(mention)
        return found

    def _is_one_reference(self, text: str, first: Mention, second: Mention) -> bool:
        """As in "B) Birch" and "Birch (B)"."""
        between = text[first.end : second.start]
        is_same = first.name == second.name or (
            second.end - second.start > 1 and self._options.get(first.name) == self._options.get(second.name)
        )
        return is_same and len(between) <= 4 and not between.strip(").:,-–— (\"'")


def _is_an_option(text: str, start: int, end: int) -> bool:
    """Tell an option's letter from the article A, the pronoun I and the C of vitamin C."""
    letter, before = text[start], text[max(0, start - 12) : start]
    ends_clause = CLAUSE_END.match(text, end) is not None
    if text[end : end + 1] in {")", "]"}:
        return not _PART_OF_A_NAME.search(before) and not before[-2:-1].isalnum() if before.endswith("(") else True
    if _CALLED_AN_OPTION.search(before):
        return ends_clause or letter.isupper()
    if letter.islower():
        is_announced = before.endswith(("it is ", "it's ", "It is ", "It's ")) and ends_clause
        return is_announced or (start == 0 and (ends_clause or letter not in "ai"))
    if _PART_OF_A_NAME.search(before):
        return False
    if letter == "I":
        return ends_clause and not text.startswith((" was", " seem"), end)
    return letter != "A" or ends_clause or bool(_MID_SENTENCE.search(before) or _AFTER_A_LETTER.match(text, end))
