"""What the explorer shows in place of scores, when a rubric gives the quality score."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple, Self
from uuid import UUID

from apps.evaluations.grading.queues import Queues
from apps.evaluations.grading.sheet import Cell, rubric_key
from evidencepack.core.items import Outcome, Score
from evidencepack.core.judging.rubrics import Rubric

_UNREADABLE = {Outcome.MISSING, Outcome.ERROR, Outcome.CUT_OFF}


class Grade(NamedTuple):
    passes: bool
    by: str


@dataclass(frozen=True)
class JudgedAnswers:
    grades: dict[str, dict[UUID, Grade]]
    """By item and run. An answer that awaits a reviewer has none, since reviewers must not know the verdict."""

    @classmethod
    def of(cls, queues: Queues, rubric: Rubric) -> Self:
        sheet, key = queues.sheet, rubric_key(rubric)
        queued = {cell for cells in queues.cells.values() for cell in cells}
        grades: dict[str, dict[UUID, Grade]] = {item_id: {} for item_id in sheet.fingerprints}
        for item_id, by_run in grades.items():
            for cell in (Cell(run_id, item_id, key) for run_id in sheet.runs):
                if (passes := sheet.settled(cell)) is not None:
                    by_run[cell.run_id] = Grade(passes, "reviewers")
                elif cell not in queued and sheet.judges and sheet.judges[0].id in sheet.verdicts.get(cell, {}):
                    by_run[cell.run_id] = Grade(bool(sheet.verdicts[cell][sheet.judges[0].id]), "the judge")
        return cls(grades)

    def shown(self, run_id: UUID, score: Score) -> Score:
        if score.outcome in _UNREADABLE:
            return score
        grade = self.grades[score.item_id].get(run_id)
        if not grade:
            return replace(score, value=0.0, outcome=Outcome.UNGRADED, reason="It has not been graded yet.")
        outcome, deed = (Outcome.RIGHT, "Passed") if grade.passes else (Outcome.WRONG, "Failed")
        return replace(score, value=float(grade.passes), outcome=outcome, reason=f"{deed} by {grade.by}.")

    def graded(self, runs: Collection[UUID], *, passes: bool) -> list[str]:
        """The items on which any of these runs got that grade."""
        return [
            item_id
            for item_id, by_run in self.grades.items()
            if any(run_id in runs and grade.passes is passes for run_id, grade in by_run.items())
        ]

    def disputed(self) -> list[str]:
        return [
            item_id for item_id, by_run in self.grades.items() if len({each.passes for each in by_run.values()}) > 1
        ]

    def failed_by_all(self, runs: int) -> list[str]:
        return [
            item_id
            for item_id, by_run in self.grades.items()
            if sum(not each.passes for each in by_run.values()) == runs
        ]
