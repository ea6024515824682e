"""A committee that grades two candidates' answers in words, and a judge on loopback."""

import json
import re

from apps.evaluations.grading.documents import HumanLabel, JudgeApproval, JudgeDetails
from apps.evaluations.grading.judges import save_judge, start_judging
from apps.evaluations.grading.queues import ReviewQueue, review_queues, task_id
from apps.evaluations.grading.reviews import label_answer
from apps.evaluations.queries import evaluation
from apps.jobs.tasks import run_waiting_jobs
from apps.vendors.actions import add_candidate
from apps.workflow.actions import start_evaluation
from evidencepack.core.candidates import Candidate
from evidencepack.core.documents import parse
from tests.support.judged import CORRECT
from tests.support.procurements import Purchase

APPROVED = JudgeApproval(discloses_test_set=True)
TRIAL_CALLS = 2


def items(total):
    return [{"id": f"q{n}", "input": f"Who signs form {n}?", "target": f"Clerk {n}."} for n in range(total)]


def answers(right, total):
    return [{"id": f"q{n}", "output": f"Clerk {n}, surely." if n < right else "Nobody."} for n in range(total)]


def is_right(answer):
    return answer.startswith("Clerk") or "40 minutes" in answer


def answer_in(call):
    return re.search(r"<answer-\d+>\n(.*)\n</answer", call.prompt, re.DOTALL)[1]


def form_in(call):
    """The number of the item, or None in the trial."""
    found = re.search(r"Who signs form (\d+)", call.prompt)
    return found and int(found[1])


def verdict(call, passes):
    marker = re.findall(r"VERDICT-\d+", call.prompt)[-1]
    return f"REASON: So says the judge.\n{marker}: {'PASS' if passes else 'FAIL'}"


def fair(call):
    return verdict(call, is_right(answer_in(call)))


def too_kind(call):
    """It gets through the trial, and then passes everything."""
    return fair(call) if form_in(call) is None else verdict(call, True)


def names_in(text):
    return re.findall("alder|birch", json.dumps(text).lower())


class Panel(Purchase):
    """Alder is right on the first `right[0]` items, and Birch on the first `right[1]`."""

    def __init__(self, total=10, right=(8, 5), *, sample=4, doubled=0, rows=None, rubric=CORRECT, **plan):
        super().__init__()
        self.save_plan(rubrics=[rubric], reviewing={"sample_size": sample, "double_share": doubled}, **plan)
        self.upload_test_set(rows or items(total), scoring={"scorer": "rubric"})
        self.member = self.join("member", "The member")
        self.alder = add_candidate(self.chair, system=Candidate(name="Alder", model="alder-7b"))
        self.birch = add_candidate(self.chair, system=Candidate(name="Birch", model="birch-9b"))
        start_evaluation(self.chair)
        self.runs = [
            self.upload_answers(candidate, answers(count, total))
            for candidate, count in zip((self.alder, self.birch), right, strict=True)
        ]

    def add_judge(self, server, name="Judge", **fields):
        details = parse(JudgeDetails, {"name": name, "url": server.url, "model": "judge-model"} | fields)
        return save_judge(self.chair, None, details=details)

    def set_to_work(self, judge):
        start_judging(self.chair, judge, approval=APPROVED)
        run_waiting_jobs()
        judge.refresh_from_db()
        return judge

    def judge(self, server, name="Judge", **fields):
        return self.set_to_work(self.add_judge(server, name, **fields))

    def cells(self, queue=ReviewQueue.SAMPLE):
        return review_queues(self.chair).cells[queue]

    def label(self, reviewer, cell, passes, reason="", **options):
        return label_answer(reviewer, task_id(cell), label=HumanLabel(passes=passes, reason=reason), **options)

    def review(self, reviewer, queue=ReviewQueue.SAMPLE, most=1_000):
        """Label truthfully what the queue offers. Returns the tasks in the order in which they came."""
        tasks = []
        while len(tasks) < most and (task := review_queues(reviewer).next_task(queue)):
            label_answer(reviewer, task.id, label=HumanLabel(passes=is_right(task.answer)))
            tasks.append(task)
        return tasks

    @property
    def analysis(self):
        run_waiting_jobs()
        return evaluation(self.chair).results.analysis

    @property
    def figures(self):
        """Alder's and Birch's, under the rubric."""
        return [each.result for each in self.analysis.rubrics[0].results]
