"""What every Celery task shares: take the lease, do the work, record how it ended."""

import gc
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from celery import bootsteps, signals

from apps.jobs.actions import sweep
from apps.jobs.leases import Lease, LeaseLostError
from apps.jobs.models import Job, JobState
from evidencepack.celery import app
from evidencepack.core.errors import InputError

SWEEP_SECONDS = 2

logger = logging.getLogger(__name__)

Work = Callable[[Lease], None]


def job_task(name: str) -> Callable[[Work], Work]:
    """Register work under the name that actions enqueue. It must be safe to start again after any step."""

    def register(work: Work) -> Work:
        @app.task(name=name)
        def task(job_id: str) -> None:
            if lease := Lease.take(job_id):
                with suppress(LeaseLostError), lease.kept_alive():
                    lease.release(_attempt(work, lease))

        return work

    return register


def _attempt(work: Work, lease: Lease) -> str:
    try:
        work(lease)
    except LeaseLostError:
        raise
    except InputError as error:
        return str(error)
    except Exception:
        logger.exception("Job %s failed", lease.job.id)
        return "An unexpected error stopped this job. The server's log has the details."
    return ""


def run_waiting_jobs() -> None:
    """Do the waiting jobs in this process, for when no worker has started yet."""
    app.loader.import_default_modules()
    while job := Job.objects.filter(state=JobState.WAITING).order_by("created_at").first():
        app.tasks[job.task](str(job.id))


@signals.worker_init.connect
def collect_garbage_less_often(**_: Any) -> None:
    """Rows hold no cycles, yet by default making them sets off a collection for every 700."""
    gc.set_threshold(50_000)


class Sweeper(bootsteps.StartStopStep):
    """Every worker sweeps on its own timer, so recovery does not wait in a busy queue."""

    requires = ("celery.worker.components:Timer",)

    def start(self, parent: Any) -> None:
        parent.timer.call_repeatedly(SWEEP_SECONDS, sweep)


app.steps["worker"].add(Sweeper)
