"""The rows of a local evaluation. Plain slotted classes, because there can be a million of them."""

from dataclasses import dataclass, field
from typing import Any

from evidencepack.core.documents import Choice


@dataclass(slots=True)
class Item:
    id: str
    input: str
    targets: tuple[str, ...]
    """Any of these is right. Empty when the right reply is that the question cannot be answered."""
    choices: tuple[str, ...] = ()
    context: str = ""
    """Sent to candidates."""
    source: str = ""
    """The passage that proves the answer. Never sent to candidates."""
    slices: dict[str, str] = field(default_factory=dict)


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


class Outcome(Choice):
    RIGHT = "right"
    PARTLY_RIGHT = "partly_right"
    WRONG = "wrong"
    DECLINED = "declined", "Declined to answer"
    INVENTED = "invented", "Answered where no answer was possible"
    CUT_OFF = "cut_off"
    ERROR = "error", "Failed with an error"
    MISSING = "missing", "No answer supplied"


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
