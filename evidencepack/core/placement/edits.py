"""Taking what the prose rule found out of a text."""

from bisect import bisect_right
from collections.abc import Iterable

from evidencepack.core.placement.findings import WITHHELD, Finding
from evidencepack.core.placement.reading import Reading

_OPENING_MARKS = "*_`\"'“‘„«["


def move_out(text: str, findings: Iterable[Finding]) -> tuple[str, str]:
    """The text without the sentences that hold a finding, and those sentences. Paragraphs stay apart in both."""
    starts = _sentence_starts(text)
    offending = {
        number
        for finding in findings
        for number in range(bisect_right(starts, finding.start) - 1, bisect_right(starts, finding.end - 1))
    }
    sentences = [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]
    return _only(sentences, set(range(len(sentences))) - offending), _only(sentences, offending)


def _sentence_starts(text: str) -> list[int]:
    reading = Reading(text)
    starts = [0]
    for sentence in list(reading.sentences)[1:]:
        start = reading.source(sentence).start
        while start > starts[-1] and text[start - 1] in _OPENING_MARKS:
            start -= 1
        starts.append(start)
    return starts


def _only(sentences: list[str], chosen: set[int]) -> str:
    """The chosen sentences, each parted from the last by the widest gap that lay between them."""
    parts, gap = [], ""
    for number, sentence in enumerate(sentences):
        words = sentence.rstrip()
        if number in chosen:
            parts += [gap, words]
            gap = ""
        gap = max(gap, sentence[len(words) :], key=lambda space: (space.count("\n"), len(space)))
    return "".join(parts).strip()


def withhold(text: str, findings: Iterable[Finding]) -> str:
    """The text with a notice in place of each score or rank."""
    parts: list[str] = []
    position = 0
    for finding in sorted(findings, key=lambda finding: finding.start):
        between = text[position : finding.start]
        if between.strip() or not parts:
            parts += [between, WITHHELD]
        position = max(position, finding.end)
    return "".join(parts) + text[position:]
