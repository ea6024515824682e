from dataclasses import dataclass
from uuid import UUID

from apps.evaluations.basis import RunStanding, current_basis, latest_test_set, run_standings
from apps.evaluations.models import Disclosure, Results, Run, TestSet
from apps.evaluations.rows import load_items
from apps.jobs.models import Job
from apps.jobs.queries import latest_job
from apps.procurements.models import Participant
from apps.procurements.permissions import why_not_read_record
from evidencepack.core.errors import require
from evidencepack.core.items import Item


def current_test_set(actor: Participant) -> TestSet | None:
    require(why_not_read_record(actor))
    return latest_test_set(actor.procurement)


def all_test_sets(actor: Participant) -> list[TestSet]:
    require(why_not_read_record(actor))
    return list(actor.procurement.test_sets.select_related("file").order_by("version"))


def first_items(actor: Participant, count: int) -> list[Item]:
    test_set = current_test_set(actor)
    if not test_set:
        return []
    return load_items(test_set.items.filter(id__in=test_set.items.order_by("id").values("id")[:count]))


def disclosures(actor: Participant) -> list[Disclosure]:
    require(why_not_read_record(actor))
    return list(Disclosure.objects.filter(test_set__procurement=actor.procurement).order_by("created_at"))


def runs(actor: Participant) -> list[RunStanding]:
    return run_standings(actor.procurement, current_test_set(actor))


def run_by_id(actor: Participant, run_id: UUID) -> Run:
    require(why_not_read_record(actor))
    return Run.objects.select_related("candidate", "test_set").get(id=run_id, candidate__procurement=actor.procurement)


@dataclass(frozen=True)
class Evaluation:
    results: Results | None
    """Never out of date: while newer evidence is being scored, there are none."""
    job: Job | None
    """The scoring that results are waiting for."""


def evaluation(actor: Participant) -> Evaluation:
    require(why_not_read_record(actor))
    basis = current_basis(actor.procurement)
    if not basis:
        return Evaluation(None, None)
    # Read first: a job that ends between the two reads must not look finished without results.
    job = latest_job(actor.procurement_id)
    results = actor.procurement.results.filter(basis=basis.key).first()
    return Evaluation(results, None if results else job)
