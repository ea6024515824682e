"""Scoring the runs that count, and analysing the scores."""

from collections.abc import Iterator, Sequence

from django.db import transaction

from apps.audit.models import committed
from apps.evaluations.actions import EVALUATE
from apps.evaluations.basis import Basis, current_basis
from apps.evaluations.models import Marking, Results, Run, TestSet
from apps.evaluations.rows import load_answers, load_items, load_scores, save_scores
from apps.jobs.leases import Lease
from apps.jobs.tasks import job_task
from apps.procurements.journal import locked, record_work
from apps.procurements.models import Procurement
from evidencepack.core import wording
from evidencepack.core.analysis.evidence import CandidateEvidence, Evidence
from evidencepack.core.items import Answer, Item, Score
from evidencepack.core.prompts import Prompting
from evidencepack.core.scorers import score_answers

ANSWERS_PER_REPORT = 5_000


@job_task(EVALUATE)
def evaluate(lease: Lease) -> None:
    from evidencepack.core.analysis.analyse import analyse  # Only the scoring worker needs SciPy.

    procurement = Procurement.objects.get(id=lease.job.subject)
    basis = current_basis(procurement)
    if not basis or procurement.results.filter(basis=basis.key).exists():
        return
    analysis = analyse(_gather_evidence(basis, lease))
    with locked(procurement):
        lease.renew()
        results = Results.objects.create(procurement=procurement, basis=basis.key, **committed(analysis))
        summary = (
            f"scored {wording.count(len(basis.runs), 'candidate')} on version {basis.test_set.version} of the test set"
        )
        record_work(procurement, "results.computed", summary, results=results.digest)


def _gather_evidence(basis: Basis, lease: Lease) -> Evidence:
    items, terms = load_items(basis.test_set.items.all()), basis.test_set.terms
    item_ids = {item.id for item in items}
    total = sum(run.answers.count() for run in basis.runs)
    done, candidates = 0, []
    for run in basis.runs:
        # A corrected test set may have dropped items that the run answered.
        answers = [answer for answer in load_answers(run.answers.all()) if answer.item_id in item_ids]
        scores = _scores(run, basis.test_set, items, _reporting(answers, lease, done, total), lease)
        done += len(answers)
        if reworded := _reworded_variants(run, basis.plan.plan.prompting):
            answers = [answer for answer in answers if answer.variant not in reworded]
            scores = [score for score in scores if score.variant not in reworded]
        candidates.append(CandidateEvidence(str(run.candidate_id), basis.names[run.candidate_id], answers, scores))
        lease.report(done=done, total=total)
    return Evidence(items, terms.scoring, candidates, terms.slice_columns, terms.cluster_column)


def _reworded_variants(run: Run, planned: Prompting) -> set[str]:
    asked = run.live.prompting.templates if run.live else {}
    return {name for name, template in asked.items() if planned.templates.get(name) != template}


def _reporting(answers: Sequence[Answer], lease: Lease, done: int, total: int) -> Iterator[Answer]:
    for position, answer in enumerate(answers, done):
        if position % ANSWERS_PER_REPORT == 0:
            lease.report(done=position, total=total)
        yield answer


def _scores(run: Run, test_set: TestSet, items: Sequence[Item], answers: Iterator[Answer], lease: Lease) -> list[Score]:
    if marking := run.markings.filter(test_set=test_set).first():
        return load_scores(marking.scores.all())
    scores = score_answers(items, answers, test_set.terms.scoring)
    with transaction.atomic():
        lease.renew()
        save_scores(Marking.objects.create(run=run, test_set=test_set), scores)
    return scores
