"""People's labels: the random sample, double review, and what counts."""

from collections import defaultdict

import pytest

from apps.evaluations.grading.queues import ReviewQueue, task_id
from apps.evaluations.models import Review
from apps.procurements.conflicts import recuse
from apps.procurements.documents import Reason
from evidencepack.core.errors import InputError, NotAllowedError
from tests.apps.clients import ApiClient, Browser, accepted, errors
from tests.apps.grading.panel import Panel, is_right, names_in, too_kind

pytestmark = pytest.mark.django_db


def test_the_sample_is_the_same_items_for_every_candidate(panel, server):
    panel.judge(server)
    sampled = defaultdict(list)
    for cell in panel.cells():
        sampled[cell.run_id].append(cell.item_id)
    alders, birchs = sampled.values()
    assert (alders, len(set(alders))) == (birchs, 4)
    assert sorted(task.item.id for task in panel.review(panel.member)) == sorted(alders * 2)


def test_a_reviewer_sees_neither_the_candidate_nor_the_verdict_until_the_answer_is_settled(panel, server):
    panel.judge(server)
    api, page = ApiClient(panel.member), Browser(panel.member).open("review", "sample")
    offered = api.get("reviews/next/")
    task = offered.json()["task"]
    assert task["answer"] == page.tree.get_element_by_id("answer").text
    for shown in (offered.text, page.text + str(page.values)):
        assert names_in(shown) == []
        assert "So says the judge" not in shown
        assert not [each for each in (panel.alder, panel.birch, *panel.runs) if str(each.id) in shown]
    assert accepted(api.get("reviews/")) == []

    page.save({"passes": "false", "reason": "Too vague."})
    (settled,) = accepted(api.get("reviews/"))
    assert settled["opinions"] == [{"by": "The member", "passes": False, "reason": "Too vague."}]
    assert [(each["by"], each["reason"]) for each in settled["judges"]] == [("Judge", "So says the judge.")]
    assert "already labelled" in errors(api.post("reviews/", {"task": task["id"], "passes": True}))[""]


def test_labels_start_to_count_long_before_the_queue_is_empty_and_candidates_do_not_take_turns():
    """Only an unbroken start of the sample counts, so no answer may be passed over for long."""
    panel = Panel(total=16, right=(16, 0))
    tasks = panel.review(panel.member, most=20)
    assert panel.figures[0].reviewed == 10
    whose = "".join("a" if is_right(task.answer) else "b" for task in tasks)
    assert whose != "ab" * 10


def test_a_doubled_answer_needs_two_people_and_the_chair_settles_their_conflict():
    panel = Panel(total=2, right=(2, 2), doubled=100)
    second = panel.join("member", "The second member")
    disputed, *others = panel.cells()
    for cell in panel.cells():
        panel.label(panel.member, cell, True)
    assert panel.figures == [None, None]
    for cell in others:
        panel.label(second, cell, True)
    panel.label(second, disputed, False, "Wrong clerk.")
    assert panel.cells(ReviewQueue.CONFLICTS) == [disputed]
    assert ApiClient(second).get("reviews/next/?queue=conflicts").json()["task"] is None
    with pytest.raises(NotAllowedError):
        panel.label(second, disputed, False, "I insist.", settles=True)
    with pytest.raises(InputError, match="not in conflict"):
        panel.label(panel.chair, others[0], False, "I differ.", settles=True)

    page = Browser(panel.chair).open("review", "conflicts")
    assert "Wrong clerk." in page.text
    assert "reason" in page.submit({"passes": "false"}).errors
    page.save({"passes": "false", "reason": "The key names another."})
    assert [figure.score for figure in panel.figures] == [0.5, 1]
    assert Review.objects.filter(run=disputed.run_id, item_id=disputed.item_id).count() == 3


def test_labels_on_disagreements_stay_out_of_the_sample(server):
    panel = Panel(total=6, right=(5, 3), sample=2)
    server.script = too_kind
    panel.judge(server)
    server.script = lambda call: too_kind(call) if "Fernhollow" in call.prompt else "No idea."
    panel.judge(server, "Second")
    panel.review(panel.member, ReviewQueue.SAMPLE)
    before = [(each.score, each.low, each.high, each.reviewed) for each in panel.figures]
    disputed = panel.cells(ReviewQueue.DISAGREEMENTS)
    assert len(disputed) == 8
    assert not {cell.item_id for cell in disputed} & {cell.item_id for cell in panel.cells()}

    for cell in disputed[:3]:
        panel.label(panel.member, cell, False)
    assert [(each.score, each.low, each.high, each.reviewed) for each in panel.figures] == before


def test_a_small_set_without_targets_is_graded_wholly_by_people():
    rows = [{"id": f"q{n}", "input": f"Summarise memo {n}."} for n in range(6)]
    rubric = {"name": "Useful", "kind": "custom", "guidance": "It names a clerk.", "is_quality": True}
    panel = Panel(total=6, right=(5, 2), sample=2, rows=rows, rubric=rubric)
    assert panel.analysis.recommendation.awaits_review
    assert len(panel.review(panel.member)) == 12
    assert [(each.right, each.items, each.graded_by) for each in panel.figures] == [(5, 6, "people"), (2, 6, "people")]
    assert "5 of 6" in Browser(panel.chair).open("results").text


def test_a_recused_reviewers_labels_stop_counting_but_stay_on_record():
    panel = Panel(total=2, right=(2, 0))
    for cell in panel.cells():
        panel.label(panel.member, cell, True)
    assert [figure.score for figure in panel.figures] == [1, 1]
    recuse(panel.chair, panel.member.id, reason=Reason(reason="Wrote Birch."))
    assert panel.figures == [None, None]

    assert len(panel.review(panel.chair)) == 4
    assert ([figure.score for figure in panel.figures], Review.objects.count()) == ([1, 0], 8)


def test_a_label_for_an_answer_in_no_queue_is_refused(panel, server):
    panel.judge(server)
    sampled = {cell.item_id for cell in panel.cells()}
    outside = panel.cells()[0]._replace(item_id=next(f"q{n}" for n in range(10) if f"q{n}" not in sampled))
    assert ApiClient(panel.member).post("reviews/", {"task": task_id(outside), "passes": True}).status_code == 404
