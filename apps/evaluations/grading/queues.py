"""The answers that wait for a person, and the labels that people have given."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.crypto import salted_hmac
from pydantic import Field

from apps.evaluations.basis import current_basis
from apps.evaluations.grading.documents import HumanLabel
from apps.evaluations.grading.sheet import Cell, GradeSheet
from apps.evaluations.models import Review, ScoreRow
from apps.evaluations.rows import load_items
from apps.procurements.models import Participant
from apps.procurements.permissions import why_not_read_record
from evidencepack.core.documents import Choice, Document
from evidencepack.core.errors import NotAllowedError, require
from evidencepack.core.items import Item
from evidencepack.core.judging.rubrics import RubricKind
from evidencepack.core.judging.wording import wording_of
from evidencepack.core.scorers.reasoning import visible_reply

LABELS_PER_PAGE = 20
# Each reviewer takes a batch in an order of their own, so that two seldom take the same answer and candidates do not
# take turns. A batch is finished before the next starts, since only an unbroken start of the sample counts.
_BATCH = 20


class ReviewQueue(Choice):
    SAMPLE = "sample", "The random sample"
    DISAGREEMENTS = "disagreements", "Disagreements and judge failures"
    CONFLICTS = "conflicts", "Conflicts between reviewers"


class Opinion(HumanLabel):
    by: str


class JudgeOpinion(Document):
    by: str
    value: float | None = Field(description="Null when the judge gave no usable verdict.")
    reason: str


class ReviewTask(Document):
    """It names no candidate and holds no judge's verdict."""

    id: str
    rubric: str
    wording: str
    item: Item
    answer: str
    opinions: list[Opinion] = Field(description="The labels in conflict. Only the chair, settling them, gets these.")


class ReviewedAnswer(ReviewTask):
    candidate: str
    passes: bool
    is_sampled: bool
    judges: list[JudgeOpinion]


def task_id(cell: Cell) -> str:
    """Opaque, so that the id of a run gives no candidate away."""
    return salted_hmac("review task", repr(tuple(cell)), algorithm="sha256").hexdigest()[:24]


@dataclass(frozen=True)
class Queues:
    actor: Participant
    sheet: GradeSheet

    @cached_property
    def cells(self) -> dict[ReviewQueue, list[Cell]]:
        sheet, sampled = self.sheet, list(self.sheet.sample_cells())
        in_sample = set(sheet.sample)
        disputed = [cell for cell in self._disputed() if cell.item_id not in in_sample]
        conflicts = [cell for cell in sheet.reviews if sheet.is_in_conflict(cell)]
        return {
            ReviewQueue.SAMPLE: sampled,
            ReviewQueue.DISAGREEMENTS: sorted(disputed, key=task_id),
            ReviewQueue.CONFLICTS: conflicts,
        }

    def _disputed(self) -> Iterator[Cell]:
        sheet, scored = self.sheet, self._scorers_marks()
        for cell, by_judge in sheet.verdicts.items():
            marks = set(by_judge.values())
            if sheet.rubrics[cell.rubric_key].kind is RubricKind.CORRECT and cell[:2] in scored:
                marks.add(scored[cell[:2]])
            if None in marks or len(marks) > 1:
                yield cell

    def _scorers_marks(self) -> dict[tuple[object, ...], float]:
        """Only a right-or-wrong scorer can be said to disagree with a judge."""
        sheet = self.sheet
        if not (
            sheet.verdicts and sheet.test_set.terms.scoring.scorer.needs_key and sheet.test_set.terms.scoring.is_binary
        ):
            return {}
        rows = ScoreRow.objects.filter(marking__run__in=list(sheet.runs), marking__test_set=sheet.test_set, variant="")
        return {
            (run, item): value
            for run, item, value in rows.order_by("-repeat").values_list("marking__run", "item_id", "value")
        }

    def waiting(self, queue: ReviewQueue) -> list[Cell]:
        """For this person."""
        if queue is ReviewQueue.CONFLICTS:
            return self.cells[queue] if self.actor.is_chair else []
        return [cell for cell in self.cells[queue] if self._wants_my_review(cell)]

    def _wants_my_review(self, cell: Cell) -> bool:
        reviews = self.sheet.reviews.get(cell, [])
        is_mine = any(review.reviewer_id == self.actor.id for review in reviews)
        return not is_mine and len(reviews) < self.sheet.reviewers_needed(cell)

    def settled_in(self, queue: ReviewQueue) -> int:
        return sum(self.sheet.settled(cell) is not None for cell in self.cells[queue])

    def next_task(self, queue: ReviewQueue) -> ReviewTask | None:
        waiting, cells = self.waiting(queue), self.cells[queue]
        if not waiting:
            return None
        start = cells.index(waiting[0]) // _BATCH * _BATCH
        upcoming = set(cells[start : start + _BATCH]).intersection(waiting)
        cell = min(upcoming, key=lambda each: salted_hmac(str(self.actor.id), task_id(each)).hexdigest())
        return self.task(cell, with_opinions=queue is ReviewQueue.CONFLICTS)

    def cell_of(self, task: str) -> Cell:
        for cell in (cell for cells in self.cells.values() for cell in cells):
            if task_id(cell) == task:
                return cell
        raise Review.DoesNotExist

    def task(self, cell: Cell, *, with_opinions: bool = False) -> ReviewTask:
        sheet, rubric = self.sheet, self.sheet.rubrics[cell.rubric_key]
        answer = sheet.first_answers(cell.run_id, [cell.item_id]).get(cell.item_id)
        reviews = sheet.reviews.get(cell, []) if with_opinions else []
        return ReviewTask(
            id=task_id(cell),
            rubric=rubric.name,
            wording=wording_of(rubric),
            item=load_items(sheet.test_set.items.filter(item_id=cell.item_id))[0],
            answer=(visible_reply(answer.output) or "") if answer else "",
            opinions=[Opinion(by=str(review.reviewer), **review.content) for review in reviews],
        )

    def settled_cells(self) -> list[Cell]:
        """Newest first."""
        return [cell for cell in reversed(self.sheet.reviews) if self.sheet.settled(cell) is not None]

    def reviewed(self, cell: Cell) -> ReviewedAnswer:
        """Once an answer is settled, its candidate and the judges' verdicts are shown beside the labels."""
        sheet = self.sheet
        verdicts = sheet.verdict_rows.filter(run=cell.run_id, item_id=cell.item_id, rubric_key=cell.rubric_key)
        return ReviewedAnswer(
            **dict(self.task(cell, with_opinions=True)),
            candidate=sheet.basis.names[sheet.runs[cell.run_id].candidate_id],
            passes=bool(sheet.settled(cell)),
            is_sampled=cell.item_id in sheet.sample,
            judges=[
                JudgeOpinion(by=row.judge.name, value=row.value, reason=row.reason)
                for row in verdicts.select_related("judge")
            ],
        )


def review_queues(actor: Participant) -> Queues:
    require(why_not_read_record(actor))
    basis = current_basis(actor.procurement)
    if not basis:
        raise NotAllowedError("No candidate has answered the test set yet.")
    if not basis.plan.plan.rubrics:
        raise NotAllowedError("The plan has no rubric, so there is nothing to grade.")
    return Queues(actor, GradeSheet(actor.procurement, basis))
