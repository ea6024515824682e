"""Seeded chance that falls the same way in every version of Python."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, seed: str) -> None:
        # Of all the generator's methods, Python promises to keep only this one's sequence.
        self.roll = Random(seed).random

    def chance(self, probability: float) -> bool:
        return self.roll() < probability

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.roll() * len(options))]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return sorted(options, key=lambda _: self.roll())
