"""Words shared with the key: the F1 of reading-comprehension benchmarks."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from evidencepack.core.items import Item
from evidencepack.core.scorers.declines import declines
from evidencepack.core.scorers.exact import text_targets
from evidencepack.core.scorers.protocol import MATCHES, Mark
from evidencepack.core.scorers.statements import statements, without_explanation
from evidencepack.core.scorers.text import WORD, trimmed, undecorated
from evidencepack.core.scorers.wrappers import unwrapped

_KEYS_REMEMBERED = 4096
_ARTICLES = frozenset({"a", "an", "the"})
_PLAIN_WORDS = re.compile(r"[A-Za-z0-9 ]+")


class Words(NamedTuple):
    text: str
    counts: Counter[str]
    total: int


def _words(text: str) -> Words:
    if _PLAIN_WORDS.fullmatch(text):
        words = text.lower().split()
    else:
        words = [part for word in WORD.findall(text.lower()) for part in _parts(word)] or text.split()
    # Elsewhere "A" may be the whole point, as in "hepatitis A".
    if len(words) > 1 and words[0] in _ARTICLES:
        del words[0]
    return Words(text, Counter(words), len(words))


class Target(NamedTuple):
    words: Words
    reads_like_a_refusal: bool


def _target(text: str) -> Target:
    return Target(_words(text), declines(text))


def _parts(word: str) -> list[str]:
    parts = word.split("-")
    return parts if all(parts) else [word]


def _shared(answer: Words, target: Words) -> int:
    common = answer.counts.keys() & target.counts.keys()
    if len(target.counts) == target.total:
        return len(common)
    return sum(min(answer.counts[word], target.counts[word]) for word in common)


class F1Scorer:
    description = (
        "Gives part marks for words shared with the key, and fewer for each word added or left out; "
        "it cannot see word order, synonyms or a “not” that reverses the meaning."
    )
    version = 1
    is_binary = False

    def __init__(self, items: Sequence[Item], tolerance: float) -> None:
        self._key_of = lru_cache(_KEYS_REMEMBERED)(_target)

    def key(self, item: Item) -> list[Target]:
        return list(map(self._key_of, text_targets(item)))

    def spell(self, key: list[Target]) -> str:
        return key[0].words.text

    def read(self, reply: str) -> tuple[Words, str]:
        text = undecorated(unwrapped(reply))
        stated = statements(text)
        return _words(trimmed(stated[0].text.partition("\n\n")[0] if stated else without_explanation(text))), trimmed(
            reply
        )

    def mark(self, reading: tuple[Words, str], key: list[Target]) -> Mark:
        answer, whole = reading
        best = None
        for target, reads_like_a_refusal in key:
            if whole == target.text:
                return Mark(1.0, target.text, MATCHES, True)
            shared = _shared(answer, target)
            value = 2 * shared / (answer.total + target.total)
            if value == 1:
                return Mark(1.0, target.text, MATCHES, True)
            if value > (best.value if best else 0):
                reason = f"Words in common: {shared}, of {answer.total} in the answer and {target.total} in the key."
                best = Mark(value, answer.text, reason, reads_like_a_refusal)
        return best or Mark(0.0, answer.text, "Shares no word with the key.")
