from datetime import datetime
from typing import Self

from pydantic import Field

from apps.api.operations import Resource, operation
from apps.api.progress import Progress
from apps.api.views.runs import ConnectionSummary
from apps.files.models import Attachment
from apps.monitoring import actions, queries
from apps.monitoring.addenda import issue_addendum
from apps.monitoring.documents import AddendumWords, CheckOrder, Schedule, WatchDetails
from apps.procurements.models import Participant
from evidencepack.core.documents import Document
from evidencepack.core.monitoring.findings import CheckFinding
from evidencepack.core.pack.local import RunState


class CheckSummary(Document):
    number: int
    created_at: datetime
    is_scheduled: bool
    state: RunState
    progress: Progress | None
    sentences: list[str]
    alerts: list[str]
    finding: CheckFinding | None = Field(description="Null until the check is complete.")

    @classmethod
    def of(cls, standing: queries.CheckStanding) -> Self:
        check = standing.check
        return cls(
            number=check.number,
            created_at=check.created_at,
            is_scheduled=check.is_scheduled,
            state=standing.state,
            progress=Progress.of(standing.job),
            sentences=standing.sentences,
            alerts=check.finding.alerts if check.finding else [],
            finding=check.finding,
        )


class AddendumSummary(Document):
    number: int
    created_at: datetime
    signing: Progress | None
    fingerprint: str = Field(description="The PDF's SHA-256. Empty until it is signed.")

    @classmethod
    def of(cls, standing: queries.AddendumStanding) -> Self:
        issued = standing.issued
        return cls(
            number=issued.number,
            created_at=issued.created_at,
            signing=Progress.of(standing.job),
            fingerprint=issued.file.sha256 if issued.file else "",
        )


class MonitoringSummary(Document):
    candidate: str
    scope: list[str] = Field(description="What a check watches, and what it cannot.")
    cautions: list[str]
    connection: ConnectionSummary | None
    schedule: Schedule | None = Field(description="Null until the watch is set up.")
    next_check_at: datetime | None
    open_alerts: list[str]
    checks: list[CheckSummary] = Field(description="The latest first.")
    addenda: list[AddendumSummary]

    @classmethod
    def visible_to(cls, actor: Participant) -> Self:
        watched = queries.monitoring(actor)
        return cls(
            candidate=watched.name,
            scope=watched.scope.sentences,
            cautions=watched.cautions,
            connection=ConnectionSummary.of(watched.connection) if watched.connection else None,
            schedule=Schedule(watched.watch.schedule) if watched.watch else None,
            next_check_at=watched.watch.due_at if watched.watch else None,
            open_alerts=queries.open_alerts(actor),
            checks=list(map(CheckSummary.of, watched.checks)),
            addenda=list(map(AddendumSummary.of, watched.addenda)),
        )


class CheckRequest(Document):
    order: CheckOrder = CheckOrder.START


class TheWatch(Resource):
    @operation("read_monitoring")
    def get(self) -> MonitoringSummary:
        return MonitoringSummary.visible_to(self.actor)

    @operation("save_watch")
    def put(self, body: WatchDetails) -> MonitoringSummary:
        """Say where and how often the winner is checked. A schedule makes its first check at once."""
        actions.save_watch(self.actor, details=body)
        return MonitoringSummary.visible_to(self.actor)


class Checks(Resource):
    @operation("steer_checks", status=202)
    def post(self, body: CheckRequest) -> CheckSummary:
        """Start a check, or pause or resume the latest one."""
        actions.steer_checks(self.actor, order=body.order)
        return CheckSummary.of(queries.monitoring(self.actor).checks[0])


class Alerts(Resource):
    @operation("close_alerts")
    def delete(self) -> None:
        """Take note of the open alerts. The checks keep their findings."""
        actions.close_alerts(self.actor)


class Addenda(Resource):
    @operation("issue_addendum", status=202)
    def post(self, body: AddendumWords) -> AddendumSummary:
        """Have a worker sign an addendum on the latest complete check."""
        return AddendumSummary.of(queries.AddendumStanding.of(issue_addendum(self.actor, words=body)))


class AddendumPdf(Resource):
    @operation("download_addendum")
    def get(self, number: int) -> Attachment:
        return queries.addendum_pdf(self.actor, number)
