"""A purchase that has been awarded, and a model on loopback that can be made worse."""

import re

from apps.evaluations.connections import save_connection
from apps.evaluations.documents import Approval, ConnectionDetails
from apps.evaluations.live_runs import start_run
from apps.jobs.tasks import run_waiting_jobs
from apps.monitoring.actions import save_watch, steer_checks
from apps.monitoring.documents import CheckOrder, WatchDetails
from apps.monitoring.queries import monitoring
from evidencepack.core.documents import parse
from tests.support.model_server import Say
from tests.support.procurements import Purchase


def number_in(call):
    found = re.search(r"What is (\d+)", call.prompt)
    return int(found[1]) if found else 0


def right_on(first, **reply):
    """A model that gets the first so many sums right."""
    return lambda call: Say(str(number_in(call) + 1 if number_in(call) < first else -1), **reply)


class Awarded(Purchase):
    """Harbor 70B wins with 87 of 100: uploaded, or with `live` asked at the server."""

    def __init__(self, server, stage="decided", *, live=False, **plan):
        self.server, self._live, self._plan = server, live, plan
        super().__init__(stage)

    def _opened(self):
        if self._plan:
            self.save_plan(**self._plan)
        super()._opened()

    def _scored(self):
        if not self._live:
            return super()._scored()
        details = ConnectionDetails(url=self.server.url, model="harbor-70b-2", key="sk-fictional-first")
        save_connection(self.chair, self.harbor_70b, details=details)
        start_run(self.chair, self.harbor_70b, approval=Approval(discloses_test_set=True))
        return run_waiting_jobs()

    def set_watch(self, **fields):
        details = {"url": self.server.url, "model": "harbor-70b-2", "discloses_test_set": True} | fields
        return save_watch(self.chair, details=parse(WatchDetails, details))

    def check(self, script=None, order=CheckOrder.START):
        self.server.script = script or self.server.script
        steer_checks(self.chair, order=order)
        run_waiting_jobs()
        return monitoring(self.chair).checks[0]
