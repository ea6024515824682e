"""Find the words of labels and options in running text."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from evidencepack.core.scorers.text import WORD, normalised, undecorated

_TOKEN = re.compile(rf"{WORD.pattern}|[^\w\s,\"'()]")
_JOINERS = re.compile(r"(?<=\w)[_-](?=[^\W\d])")
_EVERYDAY_WORDS = frozenset({"no", "none", "other", "a", "i", "all", "one", "both", "neither"})

CLAUSE_END = re.compile(r" ?(?:[^\w\s]|\n|\Z)| (?:because|since|as|or|and|is|was|seems|would be|it|there|they|the)\b")


class Mention(NamedTuple):
    name: str
    start: int
    end: int


def phrase_key(text: str) -> str:
    """What ORDER_STATUS, order-status and "Order status." share."""
    key = _JOINERS.sub(" ", normalised(text))
    # Spreadsheets and data frames write the label 1 as 1.0.
    return key[:-2] if key.endswith(".0") and key[:-2].lstrip("-").isdigit() else key


class Phrases:
    """Finds known phrases in text, as whole words, taking the longest at each place."""

    def __init__(self, named: Iterable[tuple[str, str]]) -> None:
        self._names: dict[tuple[str, ...], str] = {}
        self._lengths: dict[str, set[int]] = {}
        for phrase, name in named:
            words = tuple(word for word, _, _ in _tokens(undecorated(phrase).rstrip(".")))
            if words:
                self._names.setdefault(words, name)
                self._lengths.setdefault(words[0], set()).add(len(words))

    def find(self, text: str) -> list[Mention]:
        tokens = list(_tokens(text))
        words = [word for word, _, _ in tokens]
        found: list[Mention] = []
        for place, (word, start, _) in enumerate(tokens):
            if word not in self._lengths or (found and start < found[-1].end):
                continue
            for length in sorted(self._lengths[word], reverse=True):
                name = self._names.get(tuple(words[place : place + length]))
                if name and place + length <= len(words):
                    end = tokens[place + length - 1][2]
                    if _is_whole(text, start, end):
                        found.append(Mention(name, start, end))
                        break
        return found


def _tokens(text: str) -> Iterator[tuple[str, int, int]]:
    """Words and signs with their places. Joined words count apart, so that ORDER_STATUS is "order status"."""
    for token in _TOKEN.finditer(_JOINERS.sub(" ", text)):
        yield token[0].lower(), *token.span()


def _is_whole(text: str, start: int, end: int) -> bool:
    is_joined = _JOINERS.match(text, end) or (start > 0 and _JOINERS.match(text, start - 1))
    return not is_joined and (text[start:end].lower() not in _EVERYDAY_WORDS or bool(CLAUSE_END.match(text, end)))
