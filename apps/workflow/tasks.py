"""Reminders that follow the clock."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from apps.procurements.journal import locked
from apps.procurements.mail import notify, people_in
from apps.procurements.models import Phase, Procurement, Role, latest_plan
from evidencepack.celery import app

WARNING = timedelta(days=1)


@app.task(name="workflow.remind")
def remind() -> None:
    """Vendors hear a day before the deadline, and chairs once it has passed. A moved deadline is announced anew."""
    now = timezone.now()
    for procurement in Procurement.objects.filter(phase=Phase.OPEN, closes_at__lt=now + WARNING).exclude(
        reminded_at__gte=F("closes_at")
    ):
        with locked(procurement):
            _remind(procurement)


def _remind(procurement: Procurement) -> None:
    now, due, last, version = timezone.now(), procurement.closes_at, procurement.reminded_at, latest_plan(procurement)
    if not (due and version and procurement.phase == Phase.OPEN):
        return
    if now >= due and not (last and last >= due):
        body = "The deadline has passed. You can now close the submissions and start the evaluation."
        notify(people_in(procurement, Role.CHAIR), "the deadline has passed", body, page="overview")
    elif due - WARNING <= now < due and not (last and last >= due - WARNING):
        body = f"Submissions close on {version.plan.process.deadline_in_words}."
        notify(people_in(procurement, Role.VENDOR), "less than a day is left", body, page="candidates")
    else:
        return
    procurement.reminded_at = now
    procurement.save(update_fields=["reminded_at"])
