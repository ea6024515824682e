"""Scoring the runs that count, and analysing the scores."""

from collections.abc import Iterator, Sequence

from django.db import transaction

from apps.audit.models import committed
from apps.evaluations.basis import Basis, current_basis
from apps.evaluations.gathering import outline_of
from apps.evaluations.grading.sheet import GradeSheet
from apps.evaluations.models import MAIN, Marking, Results, Run, TestSet
from apps.evaluations.rows import load_answers, load_items, load_scores, save_scores
from apps.jobs.leases import Lease
from apps.jobs.tasks import job_task
from apps.procurements.journal import locked, record_work
from apps.procurements.models import Procurement
from apps.procurements.refresh import EVALUATE
from evidencepack.core.items import Answer, Item, Score
from evidencepack.core.record.evidence import Rows, answers_to, as_planned, grades_digest, with_rows
from evidencepack.core.scorers import score_answers
from evidencepack.core.wording import count

ANSWERS_PER_REPORT = 5_000


@job_task(EVALUATE)
def evaluate(lease: Lease) -> None:
    from evidencepack.core.analysis.analyse import analyse  # Only the scoring worker needs SciPy.

    procurement = Procurement.objects.get(id=lease.job.subject)
    basis = current_basis(procurement)
    if not basis or procurement.results.filter(basis=basis.key).exists():
        return
    outline, scoring = outline_of(GradeSheet(procurement, basis)), _Scoring(basis, lease)
    analysis = analyse(with_rows(outline, scoring.items_of, scoring.rows_of))
    results = Results(procurement=procurement, basis=basis.key, **committed(analysis))
    grades = grades_digest(outline, results.salt)
    with locked(procurement):
        lease.renew()
        results.save()
        version = basis.test_sets[MAIN].version
        summary = f"scored {count(len(analysis.candidates), 'candidate')} on version {version} of the test set"
        record_work(procurement, "results.computed", summary, results=results.digest, grades=grades)


class _Scoring:
    """Loads the rows, scoring whatever has not been scored against the current key."""

    def __init__(self, basis: Basis, lease: Lease) -> None:
        self.basis, self.lease = basis, lease
        self.done, self.total = 0, sum(run.answers.count() for run in basis.runs)

    def items_of(self, name: str) -> list[Item]:
        return load_items(self.basis.test_sets[name].items.all())

    def rows_of(self, name: str, candidate: str, items: Sequence[Item]) -> Rows:
        (run,) = (each for each in self.basis.runs_on(name) if str(each.candidate_id) == candidate)
        answers = answers_to(items, load_answers(run.answers.all()))
        scores = self._scores(run, self.basis.test_sets[name], items, answers)
        self.done += len(answers)
        self.lease.report(done=self.done, total=self.total)
        return as_planned((answers, scores), run.live.prompting if run.live else None, self.basis.plan.plan.prompting)

    def _scores(self, run: Run, test_set: TestSet, items: Sequence[Item], answers: Sequence[Answer]) -> list[Score]:
        if marking := run.markings.filter(test_set=test_set).first():
            return load_scores(marking.scores.all())
        scores = score_answers(items, self._reporting(answers), test_set.terms.scoring)
        with transaction.atomic():
            self.lease.renew()
            save_scores(Marking.objects.create(run=run, test_set=test_set), scores)
        return scores

    def _reporting(self, answers: Sequence[Answer]) -> Iterator[Answer]:
        for position, answer in enumerate(answers, self.done):
            if position % ANSWERS_PER_REPORT == 0:
                self.lease.report(done=position, total=self.total)
            yield answer
