"""The same text as the key."""

import re
from collections.abc import Sequence

from evidencepack.core.items import Item
from evidencepack.core.scorers.protocol import DIFFERS, MATCHES, Mark, UnusableKeyError
from evidencepack.core.scorers.statements import second_thoughts, statements, without_explanation
from evidencepack.core.scorers.text import trimmed, undecorated
from evidencepack.core.scorers.wrappers import unwrapped

_REASON = re.compile(r",? (?:because|since) ")
_SOLUTION_END = "\n#### "


def text_targets(item: Item) -> list[str]:
    """The item's targets without formatting. Of a worked solution, only the result."""
    targets = [trimmed(target.rpartition(_SOLUTION_END)[2]) for target in item.targets]
    if not all(targets):
        raise UnusableKeyError("is empty.")
    return targets


def answer_texts(reply: str) -> list[str]:
    """The answer that the reply gives, then the longer stretches that a key might hold instead."""
    if reply.isalnum():
        return [trimmed(reply)]
    inner = unwrapped(reply)
    text = undecorated(inner)
    stretches = [without_explanation(text), inner, reply]
    if stated := statements(text):
        sentence = stated[0].sentence
        stretches = [_REASON.split(sentence)[0], sentence, stated[0].line, stated[0].text, inner, reply]
        if afterthought := second_thoughts(stated[0].text):
            stretches = [afterthought, inner, reply]
    return [trimmed(stretch) for stretch in dict.fromkeys(stretches)]


class ExactScorer:
    description = (
        "Gives a point for the same text as the key, ignoring capitals, spacing, formatting and a closing full stop; "
        "it cannot see a right answer in other words."
    )
    version = 1
    is_binary = True

    def __init__(self, items: Sequence[Item], tolerance: float) -> None:
        pass

    def key(self, item: Item) -> dict[str, str]:
        return {target.lower(): target for target in text_targets(item)}

    def spell(self, key: dict[str, str]) -> str:
        return next(iter(key.values()))

    def read(self, reply: str) -> list[str]:
        return answer_texts(reply)

    def mark(self, reading: list[str], key: dict[str, str]) -> Mark:
        for text in reading:
            if target := key.get(text.lower()):
                return Mark(1.0, target, MATCHES, True)
        return Mark(0.0, reading[0], DIFFERS)
