"""What judges and people made of answers. Both grade an item's first answer to the main prompt."""

from dataclasses import dataclass


@dataclass(slots=True)
class Verdict:
    item_id: str
    rubric: str
    """Empty for verdicts made elsewhere, which come with the `graded` scorer."""
    judge: str
    value: float | None
    """From 0 to 1. None when the judge gave no usable verdict, which is never a pass."""


@dataclass(slots=True)
class Label:
    """The settled human judgement of one answer."""

    item_id: str
    rubric: str
    value: float
    is_sampled: bool
    """Whether the item belongs to the random sample. Other labels were chosen because something looked wrong."""
