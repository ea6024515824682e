"""A made-up judge grades the answers against the plan's rubric, and the committee starts to check it."""

import re

from apps.evaluations.grading.documents import HumanLabel, JudgeApproval, JudgeDetails
from apps.evaluations.grading.judges import save_judge, start_judging
from apps.evaluations.grading.queues import review_queues
from apps.evaluations.grading.reviews import label_answer
from apps.example.endpoint import serving
from apps.example.purchase import Purchase
from apps.example.script import Grading
from apps.jobs.tasks import run_waiting_jobs

_TEXT = re.compile(r"<(?P<name>\w+)-(?P<code>\d+)>\n(?P<text>.*?)\n</(?P=name)-(?P=code)>", re.DOTALL)


def grade_answers(purchase: Purchase) -> None:
    grading = purchase.script.grading
    assert grading, "Only a script with a rubric is graded"
    with serving(verdict_on) as url:
        details = JudgeDetails(name=grading.judge, url=url, model=grading.model)
        judge = save_judge(purchase.chair, None, details=details)
        start_judging(purchase.chair, judge, approval=JudgeApproval(discloses_test_set=True))
        run_waiting_jobs()
    _review(purchase, grading)
    run_waiting_jobs()


def verdict_on(prompt: str) -> str:
    """This judge checks numbers and overlooks words, which leaves the reviewers something to correct."""
    *material, answer = _TEXT.finditer(prompt)
    numbers = re.findall(r"\d+", answer["text"])
    if numbers and all(any(number in each["text"] for each in material) for number in numbers):
        return f"REASON: It gives the right number.\nVERDICT-{answer['code']}: PASS"
    return f"REASON: The number is wrong or missing.\nVERDICT-{answer['code']}: FAIL"


def _review(purchase: Purchase, grading: Grading) -> None:
    queues, references = review_queues(purchase.chair), {case.item.id: case.reference for case in purchase.cases}
    reviewed = queues.sheet.sample[: grading.items_reviewed]
    for cell in (cell for cell in queues.sheet.sample_cells() if cell.item_id in reviewed):
        task = queues.task(cell)
        label = HumanLabel(passes=references[cell.item_id] in task.answer)
        for reviewer in grading.reviewers[: queues.sheet.reviewers_needed(cell)]:
            label_answer(purchase.committee[reviewer], task.id, label=label)
