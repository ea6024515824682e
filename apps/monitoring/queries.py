from dataclasses import dataclass

from django.utils import dateformat

from apps.evaluations.basis import required_test_set
from apps.evaluations.models import Connection, latest_connection
from apps.files.models import Attachment
from apps.jobs.models import Job
from apps.jobs.queries import latest_job
from apps.monitoring.award import award_of, cautions
from apps.monitoring.models import Check, IssuedAddendum, Watch
from apps.monitoring.permissions import why_not_read_monitoring
from apps.procurements.models import Participant
from apps.vendors.models import Candidate
from evidencepack.core.errors import require
from evidencepack.core.monitoring.addendum import DatedCheck
from evidencepack.core.monitoring.scope import WatchScope
from evidencepack.core.pack.local import RunState

_STOPPED = "The worker stopped before the check ended."


@dataclass(frozen=True)
class CheckStanding:
    check: Check
    job: Job | None
    """Only while the check is marked as under way."""

    @classmethod
    def of(cls, check: Check) -> "CheckStanding":
        if check.state != RunState.UNDER_WAY:
            return cls(check, None)
        job = latest_job(check.id)
        # Read again after the job, so that a job which has just ended is never seen without its finding.
        return cls(Check.objects.get(id=check.id), job)

    @property
    def state(self) -> RunState:
        has_failed = self.check.state == RunState.UNDER_WAY and not (self.job and self.job.is_active)
        return RunState.UNFINISHED if has_failed else RunState(self.check.state)

    @property
    def sentences(self) -> list[str]:
        if self.check.finding:
            return self.check.finding.sentences
        if self.state is RunState.UNDER_WAY:
            return ["It is under way."]
        cause = self.check.paused_because or (self.job and self.job.error) or _STOPPED
        return ["It did not finish, which says nothing of the model’s quality.", cause]


def latest_check(watch: Watch) -> CheckStanding | None:
    check = watch.checks.order_by("number").last()
    return CheckStanding.of(check) if check else None


@dataclass(frozen=True)
class AddendumStanding:
    issued: IssuedAddendum
    job: Job | None
    """Only until it is signed."""

    @classmethod
    def of(cls, issued: IssuedAddendum) -> "AddendumStanding":
        if issued.file:
            return cls(issued, None)
        job = latest_job(issued.id)
        issued.refresh_from_db(fields=["file"])
        return cls(issued, job)


@dataclass(frozen=True)
class Monitoring:
    name: str
    scope: WatchScope
    connection: Connection | None
    watch: Watch | None
    cautions: list[str]
    checks: list[CheckStanding]
    """The latest first, as are the addenda."""
    addenda: list[AddendumStanding]

    @property
    def complete(self) -> list[DatedCheck]:
        return [
            DatedCheck(number=check.number, checked_on=check.completed_at.date(), finding=check.finding)
            for check in (each.check for each in self.checks)
            if check.finding and check.completed_at
        ]


def monitoring(actor: Participant) -> Monitoring:
    require(why_not_read_monitoring(actor))
    procurement, award = actor.procurement, award_of(actor.procurement)
    watch = Watch.objects.filter(procurement=procurement).first()
    connection = latest_connection(Candidate.objects.get(id=award.key))
    checks = Check.objects.filter(watch__procurement=procurement).order_by("-number")
    addenda = IssuedAddendum.objects.filter(watch__procurement=procurement).select_related("file").defer("content")
    return Monitoring(
        name=award.name,
        scope=award.scope(required_test_set(procurement).terms.scoring),
        connection=connection,
        watch=watch,
        cautions=cautions(watch, connection.endpoint) if watch and connection else [],
        checks=list(map(CheckStanding.of, checks)),
        addenda=list(map(AddendumStanding.of, addenda.order_by("-number"))),
    )


def job_at_work(actor: Participant) -> Job | None:
    """The job of the check under way, or else of the addendum being signed."""
    require(why_not_read_monitoring(actor))
    checks = Check.objects.filter(watch__procurement=actor.procurement, state=RunState.UNDER_WAY)
    addenda = IssuedAddendum.objects.filter(watch__procurement=actor.procurement, file=None)
    jobs = map(latest_job, [*checks.values_list("id", flat=True), *addenda.values_list("id", flat=True)])
    return next((job for job in jobs if job and job.is_active), None)


def alerting_check(actor: Participant) -> Check | None:
    """The latest check with an alert, until the chair has dealt with it. A vendor is told of none."""
    if why_not_read_monitoring(actor):
        return None
    return Check.objects.filter(watch__procurement=actor.procurement, has_open_alert=True).order_by("number").last()


def open_alerts(actor: Participant) -> list[str]:
    check = alerting_check(actor)
    if not (check and check.finding and check.completed_at):
        return []
    return [f"{check}, on {dateformat.format(check.completed_at, 'j F Y')}: {alert}" for alert in check.finding.alerts]


def addendum_pdf(actor: Participant, number: int) -> Attachment:
    require(why_not_read_monitoring(actor))
    issued = IssuedAddendum.objects.get(watch__procurement=actor.procurement, number=number)
    if not issued.file:
        raise IssuedAddendum.DoesNotExist
    return issued.file.read()
