"""The true class of each item, and the class that an answer names."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from evidencepack.core.items import Item
from evidencepack.core.scorers import Scoring, answer_key
from evidencepack.core.scorers.phrases import phrase_key
from evidencepack.core.stats.arrays import Codes

NO_LABEL = -1


class Labels:
    """Classes are coded by their place in `names`. Letter case and punctuation do not make another class."""

    def __init__(self, items: Sequence[Item], scoring: Scoring) -> None:
        key = answer_key(items, scoring)
        offered = {choice.strip() for choices in {item.choices for item in items} for choice in choices}
        self._key = cache(phrase_key)
        spellings: dict[str, str] = {}
        for name in filter(None, [*sorted(set(key)), *sorted(offered)]):
            spellings.setdefault(self._key(name), name)
        self.names = list(spellings.values())
        self._codes = {spelling: code for code, spelling in enumerate(spellings)}
        self.true = self.encode(key)
        """NO_LABEL for an item that cannot be answered."""

    def code(self, name: str) -> int:
        return self._codes.get(self._key(name), NO_LABEL) if name else NO_LABEL

    def encode(self, names: Sequence[str]) -> Codes:
        """NO_LABEL for an answer that is empty or names no known class."""
        codes = {name: self.code(name) for name in set(names)}
        return np.fromiter(map(codes.__getitem__, names), np.intp, len(names))
