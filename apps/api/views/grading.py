from typing import Self
from uuid import UUID

from pydantic import Field

from apps.api.operations import Resource, operation
from apps.api.progress import Progress
from apps.api.views.runs import PageNumber
from apps.evaluations.connections import required_connection
from apps.evaluations.grading.documents import HumanLabel, JudgeApproval, JudgeDetails
from apps.evaluations.grading.judges import judge_by_id, judges_of, pause_judging, save_judge, start_judging
from apps.evaluations.grading.queues import LABELS_PER_PAGE, ReviewedAnswer, ReviewQueue, ReviewTask, review_queues
from apps.evaluations.grading.reviews import label_answer
from apps.evaluations.models import Judge
from apps.evaluations.permissions import why_not_review
from apps.jobs.queries import latest_job
from evidencepack.core.documents import Document
from evidencepack.core.endpoints import Endpoint
from evidencepack.core.errors import require


class JudgeSummary(Document):
    id: UUID
    name: str
    endpoint: Endpoint
    is_working: bool
    paused_because: str
    judging: Progress | None

    @classmethod
    def of(cls, judge: Judge) -> Self:
        return cls(
            id=judge.id,
            name=judge.name,
            endpoint=required_connection(judge).endpoint,
            is_working=judge.is_working,
            paused_because=judge.paused_because,
            judging=Progress.of(latest_job(judge.id)),
        )


class QueueChoice(Document):
    queue: ReviewQueue = Field(
        ReviewQueue.SAMPLE, description="`sample`, `disagreements` or, for the chair, `conflicts`."
    )


class NextReview(Document):
    task: ReviewTask | None
    waiting: int = Field(description="How many answers in this queue wait for you.")


class TaskLabel(HumanLabel):
    task: str
    settles: bool = Field(False, description="True when the chair settles a conflict.")


class Judges(Resource):
    @operation("list_judges")
    def get(self) -> list[JudgeSummary]:
        return [JudgeSummary.of(each) for each in judges_of(self.actor)]

    @operation("add_judge", status=201)
    def post(self, body: JudgeDetails) -> JudgeSummary:
        """Nothing is sent to it yet."""
        return JudgeSummary.of(save_judge(self.actor, None, details=body))


class OneJudge(Resource):
    @operation("change_judge")
    def put(self, judge_id: UUID, body: JudgeDetails) -> JudgeSummary:
        return JudgeSummary.of(save_judge(self.actor, judge_by_id(self.actor, judge_id), details=body))


class Judging(Resource):
    @operation("start_judging", status=202)
    def post(self, judge_id: UUID, body: JudgeApproval) -> JudgeSummary:
        """Grade all that this judge has not graded yet. This is recorded as a disclosure of the test set."""
        judge = judge_by_id(self.actor, judge_id)
        start_judging(self.actor, judge, approval=body)
        return JudgeSummary.of(judge)

    @operation("pause_judging")
    def delete(self, judge_id: UUID) -> None:
        pause_judging(self.actor, judge_by_id(self.actor, judge_id))


class NextTask(Resource):
    @operation("next_review")
    def get(self, query: QueueChoice) -> NextReview:
        """The next answer for you to label."""
        require(why_not_review(self.actor))
        queues = review_queues(self.actor)
        return NextReview(task=queues.next_task(query.queue), waiting=len(queues.waiting(query.queue)))


class Labels(Resource):
    @operation("list_labels")
    def get(self, query: PageNumber) -> list[ReviewedAnswer]:
        """Settled answers, newest first and twenty a page, with each label's author and the judges' verdicts."""
        queues, start = review_queues(self.actor), (query.page - 1) * LABELS_PER_PAGE
        return [queues.reviewed(cell) for cell in queues.settled_cells()[start : start + LABELS_PER_PAGE]]

    @operation("label_answer")
    def post(self, body: TaskLabel) -> None:
        label_answer(
            self.actor, body.task, label=HumanLabel(passes=body.passes, reason=body.reason), settles=body.settles
        )
