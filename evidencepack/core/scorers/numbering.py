"""Keys that give an option's number, which may count from 0 or from 1."""

from collections.abc import Callable, Sequence

from evidencepack.core.items import Item
from evidencepack.core.scorers.protocol import UnusableKeyError
from evidencepack.core.scorers.text import normalised


def _number(target: str) -> int | None:
    digits = target.strip().removesuffix(".0")
    return int(digits) if digits.isdecimal() and len(digits) < 5 else None


class Numbering:
    """What the whole set says about its keys: whether they are option numbers, and where those start."""

    def __init__(self, items: Sequence[Item], options_of: Callable[[Item], Sequence[str]]) -> None:
        self.is_used = False
        self._starts: set[int] = set()
        keys = texts = 0
        for item in items:
            for target in item.targets:
                number = _number(target)
                if number is None or not (options := options_of(item)):
                    return
                keys += 1
                texts += normalised(target) in map(normalised, options)
                if number in {0, len(options)}:
                    self._starts.add(min(number, 1))
        # Where most keys are an option's text, the rest are slips to report and not numbers to count with.
        self.is_used = texts <= keys / 2

    def place(self, target: str, options: Sequence[str]) -> int:
        """The option's place, counting from 0."""
        number = _number(target)
        if number is None or number > len(options):
            raise UnusableKeyError(f"is neither the text nor the number of one of its {len(options)} options.")
        if len(self._starts) != 1:
            cause = "some keys count from 0 and some from 1" if self._starts else "it could count from 0 or from 1"
            raise UnusableKeyError(f"looks like an option's number, but {cause}. Give the option's text instead.")
        return number - min(self._starts)
