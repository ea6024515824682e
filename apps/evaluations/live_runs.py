"""Starting, pausing, resuming and cancelling a run against an endpoint."""

from apps.audit.models import committed
from apps.evaluations.basis import latest_test_sets, required_test_set, why_outdated
from apps.evaluations.connections import planned_terms, required_connection
from apps.evaluations.documents import Approval, LiveTerms
from apps.evaluations.models import Connection, Run
from apps.evaluations.permissions import why_not_evaluate, why_not_evaluate_candidate
from apps.evaluations.test_sets import record_disclosure
from apps.jobs.actions import enqueue
from apps.jobs.models import Queue
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant, latest_plan
from apps.vendors.models import Candidate
from evidencepack.core.documents import Choice
from evidencepack.core.errors import InputError, require
from evidencepack.core.pack.local import RunState

ASK = "evaluations.ask"

OPEN = (RunState.UNDER_WAY, RunState.UNFINISHED)


class Order(Choice):
    PAUSE = "pause"
    RESUME = "resume"
    CANCEL = "cancel"


_ORDERS = {
    Order.PAUSE: ("paused", RunState.UNFINISHED),
    Order.RESUME: ("resumed", RunState.UNDER_WAY),
    Order.CANCEL: ("cancelled", RunState.CANCELLED),
}


def start_run(actor: Participant, candidate: Candidate, *, approval: Approval) -> Run:
    with acting(actor, why_not_evaluate) as procurement:
        candidate.refresh_from_db()
        require(why_not_evaluate_candidate(actor, candidate))
        connection, test_set = required_connection(candidate), required_test_set(procurement, approval.test_set)
        if not approval.discloses_test_set:
            message = f"A run sends the test set's questions to {connection}. Confirm that you approve this."
            raise InputError(message, field="discloses_test_set")
        if unfinished_run(candidate):
            raise InputError(f"{candidate} has a run that is not finished. Resume it, or cancel it first.")
        run = Run.objects.create(
            candidate=candidate,
            test_set=test_set,
            state=RunState.UNDER_WAY,
            **committed(planned_terms(candidate, test_set.name)),
        )
        record_disclosure(actor, test_set, recipient=f"{connection} ({candidate})", how="Questions sent to an endpoint")
        summary = f"started a live run of {candidate} on {test_set.title}"
        record(actor, "run.started", summary, run=run.digest, about=run.about_digest)
        enqueue(ASK, queue=Queue.RUNS, subject=run.id)
        return run


def unfinished_run(candidate: Candidate) -> Run | None:
    return candidate.runs.filter(state__in=OPEN).first()


def steer_run(actor: Participant, run: Run, *, order: Order) -> None:
    """A resumed run takes the endpoint's key, limits and prices as they are now. A cancelled one stays on record."""
    deed, state = _ORDERS[order]
    with acting(actor, why_not_evaluate) as procurement:
        run.refresh_from_db()
        if run.state not in OPEN:
            raise InputError(f"This run is {RunState(run.state).label.lower()}, so it cannot be {deed}.")
        if order is Order.RESUME:
            if outdated := why_outdated(run, latest_test_sets(procurement), latest_plan(procurement)):
                raise InputError(f"{outdated} Cancel it and start a new run.")
            check_same_system(run.live, required_connection(run.candidate))
            enqueue(ASK, queue=Queue.RUNS, subject=run.id)
        run.state, run.paused_because = state, "The chair paused it." if order is Order.PAUSE else ""
        run.save(update_fields=["state", "paused_because"])
        record(actor, f"run.{deed}", f"{deed} a run of {run.candidate}", run=run.digest)


def check_same_system(terms: LiveTerms | None, connection: Connection) -> None:
    """The approval was for one address, and one run's answers must come from one system."""
    if not terms or terms.endpoint.answering_settings != connection.endpoint.answering_settings:
        raise InputError(
            "The endpoint's address, model or decoding settings have changed since this run started. "
            "Change them back, or cancel it and start a new run."
        )
