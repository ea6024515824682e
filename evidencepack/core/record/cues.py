"""The little that scoring and analysis read from a question, so that a pack can be recomputed without it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from evidencepack.core.items import Answer, Item
from evidencepack.core.scorers import ScorerName, Scoring
from evidencepack.core.scorers.declines import Refusal, refusal_in
from evidencepack.core.scorers.number import NumberKey, NumberScorer
from evidencepack.core.scorers.numerals import Numeral, numerals, spelled
from evidencepack.core.scorers.options import LETTERS, options_of
from evidencepack.core.scorers.reasoning import visible_reply
from evidencepack.core.scorers.text import undecorated

_WORD = re.compile(r"\w+")
_REPLIES_REMEMBERED = 4096


class Cues:
    """Apart from its options and its length, nothing of a question is kept unless some answer to it says the same."""

    def __init__(self, scoring: Scoring) -> None:
        self._scorer = scoring.scorer
        self._number_scorer = NumberScorer([], 0)
        self._refusals: defaultdict[str, set[Refusal]] = defaultdict(set)
        self._numerals: defaultdict[str, set[Numeral]] = defaultdict(set)
        self._has_token_counts = False
        self._read = lru_cache(_REPLIES_REMEMBERED)(self._read_output)

    def notice(self, answers: Iterable[Answer]) -> None:
        for answer in answers:
            if answer.input_tokens:
                self._has_token_counts = True
            if self._scorer.needs_key and not answer.output.isdecimal():
                refusal, found = self._read(answer.output)
                if refusal:
                    self._refusals[answer.item_id].add(refusal)
                if found:
                    self._numerals[answer.item_id].update(found)

    def of(self, item: Item) -> dict[str, Any]:
        """`stand_in` scores as the question does, and `letters` shows whether a server cut the prompt short."""
        lines = [*self._words(item), *self._numbers(item), *self._options(item)]
        cues: dict[str, Any] = {"stand_in": "\n".join(lines)} if lines else {}
        if self._has_token_counts:
            cues["letters"] = letters_in(item.input + item.context)
        return cues

    def _read_output(self, output: str) -> tuple[Refusal | None, list[Numeral]]:
        """Only what the question can settle: a partial refusal, a choice of numbers, or a word such as "million"."""
        reply = visible_reply(output) or ""
        refusal = refusal_in(reply)
        found = self._number_scorer.read(reply) if reply and self._scorer is ScorerName.NUMBER else []
        if not isinstance(found, list) or (len(found) == 1 and not found[0].scale):
            found = []
        return refusal if refusal and refusal.given else None, found

    def _words(self, item: Item) -> list[str]:
        if not (refusals := self._refusals.get(item.id)):
            return []
        said = Refusal(lacking=" ".join(part for refusal in refusals for part in refusal), given="-")
        return [f"{word};" for word in sorted(set(_WORD.findall(item.input.lower()))) if said.covers(word)]

    def _numbers(self, item: Item) -> list[str]:
        if not (found := self._numerals.get(item.id)):
            return []
        given = {numeral.value for numeral in numerals(undecorated(item.input))}
        repeated = {spelled(each.value) for each in found if each.value is not None and each.value in given}
        if None in given and any(each.value is None for each in found):
            repeated.add("00:00")
        units = {f"in {each.scale}" for each in found if each.scale and self._is_the_unit(each, item.input)}
        return [f"{cue};" for cue in sorted(repeated | units)]

    def _is_the_unit(self, numeral: Numeral, question: str) -> bool:
        asked, unasked = (self._number_scorer.mark([numeral], NumberKey([], text)) for text in (question, ""))
        return asked != unasked

    def _options(self, item: Item) -> list[str]:
        if self._scorer is not ScorerName.CHOICE or item.choices:
            return []
        return [f"({letter}) {option}" for letter, option in zip(LETTERS, options_of(item), strict=False)]


def letters_in(text: str) -> int:
    return sum(map(str.isalnum, text))
