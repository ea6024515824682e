"""What every scorer does. Reading a reply is apart from marking it, so that equal replies are read once."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

from evidencepack.core.items import Answer, Item, Outcome

Key = TypeVar("Key")
Reading = TypeVar("Reading")
Result = tuple[float, Outcome, str, str]
"""A score's value, outcome, extracted text and reason."""

MATCHES = "Matches the key."
DIFFERS = "Differs from the key."
SEVERAL = "The reply does not settle on one answer."


class Mark(NamedTuple):
    value: float
    extracted: str
    reason: str
    is_definite: bool = False
    """The reply is an answer even if it reads like a refusal, as the label "Cannot tell" does."""


class UnusableKeyError(Exception):
    """The message continues the sentence "The key “…” ..."."""


class Described(Protocol):
    description: str
    """One line on what it rewards and what it cannot see."""
    version: int
    """Raised whenever some answer would get another score."""
    is_binary: bool
    """Whether scores of only 0 and 1 mean wrong and right, and are no accident of a finer scale."""


class KeylessScorer(Described, Protocol):
    def grade(self, answer: Answer) -> Result: ...


class Scorer(Described, Protocol[Key, Reading]):
    def __init__(self, items: Sequence[Item], tolerance: float) -> None:
        """Learn what only the whole test set can tell."""

    def key(self, item: Item) -> Key:
        """Prepare the targets of an item that has some, or raise UnusableKeyError."""

    def spell(self, key: Key) -> str:
        """The first target, as `Mark.extracted` would give it."""

    def read(self, reply: str) -> Reading:
        """Do the work that needs no item. The reply is stripped, not empty, and free of reasoning."""

    def mark(self, reading: Reading, key: Key) -> Mark: ...
