from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Q, Sum

from apps.evaluations.basis import RunStanding, current_basis, latest_test_sets, run_standings
from apps.evaluations.models import MAIN, Connection, Disclosure, Results, Run, TestSet, latest_connection
from apps.evaluations.rows import load_answers, load_items, load_scores
from apps.jobs.models import Job
from apps.jobs.queries import latest_job
from apps.procurements.models import Participant, latest_plan
from apps.procurements.permissions import why_not_read_record
from apps.vendors.models import Candidate
from evidencepack.core.documents import Document
from evidencepack.core.errors import require
from evidencepack.core.items import Answer, Item, Score

ANSWERS_PER_PAGE = 50


def current_test_sets(actor: Participant) -> dict[str, TestSet]:
    require(why_not_read_record(actor))
    return latest_test_sets(actor.procurement)


def current_test_set(actor: Participant) -> TestSet | None:
    return current_test_sets(actor).get(MAIN)


def all_test_sets(actor: Participant) -> list[TestSet]:
    require(why_not_read_record(actor))
    return list(actor.procurement.test_sets.select_related("file").order_by("created_at"))


def main_versions(actor: Participant) -> list[TestSet]:
    return [each for each in all_test_sets(actor) if each.name == MAIN]


def first_items(actor: Participant, count: int) -> list[Item]:
    test_set = current_test_set(actor)
    return load_items(test_set.items.all(), 0, count) if test_set else []


def disclosures(actor: Participant) -> list[Disclosure]:
    require(why_not_read_record(actor))
    return list(Disclosure.objects.filter(test_set__procurement=actor.procurement).order_by("created_at"))


def runs(actor: Participant) -> list[RunStanding]:
    return run_standings(actor.procurement, current_test_sets(actor), latest_plan(actor.procurement))


def run_by_id(actor: Participant, run_id: UUID) -> Run:
    require(why_not_read_record(actor))
    return Run.objects.select_related("candidate", "test_set").get(id=run_id, candidate__procurement=actor.procurement)


def connection_of(actor: Participant, candidate: Candidate) -> Connection | None:
    require(why_not_read_record(actor))
    return latest_connection(candidate)


def run_jobs(standings: Iterable[RunStanding]) -> dict[UUID, Job]:
    """The latest job of each live run, which holds its progress."""
    jobs = Job.objects.filter(subject__in=[standing.run.id for standing in standings]).order_by("created_at")
    return {job.subject: job for job in jobs}


class RunTally(Document):
    answers: int
    cut_off: int
    errors: int
    cost: float | None
    """None unless a cost was recorded for some answer."""
    models: dict[str, int]
    """The model names returned, with their numbers of answers."""


def tally(run: Run) -> RunTally:
    rows = run.answers.all()
    totals = rows.aggregate(
        total=Count("id"),
        cut=Count("id", filter=Q(cut_off=True)),
        failed=Count("id", filter=~Q(error="")),
        paid=Sum("cost"),
    )
    models = dict(rows.exclude(model="").values_list("model").annotate(Count("id")).order_by("model"))
    return RunTally(
        answers=totals["total"], cut_off=totals["cut"], errors=totals["failed"], cost=totals["paid"], models=models
    )


@dataclass(frozen=True)
class ScoredAnswer:
    answer: Answer
    score: Score | None
    """None unless the run has counted."""


def scored_answers(run: Run, *, page: int) -> list[ScoredAnswer]:
    start = (page - 1) * ANSWERS_PER_PAGE
    answers = load_answers(run.answers.order_by("id")[start : start + ANSWERS_PER_PAGE])
    marking = run.markings.order_by("created_at").last()
    found = load_scores(marking.scores.filter(item_id__in={answer.item_id for answer in answers})) if marking else []
    scores = {(score.item_id, score.variant, score.repeat): score for score in found}
    return [ScoredAnswer(answer, scores.get((answer.item_id, answer.variant, answer.repeat))) for answer in answers]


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
