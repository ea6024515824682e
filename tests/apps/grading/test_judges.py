"""Model judges on loopback, through the actions and the worker's own task."""

import pytest

from apps.evaluations.grading.documents import JudgeApproval, JudgeDetails
from apps.evaluations.grading.judges import pause_judging, save_judge, start_judging
from apps.evaluations.grading.queues import ReviewQueue
from apps.evaluations.tasks import judging
from apps.jobs.leases import Lease
from apps.jobs.queries import latest_job
from apps.jobs.tasks import run_waiting_jobs
from apps.packs.assembly import assemble_pack
from apps.packs.permissions import why_not_decide
from evidencepack.core.documents import parse
from evidencepack.core.errors import InputError
from tests.apps.clients import Browser, nothing_stored
from tests.apps.grading.panel import (
    APPROVED,
    TRIAL_CALLS,
    Panel,
    answers,
    fair,
    form_in,
    items,
    names_in,
    too_kind,
    verdict,
)
from tests.support.model_server import QUOTA_SPENT

pytestmark = pytest.mark.django_db


def scores(panel):
    return [figure.score for figure in panel.figures]


def forms_asked(calls):
    return sorted(form for form in map(form_in, calls) if form is not None)


def test_a_judge_grades_each_answer_once_and_never_learns_whose_it_is(panel, server):
    judge = panel.judge(server)
    assert (judge.is_working, judge.paused_because, scores(panel)) == (False, "", [0.8, 0.5])
    assert forms_asked(server.calls) == sorted([*range(10)] * 2)
    sent = [[call.path, call.body, call.headers.items()] for call in server.calls]
    assert names_in(sent) == []
    assert not [each for each in (panel.alder, panel.birch, *panel.runs) if str(each.id) in str(sent)]


@pytest.mark.parametrize(
    ("script", "finding"),
    [
        (lambda call: verdict(call, True), "passed a plainly wrong answer"),
        (lambda call: verdict(call, False), "failed a plainly right answer"),
        (lambda call: "PASS", "gave no usable verdict"),
    ],
)
def test_the_trial_stops_a_poor_judge_before_any_item_is_sent(panel, server, script, finding):
    server.script = script
    judge = panel.judge(server)
    assert (len(server.calls), forms_asked(server.calls), judge.verdicts.count()) == (TRIAL_CALLS, [], 0)
    assert finding in Browser(panel.member).open("grading").text
    assert panel.figures == [None, None]


def test_judging_needs_the_chairs_approval_and_is_a_disclosure_in_the_pack(panel, server):
    judge = panel.add_judge(server)
    with nothing_stored(), pytest.raises(InputError, match="Confirm that you approve"):
        start_judging(panel.chair, judge, approval=JudgeApproval())
    run_waiting_jobs()
    assert server.calls == []

    panel.set_to_work(judge)
    (disclosure,) = assemble_pack(panel.chair).local.disclosures
    assert disclosure.recipient == f"127.0.0.1:{server.server_port} (Judge)"
    assert "answer key" in disclosure.how


def test_a_malformed_verdict_is_never_a_pass_and_goes_to_a_person(server):
    panel = Panel(right=(10, 10), sample=1)
    judge = panel.add_judge(server)
    garbled = next(n for n in range(10) if f"q{n}" != panel.cells()[0].item_id)
    server.script = lambda call: "Looks fine. PASS" if form_in(call) == garbled else fair(call)
    panel.set_to_work(judge)
    assert scores(panel) == [0.9, 0.9]
    assert [cell.item_id for cell in panel.cells(ReviewQueue.DISAGREEMENTS)] == [f"q{garbled}"] * 2

    panel.review(panel.member, ReviewQueue.DISAGREEMENTS)
    assert scores(panel) == [1, 1]


def test_a_missing_answer_fails_without_the_judge_or_a_reviewer_being_asked(server):
    panel = Panel(right=(10, 10), sample=10)
    panel.upload_test_set(items(12), scoring={"scorer": "rubric"}, reason="Two more forms.")
    panel.upload_answers(panel.alder, answers(12, 9))
    panel.judge(server)
    assert (forms_asked(server.calls), scores(panel)) == ([*range(9)], [0.75])
    assert {cell.item_id for cell in panel.cells()} <= {f"q{n}" for n in range(9)}


def test_a_spent_quota_pauses_the_judge_and_resuming_asks_only_the_rest(panel, server):
    server.script = lambda call: fair(call) if call.number <= TRIAL_CALLS + 6 else QUOTA_SPENT
    judge = panel.judge(server, concurrency=1)
    assert "quota" in judge.paused_because
    assert (judge.verdicts.count(), panel.figures) == (6, [None, None])

    server.script, before = fair, len(server.calls)
    panel.set_to_work(judge)
    assert (forms_asked(server.calls[before:]), scores(panel)) == (sorted([*range(3, 10)] * 2), [0.8, 0.5])
    with pytest.raises(InputError, match="has graded every answer"):
        panel.set_to_work(judge)


def test_a_judge_at_work_blocks_the_decision_and_cannot_be_started_twice(panel, server):
    judge = panel.add_judge(server)
    start_judging(panel.chair, judge, approval=APPROVED)
    assert "still at work" in why_not_decide(panel.chair)
    with nothing_stored(), pytest.raises(InputError, match="still at work"):
        start_judging(panel.chair, judge, approval=APPROVED)
    pause_judging(panel.chair, judge)
    run_waiting_jobs()
    assert server.calls == []


def test_a_paused_judge_cannot_resume_until_its_worker_has_stopped(panel, server):
    """Two workers would ask, and pay for, the same verdicts."""
    judge = panel.add_judge(server)
    start_judging(panel.chair, judge, approval=APPROVED)
    lease = Lease.take(str(latest_job(judge.id).id))
    pause_judging(panel.chair, judge)
    with pytest.raises(InputError, match="still at work"):
        start_judging(panel.chair, judge, approval=APPROVED)
    lease.release("")
    assert panel.set_to_work(judge).verdicts.count() == 20


def test_replies_that_arrive_after_a_pause_are_dropped_and_asked_again(panel, server, monkeypatch):
    judge = panel.add_judge(server)
    read_verdict = judging.read_verdict

    def pause_at_the_first_item(reply, prompt):
        if "Who signs form" in prompt:
            pause_judging(panel.chair, judge)
            monkeypatch.undo()
        return read_verdict(reply, prompt)

    monkeypatch.setattr(judging, "read_verdict", pause_at_the_first_item)
    assert panel.set_to_work(judge).verdicts.count() == 0
    assert (panel.set_to_work(judge).verdicts.count(), scores(panel)) == (20, [0.8, 0.5])


def test_a_corrected_key_voids_only_that_items_grades(server):
    panel = Panel(total=4, right=(4, 2))
    judge = panel.judge(server)
    panel.review(panel.member)
    rows, before = items(4), len(server.calls)
    rows[1]["target"] = "The head clerk."
    panel.upload_test_set(rows, scoring={"scorer": "rubric"}, reason="One key was wrong.")

    panel.set_to_work(judge)
    assert forms_asked(server.calls[before:]) == [1, 1]
    assert all("The head clerk." in call.prompt for call in server.calls[before + TRIAL_CALLS :])
    assert [task.item.id for task in panel.review(panel.member)] == ["q1", "q1"]


def test_two_judges_disagreements_go_to_people_and_the_first_gives_the_figures(server):
    panel = Panel(sample=1)
    panel.judge(server)
    server.script = too_kind
    panel.judge(server, "Second")
    alder, birch = panel.analysis.rubrics[0].results
    assert [(each.judge, each.raw.score) for each in birch.judges] == [("Judge", 0.5), ("Second", 1)]
    assert (alder.result.score, birch.result.score) == (0.8, 0.5)
    wrong = [f"q{n}" for n in (8, 9, 5, 6, 7, 8, 9) if f"q{n}" != panel.cells()[0].item_id]
    assert sorted(cell.item_id for cell in panel.cells(ReviewQueue.DISAGREEMENTS)) == sorted(wrong)


def test_a_judge_kept_in_reserve_cannot_replace_figures_that_have_been_seen(panel, server):
    reserve = panel.add_judge(server, "Reserve")
    panel.judge(server)
    assert scores(panel) == [0.8, 0.5]
    server.script = too_kind
    panel.set_to_work(reserve)
    assert scores(panel) == [0.8, 0.5]


def test_the_pack_says_when_a_judge_is_also_a_candidate(panel, server):
    panel.judge(server)
    panel.judge(server, "Second", model="fictional/Birch-9B-GGUF")
    assert panel.analysis.judges_also_candidates == ["Second"]
    assert "also a candidate" in Browser(panel.member).open("pack").text


def test_a_judge_that_has_given_verdicts_keeps_its_model(panel, server):
    judge = panel.judge(server)
    other = parse(JudgeDetails, {"name": "Judge", "url": server.url, "model": "kinder-model"})
    with pytest.raises(InputError, match="are fixed"):
        save_judge(panel.chair, judge, details=other)


def test_an_unchecked_judge_meets_no_gate_and_the_corrected_figure_decides_it(server):
    """The judge passes all of Birch's answers, of which people pass one."""
    panel = Panel(total=12, right=(12, 1), sample=10, gates=[{"kind": "measured", "name": "Right", "limit": 55}])
    server.script = too_kind
    panel.judge(server)
    unchecked = panel.analysis
    assert [(each.score, each.graded_by) for each in panel.figures] == [(1, "unchecked_judge")] * 2
    assert [each.gates[0].status for each in unchecked.standings] == ["not_shown", "not_shown"]
    assert unchecked.recommendation.candidate is None

    labelled = panel.review(panel.member)
    checked, (_, birch) = panel.analysis, panel.figures
    assert (birch.graded_by, birch.reviewed) == ("checked_judge", 10)
    assert birch.low <= 1 / 12 <= birch.high
    assert [each.gates[0].status for each in checked.standings] == ["met", "failed"]
    assert checked.recommendation.candidate == str(panel.alder.id)
    agreement = checked.rubrics[0].results[1].judges[0].agreement
    assert agreement.judge_alone_passes == sum(task.answer == "Nobody." for task in labelled)
