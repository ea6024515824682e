"""Evidence in two parts: an outline, which is small, and its rows. The worker and an auditor join them alike."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from pydantic import TypeAdapter

from evidencepack.core.analysis.evidence import CandidateEvidence, Evidence, SideSet
from evidencepack.core.digests import digest, rows_digest
from evidencepack.core.items import Answer, Item, Score
from evidencepack.core.prompts import Prompting
from evidencepack.core.record.manifest import MAIN_SET

OUTLINE = TypeAdapter(Evidence)
"""Reads and writes evidence that has no items, answers or scores."""

Part = TypeVar("Part", Evidence, SideSet)
Rows = tuple[Sequence[Answer], Sequence[Score]]


def parts_of(outline: Evidence) -> Mapping[str, Evidence | SideSet]:
    """By the name of the test set."""
    return {MAIN_SET: outline} | {each.name: each for each in outline.side_sets}


def with_rows(
    outline: Evidence, items_of: Callable[[str], Sequence[Item]], rows_of: Callable[[str, str, Sequence[Item]], Rows]
) -> Evidence:
    """`items_of` takes a test set's name. `rows_of` takes that, a candidate's key and the items."""

    def answered(name: str, candidate: CandidateEvidence, items: Sequence[Item]) -> CandidateEvidence:
        answers, scores = rows_of(name, candidate.key, items)
        return replace(candidate, answers=answers, scores=scores)

    def filled(name: str, part: Part) -> Part:
        items = items_of(name)
        return replace(part, items=items, candidates=[answered(name, each, items) for each in part.candidates])

    return replace(filled(MAIN_SET, outline), side_sets=[filled(each.name, each) for each in outline.side_sets])


def answers_to(items: Sequence[Item], answers: Sequence[Answer]) -> list[Answer]:
    """A corrected test set may have dropped items that a run answered."""
    kept = {item.id for item in items}
    return [answer for answer in answers if answer.item_id in kept]


def as_planned(rows: Rows, asked: Prompting | None, planned: Prompting) -> Rows:
    """Without the prompt variants that were reworded after a live run asked them."""
    now = planned.templates
    reworded = {name for name, template in asked.templates.items() if now.get(name) != template} if asked else set()
    if not reworded:
        return rows
    answers, scores = rows
    return [a for a in answers if a.variant not in reworded], [s for s in scores if s.variant not in reworded]


def grades_digest(evidence: Evidence, salt: str) -> str:
    """Commits to the judges, their verdicts and the settled human labels that an analysis was given."""
    grades = {
        each.key: [rows_digest(each.verdicts, salt), rows_digest(each.labels, salt)] for each in evidence.candidates
    }
    return digest([list(evidence.judges), grades], salt)
