from datetime import datetime
from typing import Self
from uuid import UUID

from pydantic import Field

from apps.api.operations import Resource, operation
from apps.api.progress import Progress
from apps.evaluations.actions import add_answers, set_run_aside
from apps.evaluations.connections import ConnectionTest, save_connection, try_connection
from apps.evaluations.documents import AnswerColumns, AnswersDetails, Approval, ConnectionDetails
from apps.evaluations.live_runs import Order, start_run, steer_run
from apps.evaluations.models import Connection
from apps.evaluations.queries import connection_of, run_by_id, run_jobs, runs, scored_answers
from apps.evaluations.uploads import preview_run
from apps.files.models import Attachment
from apps.procurements.documents import Reason
from apps.procurements.models import Participant
from apps.vendors.queries import candidate
from evidencepack.core.documents import Document
from evidencepack.core.endpoints import Endpoint
from evidencepack.core.items import Answer, Score
from evidencepack.core.pack.local import RunState
from evidencepack.core.readers.preview import Preview


class RunSummary(Document):
    id: UUID
    candidate: UUID
    test_set: str = Field(description="Empty for the main test set.")
    created_at: datetime
    state: RunState
    paused_because: str
    asking: Progress | None = Field(description="Null for uploaded answers.")
    counts: bool
    why_not: str
    fingerprint: str
    warnings: list[str]

    @classmethod
    def visible_to(cls, actor: Participant) -> dict[UUID, Self]:
        standings = runs(actor)
        jobs = run_jobs(standings)
        return {
            each.run.id: cls(
                id=each.run.id,
                candidate=each.run.candidate_id,
                test_set=each.run.test_set.name,
                created_at=each.run.created_at,
                state=RunState(each.run.state),
                paused_because=each.run.paused_because,
                asking=Progress.of(jobs.get(each.run.id)),
                counts=not each.why_not,
                why_not=each.why_not,
                fingerprint=each.run.answers_digest,
                warnings=each.run.warnings,
            )
            for each in standings
        }


class ConnectionSummary(Document):
    endpoint: Endpoint
    has_key: bool

    @classmethod
    def of(cls, connection: Connection) -> Self:
        return cls(endpoint=connection.endpoint, has_key=bool(connection.encrypted_key))


class Steering(Document):
    order: Order


class PageNumber(Document):
    page: int = Field(1, ge=1, le=10**7)


class AnswerWithScore(Document):
    answer: Answer
    score: Score | None = Field(description="Null unless the run has counted.")


class Answers(Resource):
    @operation("upload_answers", status=201)
    def post(self, candidate_id: UUID, body: AnswersDetails, file: Attachment) -> RunSummary:
        """Store a candidate's answers. A worker then scores them."""
        run = add_answers(self.actor, candidate(self.actor, candidate_id), file=file, details=body)
        return RunSummary.visible_to(self.actor)[run.id]


class AnswersPreview(Resource):
    @operation("preview_answers")
    def post(self, body: AnswerColumns, file: Attachment) -> Preview:
        """See how a file would be understood. Nothing is stored."""
        return preview_run(self.actor, file, body)


class TheEndpoint(Resource):
    @operation("read_endpoint")
    def get(self, candidate_id: UUID) -> ConnectionSummary:
        if connection := connection_of(self.actor, candidate(self.actor, candidate_id)):
            return ConnectionSummary.of(connection)
        raise Connection.DoesNotExist

    @operation("save_endpoint")
    def put(self, candidate_id: UUID, body: ConnectionDetails) -> ConnectionSummary:
        """Say where a candidate can be asked. Nothing is sent."""
        return ConnectionSummary.of(save_connection(self.actor, candidate(self.actor, candidate_id), details=body))


class EndpointTest(Resource):
    @operation("test_endpoint")
    def post(self, candidate_id: UUID) -> ConnectionTest:
        """Send one harmless prompt, and estimate a run's cost and time."""
        return try_connection(self.actor, candidate(self.actor, candidate_id))


class CandidateRuns(Resource):
    @operation("start_run", status=202)
    def post(self, candidate_id: UUID, body: Approval) -> RunSummary:
        """Have a worker ask the candidate's endpoint. This is recorded as a disclosure of the test set."""
        run = start_run(self.actor, candidate(self.actor, candidate_id), approval=body)
        return RunSummary.visible_to(self.actor)[run.id]


class Runs(Resource):
    @operation("list_runs")
    def get(self) -> list[RunSummary]:
        return list(RunSummary.visible_to(self.actor).values())


class OneRun(Resource):
    @operation("read_run")
    def get(self, run_id: UUID) -> RunSummary:
        run = run_by_id(self.actor, run_id)
        return RunSummary.visible_to(self.actor)[run.id]

    @operation("steer_run")
    def post(self, run_id: UUID, body: Steering) -> RunSummary:
        """Pause, resume or cancel a live run."""
        steer_run(self.actor, run_by_id(self.actor, run_id), order=body.order)
        return RunSummary.visible_to(self.actor)[run_id]


class RunAnswers(Resource):
    @operation("list_answers")
    def get(self, run_id: UUID, query: PageNumber) -> list[AnswerWithScore]:
        """Fifty a page. The page after the last is empty."""
        return [
            AnswerWithScore(**vars(each)) for each in scored_answers(run_by_id(self.actor, run_id), page=query.page)
        ]


class SettingAside(Resource):
    @operation("set_run_aside")
    def post(self, run_id: UUID, body: Reason) -> RunSummary:
        """Stop a run from counting, with a reason that the pack prints."""
        set_run_aside(self.actor, run_by_id(self.actor, run_id), reason=body)
        return RunSummary.visible_to(self.actor)[run_id]
