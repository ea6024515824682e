"""Having a judge grade the answers that it has not graded yet, with the runner that asks candidates."""

from collections.abc import Callable, Iterable
from itertools import product

from django.conf import settings
from django.db.models import Sum

from apps.evaluations.basis import current_basis
from apps.evaluations.connections import required_connection
from apps.evaluations.grading.judges import JUDGE, set_working
from apps.evaluations.grading.sheet import Cell, GradeSheet
from apps.evaluations.models import Judge
from apps.evaluations.rows import load_items, save_verdicts
from apps.evaluations.vault import decrypt
from apps.jobs.leases import Lease
from apps.jobs.tasks import job_task
from apps.procurements.journal import locked, record_work
from apps.procurements.models import Phase
from evidencepack.core.digests import digest
from evidencepack.core.errors import InputError
from evidencepack.core.items import Answer
from evidencepack.core.judging.judge import JUDGE_SYSTEM, Judgement, judge_prompt, needs_judging, read_verdict
from evidencepack.core.judging.trial import trial_cases, trial_rubric
from evidencepack.runner.questions import Question
from evidencepack.runner.runs import Ending, Status, run_questions

_NOTHING_TO_GRADE = Judgement(0.0, "There was no usable answer to grade.")


@job_task(JUDGE)
def judge_answers(lease: Lease) -> None:
    judge = Judge.objects.select_related("procurement").get(id=lease.job.subject)
    if not _is_wanted(judge):
        return
    basis = current_basis(judge.procurement)
    try:
        if not basis:
            raise InputError("No candidate's answers count any more.")
        ending = _Session(judge, GradeSheet(judge.procurement, basis), lease).run()
    except InputError as error:
        ending = Ending(Status.PAUSED, str(error))
    if ending.status is not Status.STOPPED:
        _end(judge, lease, ending)


def _is_wanted(judge: Judge) -> bool:
    return Judge.objects.filter(id=judge.id, is_working=True, procurement__phase=Phase.EVALUATION).exists()


def _end(judge: Judge, lease: Lease, ending: Ending) -> None:
    rows = judge.verdicts.order_by("run", "rubric_key", "item_fingerprint")
    given = [[str(run), *rest] for run, *rest in rows.values_list("run", "rubric_key", "item_fingerprint", "value")]
    verdicts = digest(given, salt=judge.id.hex)
    with locked(judge.procurement):
        lease.renew()
        if _is_wanted(judge):
            set_working(judge, is_working=False, because=ending.reason)
            deed = "paused" if ending.reason else "completed"
            record_work(
                judge.procurement, f"judging.{deed}", f"{deed} the work of the judge {judge}", verdicts=verdicts
            )


class _Session:
    def __init__(self, judge: Judge, sheet: GradeSheet, lease: Lease) -> None:
        self.judge, self.sheet, self.lease = judge, sheet, lease
        self.items = {item.id: item for item in load_items(sheet.test_set.items.all())}
        self.answers = {run_id: sheet.first_answers(run_id) for run_id in sheet.runs}
        graded = set(sheet.verdict_rows.filter(judge=judge).values_list("run", "item_id", "rubric_key"))
        everything = [Cell(run, item, key) for item, run, key in product(self.items, sheet.runs, sheet.rubrics)]
        self.pending = [cell for cell in everything if cell not in graded]
        self.done, self.total = len(graded), len(everything)

    def run(self) -> Ending:
        self.lease.resume(done=self.done, total=self.total)
        trial = self._trial()
        if trial.status is not Status.FINISHED:
            return trial
        is_answered = {cell: needs_judging(self.answers[cell.run_id].get(cell.item_id)) for cell in self.pending}
        self._store([(cell, _NOTHING_TO_GRADE, None) for cell in self.pending if not is_answered[cell]])
        asked = [cell for cell in self.pending if is_answered[cell]]

        def save(replies: list[Answer]) -> None:
            cells = [(asked[int(reply.item_id)], reply) for reply in replies]
            self._store([(cell, read_verdict(reply, self._prompt(cell)), reply.cost) for cell, reply in cells])

        return self._ask(map(self._prompt, asked), save)

    def _trial(self) -> Ending:
        """A judge that cannot tell a plainly right answer from a plainly wrong one never sees the test set."""
        cases = [(rubric, case) for rubric in self.sheet.rubrics.values() for case in trial_cases(rubric)]
        prompts = [judge_prompt(trial_rubric(rubric), item, answer) for rubric, (item, answer, _) in cases]
        replies: list[Answer] = []
        ending = self._ask(prompts, replies.extend)
        for reply in replies:
            (rubric, (_, _, expected)), prompt = cases[int(reply.item_id)], prompts[int(reply.item_id)]
            if (judgement := read_verdict(reply, prompt)).value != expected:
                did = "gave no usable verdict on" if judgement.value is None else "failed" if expected else "passed"
                known = "right" if expected else "wrong"
                raise InputError(
                    f"In its trial on “{rubric.name}”, the judge {did} a plainly {known} answer. {judgement.reason}"
                )
        return ending

    def _prompt(self, cell: Cell) -> str:
        answer = self.answers[cell.run_id][cell.item_id]
        return judge_prompt(self.sheet.rubrics[cell.rubric_key], self.items[cell.item_id], answer)

    def _ask(self, prompts: Iterable[str], keep: Callable[[list[Answer]], None]) -> Ending:
        def save(replies: list[Answer]) -> bool:
            keep(replies)
            return _is_wanted(self.judge)

        connection = required_connection(self.judge)
        return run_questions(
            connection.endpoint,
            decrypt(connection.encrypted_key),
            (Question(str(place), 0, "", prompt) for place, prompt in enumerate(prompts)),
            system=JUDGE_SYSTEM,
            allowed_networks=settings.ENDPOINT_NETWORKS,
            save=save,
            spent=self.judge.verdicts.aggregate(spent=Sum("cost"))["spent"] or 0.0,
        )

    def _store(self, verdicts: list[tuple[Cell, Judgement, float | None]]) -> None:
        if not verdicts:
            return
        self.done += len(verdicts)
        fingerprints = self.sheet.fingerprints
        with locked(self.judge.procurement):
            # Once a judge is paused the results may rest on its verdicts so far, so late replies are dropped.
            if not _is_wanted(self.judge):
                return
            self.lease.report(done=self.done, total=self.total)
            save_verdicts(
                self.judge,
                [
                    (*cell, fingerprints[cell.item_id], found.value, found.reason, cost)
                    for cell, found, cost in verdicts
                ],
            )
