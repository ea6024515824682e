"""One label from a set: the item's choices, or else every target in the test set."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from evidencepack.core.items import Item
from evidencepack.core.scorers.declines import declines
from evidencepack.core.scorers.numbering import Numbering
from evidencepack.core.scorers.phrases import Mention, Phrases, phrase_key
from evidencepack.core.scorers.protocol import DIFFERS, MATCHES, SEVERAL, Mark, UnusableKeyError
from evidencepack.core.scorers.selection import chosen, denial
from evidencepack.core.scorers.wrappers import unwrapped

_REPLIES_REMEMBERED = 4096


class Labels:
    def __init__(self, labels: Iterable[str]) -> None:
        self.by_key: dict[str, str] = {}
        for label in dict.fromkeys(labels):
            self.by_key.setdefault(phrase_key(label), label.strip())

    @cached_property
    def _phrases(self) -> Phrases:
        return Phrases(self.by_key.items())

    def find(self, text: str) -> list[Mention]:
        return [self._with_its_denial(text, mention) for mention in self._phrases.find(text)]

    def _with_its_denial(self, text: str, mention: Mention) -> Mention:
        """Where "not spam" is a label, "isn't spam" names it."""
        opposite = self.by_key.get(f"not {phrase_key(mention.name)}")
        if opposite and (denied := denial(text, mention)):
            return Mention(opposite, denied.start(), mention.end)
        return mention


class LabelKey(NamedTuple):
    targets: tuple[str, ...]
    labels: Labels


class LabelScorer:
    description = (
        "Gives a point for choosing the key's label and no other; "
        "it cannot see a synonym, or that some mistakes cost more than others."
    )
    version = 1
    is_binary = True

    def __init__(self, items: Sequence[Item], tolerance: float) -> None:
        self._numbering = Numbering(items, lambda item: item.choices)
        self._sets = {choices: Labels(choices) for choices in {item.choices for item in items}}
        self._sets[()] = Labels(label for item in items for label in item.choices or item.targets if label.strip())
        self._keys: dict[tuple[tuple[str, ...], tuple[str, ...]], LabelKey] = {}
        self._chosen = lru_cache(_REPLIES_REMEMBERED)(chosen)

    def key(self, item: Item) -> LabelKey:
        written = item.targets, item.choices
        if written not in self._keys:
            targets = tuple(self._label(target, item.choices) for target in item.targets)
            self._keys[written] = LabelKey(targets, self._sets[item.choices])
        return self._keys[written]

    def _label(self, target: str, choices: tuple[str, ...]) -> str:
        if self._numbering.is_used:
            target = choices[self._numbering.place(target, choices)]
        if label := self._sets[choices].by_key.get(phrase_key(target)):
            return label
        raise UnusableKeyError("is not one of the item's labels." if target.strip() else "is empty.")

    def spell(self, key: LabelKey) -> str:
        return key.targets[0]

    def read(self, reply: str) -> tuple[str, str]:
        return reply, phrase_key(unwrapped(reply))

    def mark(self, reading: tuple[str, str], key: LabelKey) -> Mark:
        reply, whole = reading
        label = key.labels.by_key.get(whole)
        is_definite = label is not None
        if not label:
            names, is_definite = self._chosen(reply, key.labels.find)
            if len(names) != 1:
                return Mark(0.0, "", SEVERAL if names else "The reply chooses none of the labels.")
            (label,) = names
            is_definite = is_definite or declines(label)
        is_right = label in key.targets
        return Mark(float(is_right), label, MATCHES if is_right else DIFFERS, is_definite)
