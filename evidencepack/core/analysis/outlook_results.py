"""What a test set can show, before any run. No numerical library is imported."""

from evidencepack.core.analysis.figures import Finding


class GateOutlook(Finding):
    name: str
    items: int | None
    """None for a gate on a probe or misuse set."""
    can_be_met: bool | None
    """By a faultless candidate. None when that depends on another set."""
    items_needed: int | None = None
    """For a gate with too few items, how many it needs in all. None when no number would do."""
    sentence: str


class Outlook(Finding):
    items: int
    smallest_gap: float | None
    """On 0..1. None when there are too few items to detect any gap."""
    gap_sentence: str
    assumption: str
    gates: list[GateOutlook]
    """The measured gates."""
    problems: list[str]
    """Where the plan and the test set do not fit each other."""
