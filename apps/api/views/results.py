from datetime import datetime
from typing import Self
from uuid import UUID

from pydantic import Field

from apps.api.operations import Resource, operation
from apps.api.progress import Progress
from apps.evaluations.actions import add_answers, score_again, set_run_aside
from apps.evaluations.documents import AnswersDetails, Columns
from apps.evaluations.queries import evaluation, run_by_id, runs
from apps.evaluations.uploads import preview_run
from apps.files.models import Attachment
from apps.procurements.documents import Reason
from apps.procurements.models import Participant
from apps.vendors.queries import candidate
from evidencepack.core.analysis.results import Analysis
from evidencepack.core.documents import Document
from evidencepack.core.pack.local import RunState
from evidencepack.core.readers.preview import Preview


class RunSummary(Document):
    id: UUID
    candidate: UUID
    created_at: datetime
    state: RunState
    counts: bool
    why_not: str
    fingerprint: str
    warnings: list[str]

    @classmethod
    def visible_to(cls, actor: Participant) -> dict[UUID, Self]:
        return {
            each.run.id: cls(
                id=each.run.id,
                candidate=each.run.candidate_id,
                created_at=each.run.created_at,
                state=RunState(each.run.state),
                counts=not each.why_not,
                why_not=each.why_not,
                fingerprint=each.run.answers_digest,
                warnings=each.run.warnings,
            )
            for each in runs(actor)
        }


class CurrentResults(Document):
    analysis: Analysis | None = Field(description="Null until all the answers that count have been scored.")
    scoring: Progress | None = Field(description="The scoring that the analysis is waiting for.")


class Answers(Resource):
    @operation("upload_answers", status=201)
    def post(self, candidate_id: UUID, body: AnswersDetails, file: Attachment) -> RunSummary:
        """Store a candidate's answers. A worker then scores them."""
        run = add_answers(self.actor, candidate(self.actor, candidate_id), file=file, details=body)
        return RunSummary.visible_to(self.actor)[run.id]


class AnswersPreview(Resource):
    @operation("preview_answers")
    def post(self, body: Columns, file: Attachment) -> Preview:
        """See how a file would be understood. Nothing is stored."""
        return preview_run(self.actor, file, body)


class Runs(Resource):
    @operation("list_runs")
    def get(self) -> list[RunSummary]:
        return list(RunSummary.visible_to(self.actor).values())


class SettingAside(Resource):
    @operation("set_run_aside")
    def post(self, run_id: UUID, body: Reason) -> RunSummary:
        """Stop a run from counting, with a reason that the pack prints."""
        set_run_aside(self.actor, run_by_id(self.actor, run_id), reason=body)
        return RunSummary.visible_to(self.actor)[run_id]


class TheResults(Resource):
    @operation("read_results")
    def get(self) -> CurrentResults:
        current = evaluation(self.actor)
        return CurrentResults(
            analysis=current.results.analysis if current.results else None, scoring=Progress.of(current.job)
        )

    @operation("score_again")
    def post(self) -> None:
        """Start scoring again after it failed."""
        score_again(self.actor)
