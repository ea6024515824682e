"""Which evidence counts. Nobody picks: it is the latest test set and each candidate's first complete run."""

from dataclasses import dataclass
from uuid import UUID

from apps.evaluations.models import Run, TestSet
from apps.procurements.models import PlanVersion, Procurement
from apps.vendors.queries import display_names, unsealed_candidates
from evidencepack.core.analysis.results import METHOD_VERSION
from evidencepack.core.digests import digest
from evidencepack.core.pack.local import RunState


@dataclass(frozen=True)
class RunStanding:
    run: Run
    why_not: str
    """Why the run does not count. Empty when it does."""


@dataclass(frozen=True)
class Basis:
    plan: PlanVersion
    test_set: TestSet
    runs: list[Run]
    names: dict[UUID, str]

    @property
    def key(self) -> str:
        runs = [[str(run.id), self.names[run.candidate_id]] for run in self.runs]
        return digest([METHOD_VERSION, str(self.plan.id), str(self.test_set.id), runs], salt="")


def latest_test_set(procurement: Procurement) -> TestSet | None:
    return procurement.test_sets.select_related("file").order_by("version").last()


def latest_plan(procurement: Procurement) -> PlanVersion | None:
    return procurement.plan_versions.order_by("number").last()


def run_standings(procurement: Procurement, test_set: TestSet | None, plan: PlanVersion | None) -> list[RunStanding]:
    runs = Run.objects.filter(candidate__procurement=procurement).select_related("candidate", "test_set", "file")
    counted: set[UUID] = set()
    standings = []
    for run in runs.order_by("completed_at"):
        why_not = _why_not_count(run, test_set, plan, counted)
        standings.append(RunStanding(run, why_not))
        if not why_not:
            counted.add(run.candidate_id)
    return sorted(standings, key=lambda standing: standing.run.created_at)


def _why_not_count(run: Run, test_set: TestSet | None, plan: PlanVersion | None, counted: set[UUID]) -> str:
    if run.set_aside_because:
        return f"Set aside by the chair: {run.set_aside_because}"
    if run.state != RunState.COMPLETE:
        return "It is not complete."
    if outdated := why_outdated(run, test_set, plan):
        return outdated
    return "An earlier complete run counts." if run.candidate_id in counted else ""


def why_outdated(run: Run, test_set: TestSet | None, plan: PlanVersion | None) -> str:
    if not test_set or run.test_set.series != test_set.series:
        return "It answered questions that have since changed."
    if run.live and plan:
        asked, planned = run.live.prompting, plan.plan.prompting
        if (asked.system, asked.template) != (planned.system, planned.template):
            return "It was asked with a prompt that has since been amended."
    return ""


def current_basis(procurement: Procurement) -> Basis | None:
    """None until some candidate has a run that counts."""
    plan, test_set = latest_plan(procurement), latest_test_set(procurement)
    runs = [standing.run for standing in run_standings(procurement, test_set, plan) if not standing.why_not]
    if not (plan and test_set and runs):
        return None
    runs.sort(key=lambda run: run.candidate.created_at)
    return Basis(plan, test_set, runs, display_names(list(unsealed_candidates(procurement))))
