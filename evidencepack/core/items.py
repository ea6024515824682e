"""The rows of a local evaluation. Plain slotted classes, because there can be a million of them."""

from dataclasses import dataclass, field
from typing import Any

from evidencepack.core.documents import Choice

NO_KEY = ("",)
"""The targets of an item whose right answer nobody wrote down. A real target is never empty."""


@dataclass(slots=True)
class Item:
    id: str
    input: str
    targets: tuple[str, ...]
    """Any of these is right. Empty when the right reply is that the question cannot be answered. See also NO_KEY."""
    choices: tuple[str, ...] = ()
    context: str = ""
    """Sent to candidates."""
    source: str = ""
    """The passage that proves the answer. Never sent to candidates."""
    slices: dict[str, str] = field(default_factory=dict)

    @property
    def has_key(self) -> bool:
        """Whether the right reply is known, be it an answer or that there is none."""
        return self.targets != NO_KEY


@dataclass(slots=True)
class Answer:
    item_id: str
    output: str
    repeat: int = 0
    variant: str = ""
    """The prompt variant's name; empty for the plan's own prompt, which alone gives the headline figures."""
    error: str = ""
    cut_off: bool = False
    confidence: float | None = None
    latency_ms: float | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None
    finish_reason: str = ""
    model: str = ""
    """The name that the endpoint returned, which is its claim and no proof."""
    settings: dict[str, Any] | None = None
    """The decoding settings really sent."""
    judge: float | None = None
    """A verdict made elsewhere, from 0 to 1, for the graded scorer."""
    human: float | None = None
    """A person's verdict on the same scale, given for a random sample of answers."""


class Outcome(Choice):
    RIGHT = "right"
    PARTLY_RIGHT = "partly_right"
    WRONG = "wrong"
    DECLINED = "declined", "Declined to answer"
    INVENTED = "invented", "Answered where no answer was possible"
    CUT_OFF = "cut_off"
    ERROR = "error", "Failed with an error"
    MISSING = "missing", "No answer supplied"
    UNGRADED = "ungraded", "Left to a judge or reviewers"


@dataclass(slots=True)
class Score:
    item_id: str
    value: float
    """From 0 to 1."""
    outcome: Outcome
    extracted: str
    """The part of the output that was graded."""
    reason: str
    repeat: int = 0
    variant: str = ""
