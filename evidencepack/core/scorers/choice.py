"""One lettered option of a multiple-choice question."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from evidencepack.core.items import Item
from evidencepack.core.scorers.declines import declines
from evidencepack.core.scorers.numbering import Numbering
from evidencepack.core.scorers.options import LETTERS, OptionFinder, letters_with_text, options_of
from evidencepack.core.scorers.protocol import DIFFERS, MATCHES, SEVERAL, Mark, UnusableKeyError
from evidencepack.core.scorers.selection import chosen
from evidencepack.core.scorers.text import unboxed, undecorated
from evidencepack.core.scorers.wrappers import unwrapped

_ONLY_A_LETTER = re.compile(
    r"(?:(?:so )?(?:the )?(?:correct |final )?answer(?: is:?|:) ?)?(?:option )?[(\[\"']?([a-z])[)\]\"']?[.:!]?",
    re.IGNORECASE | re.ASCII,
)
_LETTER_AND_TEXT = re.compile(r"\(?([A-Za-z]) ?[-.):] (.+)", re.DOTALL)
_BARE = {letter: letter.upper() for letter in LETTERS + LETTERS.lower()}
_RIGHT = {letter: Mark(1.0, letter, MATCHES, True) for letter in LETTERS}
_WRONG = {letter: Mark(0.0, letter, DIFFERS, True) for letter in LETTERS}


class ChoiceKey(NamedTuple):
    right: str
    """The letters that earn the point."""
    offered: str
    options: Sequence[str]


def only_letter(text: str) -> str:
    """The letter, if the text is nothing more."""
    if text in _BARE:
        return _BARE[text]
    match = _ONLY_A_LETTER.fullmatch(unboxed(undecorated(text)))
    return match[1].upper() if match else ""


def _offered(options: Sequence[str]) -> str:
    return LETTERS[: len(options)] or LETTERS


class ChoiceScorer:
    description = (
        "Gives a point for choosing the key's option and no other, by its letter or its text; "
        "it cannot tell knowledge from a lucky guess."
    )
    version = 1
    is_binary = True

    def __init__(self, items: Sequence[Item], tolerance: float) -> None:
        self._numbering = Numbering(items, options_of)
        # The key "B" may be a letter or a blood group. It is read in the way that suits more of the set.
        lead_of_text = sum(
            (target in item.choices) - (_BARE.get(target, "?") in _offered(item.choices))
            for item in items
            for target in item.targets
        )
        self._is_keyed_by_text = lead_of_text > 0

    def key(self, item: Item) -> ChoiceKey:
        options = options_of(item)
        if len(options) > len(LETTERS):
            raise UnusableKeyError(f"has {len(options)} options, and letters run out at 26. Score it by label.")
        return ChoiceKey(
            "".join([self._letters(target, options) for target in item.targets]), _offered(options), options
        )

    def _letters(self, target: str, options: Sequence[str]) -> str:
        if self._numbering.is_used:
            return LETTERS[self._numbering.place(target, options)]
        letter = "" if self._is_keyed_by_text and target in options else only_letter(target)
        if letter and letter in _offered(options):
            return letter
        if letters := letters_with_text(target.strip(), options):
            return "".join(letters)
        if letter:
            raise UnusableKeyError(f"is beyond its options, which run from A to {_offered(options)[-1]}.")
        both = _LETTER_AND_TEXT.fullmatch(target.strip())
        if both and (not options or both[1].upper() in letters_with_text(both[2], options)):
            return both[1].upper()
        if options:
            raise UnusableKeyError("is neither the letter nor the text of one of its options.")
        raise UnusableKeyError("is not a letter, and the item lists no options.")

    def spell(self, key: ChoiceKey) -> str:
        return key.right[0]

    def read(self, reply: str) -> tuple[str, str, str]:
        inner = unwrapped(reply)
        return only_letter(inner), inner, reply

    def mark(self, reading: tuple[str, str, str], key: ChoiceKey) -> Mark:
        letter, inner, reply = reading
        if not letter or letter not in key.offered:
            if letters := _letter_with_its_text(inner, key.options) or letters_with_text(inner, key.options):
                letter = next((twin for twin in letters if twin in key.right), letters[0])
            elif letter:
                return Mark(0.0, "", f"There is no option {letter}.", True)
            else:
                return _mark_prose(reply, key)
        return _RIGHT[letter] if letter in key.right else _WRONG[letter]


def _letter_with_its_text(text: str, options: Sequence[str]) -> list[str]:
    """A short cut for the commonest longer reply, such as "B) Birch"."""
    both = _LETTER_AND_TEXT.fullmatch(text)
    place = LETTERS.index(both[1].upper()) if both else len(options)
    return [LETTERS[place]] if both and place < len(options) and options[place] == both[2] else []


def _mark_prose(reply: str, key: ChoiceKey) -> Mark:
    letters, is_definite = chosen(reply, OptionFinder(key.options).find)
    if len(letters) != 1:
        return Mark(0.0, "", SEVERAL if letters else "The reply chooses none of the options.")
    (letter,) = letters
    is_definite = is_definite or any(map(declines, key.options[LETTERS.index(letter) :][:1]))
    return (_RIGHT if letter in key.right else _WRONG)[letter]._replace(is_definite=is_definite)
