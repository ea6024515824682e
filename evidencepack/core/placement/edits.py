"""Taking what the prose rule found out of a text."""

import re
from collections.abc import Iterable

from evidencepack.core.placement.findings import Finding

WITHHELD = "[benchmark score withheld]"


def move_out(text: str, findings: Iterable[Finding]) -> tuple[str, str]:
    """The text without the sentences that hold a finding, and those sentences."""
    spans = [(finding.start, finding.end) for finding in findings]
    kept: list[str] = []
    moved: list[str] = []
    for sentence in re.finditer(r".+?(?:[.!?]\s+|\n+|$)", text, re.DOTALL):
        offends = any(start < sentence.end() and sentence.start() < end for start, end in spans)
        (moved if offends else kept).append(sentence[0])
    return "".join(kept).strip(), "".join(moved).strip()


def withhold(text: str, findings: Iterable[Finding]) -> str:
    """The text with a notice in place of each score or rank."""
    for finding in sorted(findings, key=lambda finding: -finding.start):
        text = text[: finding.start] + WITHHELD + text[finding.end :]
    return text
