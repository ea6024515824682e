"""Asking for new results. The plan, offers, ratings and runs all feed them, so this sits below them all."""

from datetime import timedelta

from apps.jobs.actions import enqueue
from apps.jobs.models import Queue
from apps.procurements.models import Phase, Procurement

EVALUATE = "evaluations.evaluate"


def refresh_results(procurement: Procurement, *, after: timedelta | None = None) -> None:
    """Call this after any change to what the results rest on."""
    if procurement.phase == Phase.EVALUATION:
        enqueue(EVALUATE, queue=Queue.SCORING, subject=procurement.id, after=after)
