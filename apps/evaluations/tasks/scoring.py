"""Scoring the runs that count, and analysing the scores."""

from collections.abc import Iterator, Sequence

from django.db import transaction

from apps.audit.models import committed
from apps.evaluations.basis import current_basis
from apps.evaluations.connections import required_connection
from apps.evaluations.grading.sheet import GradeSheet
from apps.evaluations.models import MAIN, Marking, Results, Run, TestSet
from apps.evaluations.rows import load_answers, load_items, load_scores, save_scores
from apps.jobs.leases import Lease
from apps.jobs.tasks import job_task
from apps.procurements.journal import locked, record_work
from apps.procurements.models import Procurement
from apps.procurements.refresh import EVALUATE
from evidencepack.core.analysis.evidence import CandidateEvidence, Evidence, SideSet
from evidencepack.core.items import Answer, Item, Score
from evidencepack.core.judging.trial import is_same_model
from evidencepack.core.offers import Offer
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
    analysis = analyse(_Gathering(GradeSheet(procurement, basis), lease).evidence())
    with locked(procurement):
        lease.renew()
        results = Results.objects.create(procurement=procurement, basis=basis.key, **committed(analysis))
        version = basis.test_sets[MAIN].version
        summary = f"scored {count(len(analysis.candidates), 'candidate')} on version {version} of the test set"
        record_work(procurement, "results.computed", summary, results=results.digest)


class _Gathering:
    """Loads the evidence, scoring whatever has not been scored against the current key."""

    def __init__(self, sheet: GradeSheet, lease: Lease) -> None:
        self.sheet, self.basis, self.lease = sheet, sheet.basis, lease
        self.done, self.total = 0, sum(run.answers.count() for run in self.basis.runs)

    def evidence(self) -> Evidence:
        sets = {name: self._answered(each) for name, each in self.basis.test_sets.items() if self.basis.runs_on(name)}
        main, terms = sets.pop(MAIN), self.basis.test_sets[MAIN].terms
        judges = self.sheet.judges if self.sheet.rubrics else []
        models = [name for run in self.basis.runs for name in (run.candidate.system.model, str(run.candidate))]
        models += [run.live.endpoint.model for run in self.basis.runs if run.live]
        return Evidence(
            main.items,
            main.scoring,
            main.candidates,
            terms.slice_columns,
            terms.cluster_column,
            rules=self.basis.plan.plan,
            side_sets=list(sets.values()),
            judges=[judge.name for judge in judges],
            judges_also_candidates=[
                judge.name for judge in judges if is_same_model(required_connection(judge).endpoint.model, models)
            ],
        )

    def _answered(self, test_set: TestSet) -> SideSet:
        items = load_items(test_set.items.all())
        candidates = [self._candidate(run, test_set, items) for run in self.basis.runs_on(test_set.name)]
        return SideSet(test_set.name, test_set.terms.purpose, items, test_set.terms.scoring, candidates)

    def _candidate(self, run: Run, test_set: TestSet, items: Sequence[Item]) -> CandidateEvidence:
        basis, candidate = self.basis, run.candidate_id
        answers = load_answers(run.answers.all())
        if run.test_set != test_set:
            # A corrected test set may have dropped items that the run answered.
            kept = {item.id for item in items}
            answers = [answer for answer in answers if answer.item_id in kept]
        scores = self._scores(run, test_set, items, answers)
        self.done += len(answers)
        self.lease.report(done=self.done, total=self.total)
        asked, planned = run.live.prompting.templates if run.live else {}, basis.plan.plan.prompting.templates
        if reworded := {name for name, template in asked.items() if planned.get(name) != template}:
            answers = [answer for answer in answers if answer.variant not in reworded]
            scores = [score for score in scores if score.variant not in reworded]
        return CandidateEvidence(
            str(candidate),
            basis.names[candidate],
            answers,
            scores,
            offer=basis.offers[candidate].offer if candidate in basis.offers else Offer(),
            ratings={name: each.response.level for (rated, name), each in basis.ratings.items() if rated == candidate},
            verdicts=self.sheet.verdicts_on(run) if test_set.name == MAIN else (),
            labels=self.sheet.labels_on(run) if test_set.name == MAIN else (),
        )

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
