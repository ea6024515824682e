"""Which evidence counts. Nobody picks: it is the latest test sets and each candidate's first complete run on each."""

from dataclasses import dataclass
from uuid import UUID

from django.utils import timezone

from apps.evaluations.models import MAIN, Judge, Review, Run, TestSet
from apps.fit.models import Rating
from apps.fit.responses import agreed_ratings
from apps.procurements.models import PlanVersion, Procurement, Role, latest_plan
from apps.vendors.models import OfferRevision
from apps.vendors.offers import latest_offers
from apps.vendors.queries import display_names, unsealed_candidates
from evidencepack.core.analysis.results import METHOD_VERSION
from evidencepack.core.digests import digest
from evidencepack.core.errors import InputError
from evidencepack.core.pack.local import RunState


@dataclass(frozen=True)
class RunStanding:
    run: Run
    why_not: str
    """Why the run does not count. Empty when it does."""

    @property
    def gives_headline_figures(self) -> bool:
        return not self.why_not and self.run.test_set.name == MAIN


@dataclass(frozen=True)
class Basis:
    plan: PlanVersion
    test_sets: dict[str, TestSet]
    runs: list[Run]
    names: dict[UUID, str]
    offers: dict[UUID, OfferRevision]
    ratings: dict[tuple[UUID, str], Rating]
    judges: list[Judge]
    reviews: int
    reviewers: list[UUID]
    """The committee, where the plan has rubrics. A recused member's labels do not count."""

    def runs_on(self, name: str) -> list[Run]:
        return [run for run in self.runs if run.test_set.name == name]

    @property
    def key(self) -> str:
        answered = [test_set for name, test_set in self.test_sets.items() if self.runs_on(name)]
        records = [self.plan, *answered, *self.runs, *self.offers.values(), *self.ratings.values()]
        names = [self.names[run.candidate_id] for run in self.runs]
        grading = [[str(judge.changed_at) for judge in self.judges], self.reviews, list(map(str, self.reviewers))]
        return digest([METHOD_VERSION, sorted(str(each.id) for each in records), names, grading], salt="")


def latest_test_sets(procurement: Procurement) -> dict[str, TestSet]:
    """By name, in the order in which they were first added."""
    latest = {each.name: each for each in procurement.test_sets.select_related("file").order_by("created_at")}
    return {name: each for name, each in latest.items() if not each.is_retired}


def required_test_set(procurement: Procurement, name: str = MAIN) -> TestSet:
    if test_set := latest_test_sets(procurement).get(name):
        return test_set
    if name == MAIN:
        raise InputError("Upload the test set first.")
    raise InputError(f"There is no probe or misuse set called “{name}”.", field="test_set")


def run_standings(
    procurement: Procurement, test_sets: dict[str, TestSet], plan: PlanVersion | None
) -> list[RunStanding]:
    runs = Run.objects.filter(candidate__procurement=procurement).select_related("candidate", "test_set", "file")
    counted: set[tuple[UUID, str]] = set()
    standings = []
    for run in runs.order_by("completed_at"):
        slot = (run.candidate_id, run.test_set.name)
        why_not = _why_not_count(run, test_sets, plan) or ("An earlier complete run counts." if slot in counted else "")
        standings.append(RunStanding(run, why_not))
        if not why_not:
            counted.add(slot)
    return sorted(standings, key=lambda standing: standing.run.created_at)


def _why_not_count(run: Run, test_sets: dict[str, TestSet], plan: PlanVersion | None) -> str:
    if run.set_aside_because:
        return f"Set aside by the chair: {run.set_aside_because}"
    return why_outdated(run, test_sets, plan) if run.state == RunState.COMPLETE else "It is not complete."


def why_outdated(run: Run, test_sets: dict[str, TestSet], plan: PlanVersion | None) -> str:
    current = test_sets.get(run.test_set.name)
    if not current or run.test_set.series != current.series:
        return "It answered questions that have since changed."
    if run.live and plan:
        asked, planned = run.live.prompting, plan.plan.prompting
        if (asked.system, asked.template) != (planned.system, planned.template):
            return "It was asked with a prompt that has since been amended."
    return ""


def current_basis(procurement: Procurement) -> Basis | None:
    """None until some candidate has a run on the main test set that counts."""
    plan, test_sets = latest_plan(procurement), latest_test_sets(procurement)
    standings = run_standings(procurement, test_sets, plan)
    evaluated = [standing.run.candidate for standing in standings if standing.gives_headline_figures]
    if not (plan and evaluated):
        return None
    runs = [standing.run for standing in standings if not standing.why_not and standing.run.candidate in evaluated]
    runs.sort(key=lambda run: run.candidate.created_at)
    names = display_names(list(unsealed_candidates(procurement)))
    is_graded = bool(plan.plan.rubrics)
    # The decision fixes the evidence, although someone may join the committee or step back afterwards.
    until = procurement.decided_at or timezone.now()
    committee = procurement.participants.filter(role__in=[Role.CHAIR, Role.MEMBER], created_at__lte=until)
    committee = committee.exclude(recused_at__lte=until)
    return Basis(
        plan,
        test_sets,
        runs,
        names,
        latest_offers(evaluated),
        agreed_ratings(evaluated),
        judges=list(procurement.judges.order_by("created_at")) if is_graded else [],
        reviews=Review.objects.filter(run__in=runs).count() if is_graded else 0,
        reviewers=sorted(committee.values_list("id", flat=True)) if is_graded else [],
    )
