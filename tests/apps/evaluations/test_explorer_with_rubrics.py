from apps.evaluations.explorer import Filters, explorer
from apps.evaluations.grading.documents import HumanLabel
from apps.evaluations.grading.queues import ReviewQueue, review_queues
from apps.evaluations.grading.reviews import label_answer
from apps.jobs.tasks import run_waiting_jobs
from tests.support.procurements import Purchase, answer_rows, item_rows


def test_the_explorer_shows_and_filters_by_peoples_grades_when_a_rubric_gives_the_score(db):
    purchase = Purchase("rated")
    rubrics = [{"name": "Correct", "kind": "correct", "is_quality": True}]
    purchase.save_plan(rubrics=rubrics, reviewing={"double_share": 0}, reason="Free text.")
    purchase.upload_test_set(item_rows(4), scoring={"scorer": "rubric"}, reason="Free text.")
    purchase.upload_answers(purchase.northlight_3, answer_rows(1, total=4))
    purchase.upload_answers(purchase.harbor_70b, answer_rows(3, total=4))
    run_waiting_jobs()

    def found(**filters):
        return [each.item.id for each in explorer(purchase.member).page(Filters(**filters))]

    assert found(show="failures") == []
    while task := review_queues(purchase.member).next_task(ReviewQueue.SAMPLE):
        label_answer(purchase.member, task.id, label=HumanLabel(passes=task.answer != "-1"))

    assert found(show="failures") == ["q1", "q2", "q3"]
    assert found(show="failures", candidate=purchase.harbor_70b.id) == found(show="all_failed") == ["q3"]
    assert found(show="disagreements") == ["q1", "q2"]
    assert found(outcome="right", candidate=purchase.northlight_3.id) == ["q0"]
    last = explorer(purchase.member).page(Filters())[-1].candidates[0].attempts[0].score
    assert (last.outcome, last.reason) == ("wrong", "Failed by reviewers.")
