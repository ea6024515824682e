"""Checks of a model on loopback, through the actions and the workers' own tasks."""

from datetime import timedelta

import pytest
from django.utils import timezone

from apps.evaluations.basis import current_basis
from apps.evaluations.models import AnswerRow, Disclosure, Results, Run, ScoreRow
from apps.jobs.models import Job
from apps.jobs.tasks import run_waiting_jobs
from apps.monitoring.actions import close_alerts, start_check_if_due, steer_checks
from apps.monitoring.batches import answers_in, save_batch
from apps.monitoring.documents import CheckOrder
from apps.monitoring.models import Check, Watch
from apps.monitoring.queries import monitoring, open_alerts
from apps.monitoring.tasks import start_due_checks
from apps.packs.assembly import assemble_pack
from apps.procurements.queries import audit_trail
from evidencepack.core.errors import InputError, NotAllowedError
from tests.support.model_server import QUOTA_SPENT, Say, fail
from tests.support.monitoring import Awarded, number_in, right_on
from tests.support.procurements import answer_rows


def test_an_unchanged_model_raises_no_alert(watched):
    assert watched.check().sentences == ["Quality is 87%, and every item did as it did at the award."]
    assert (open_alerts(watched.chair), len(watched.server.calls)) == ([], 100)


def test_a_model_that_gets_worse_behind_the_same_name_alerts_the_chair(
    watched, mailoutbox, django_capture_on_commit_callbacks
):
    watched.check()
    with django_capture_on_commit_callbacks(execute=True):
        finding = watched.check(right_on(67)).check.finding
    (alert,), (email,) = open_alerts(watched.chair), mailoutbox
    assert "Quality has dropped by 20.0 points, from 87% to 67%: 20 items did worse and 0 did better" in alert
    assert (finding.award.right, finding.now.right, finding.new_models) == (87, 67, [])
    assert email.to == [watched.chair.user.email]
    assert "Check 2 of Harbor 70B found a drop." in email.body
    assert f"/procurements/{watched.procurement.id}/monitoring/" in email.body


def test_an_alert_waits_until_the_chair_has_seen_it(watched):
    watched.check(right_on(60))
    assert watched.check(right_on(87)).check.finding.alerts == []
    assert open_alerts(watched.chair)[0].startswith("Check 1, on ")
    close_alerts(watched.chair)
    assert open_alerts(watched.chair) == []
    assert monitoring(watched.chair).checks[1].check.finding.has_dropped


def test_a_drop_too_small_for_one_check_alerts_when_the_next_confirms_it(watched):
    assert [bool(watched.check(right_on(77)).check.finding.alerts) for _ in range(2)] == [False, True]


def test_only_the_checks_of_the_last_year_raise_the_bar(watched):
    first = watched.check().check
    Check.objects.update(number=200)
    shared = {name: getattr(first, name) for name in ("watch", "content", "state", "completed_at", "found")}
    Check.objects.bulk_create(Check(number=number, is_scheduled=False, **shared) for number in range(1, 200))
    for check in Check.objects.filter(number__in=[198, 199]):
        save_batch(check, answers_in(first))
    assert not watched.check(right_on(73)).check.finding.has_dropped
    for _ in range(3):
        watched.check(right_on(87))
    Check.objects.update(completed_at=timezone.now() - timedelta(days=366))
    assert watched.check(right_on(73)).check.finding.has_dropped


def test_a_check_leaves_the_awards_evidence_and_results_as_they_were(server):
    purchase = Awarded(server, live=True)

    def evidence():
        rows = [list(table.objects.values_list()) for table in (Run, AnswerRow, ScoreRow, Results, Disclosure)]
        return rows, current_basis(purchase.procurement).key, assemble_pack(purchase.chair).local

    before = evidence()
    purchase.set_watch(temperature=1)
    assert purchase.check(right_on(50)).check.finding.alerts
    assert evidence() == before
    assert "differs from the award run’s" in monitoring(purchase.chair).cautions[0]
    assert [each.action for each in audit_trail(purchase.chair)][-3:] == [
        "watch.saved",
        "check.started",
        "check.completed",
    ]


@pytest.mark.parametrize("live", [True, False], ids=["than at the award", "than in the first check"])
def test_another_model_name_alerts_even_with_the_same_answers(server, live):
    purchase = Awarded(server, live=live)
    purchase.set_watch()
    if not live:
        purchase.check()
    assert purchase.check(right_on(87, model="harbor-8b")).check.finding.alerts == [
        "The endpoint now gives the model’s name as “harbor-8b”, in place of “harbor-70b-2”."
    ]


def test_a_spent_quota_is_no_drop_and_resuming_with_a_new_key_asks_only_the_rest(watched):
    watched.set_watch(concurrency=1, key="sk-fictional-old")
    stopped = watched.check(lambda call: right_on(87)(call) if call.number <= 30 else QUOTA_SPENT)
    assert (stopped.state, stopped.check.finding, open_alerts(watched.chair)) == ("unfinished", None, [])
    assert "quota" in stopped.sentences[-1]

    watched.set_watch(key="sk-fictional-new", discloses_test_set=False)
    resumed = watched.check(right_on(87), CheckOrder.RESUME).check
    assert (resumed.number, resumed.finding.now.right, len(watched.server.calls)) == (1, 87, 101)
    assert watched.server.calls[-1].headers["Authorization"] == "Bearer sk-fictional-new"


def test_the_chair_is_told_when_a_scheduled_check_cannot_finish(
    watched, mailoutbox, django_capture_on_commit_callbacks
):
    watched.set_watch(schedule="weekly")
    watched.server.script = lambda call: fail(401)
    with django_capture_on_commit_callbacks(execute=True):
        start_due_checks()
        run_waiting_jobs()
    assert [email.subject for email in mailoutbox] == ["Assistant for sums: check 1 of the winner did not finish"]
    assert open_alerts(watched.chair) == []


def test_each_address_needs_the_chairs_approval_before_anything_is_sent(server):
    purchase = Awarded(server, live=True)
    with pytest.raises(InputError, match="Confirm that you approve"):
        purchase.set_watch(discloses_test_set=False)
    with pytest.raises(NotAllowedError, match="Set up the watch first"):
        purchase.check()
    purchase.set_watch()
    with pytest.raises(InputError, match="Confirm that you approve"):
        purchase.set_watch(url=f"{server.url}/elsewhere", discloses_test_set=False)
    assert len(server.calls) == 100


def test_the_schedule_is_off_by_default_and_missed_weeks_are_made_up_by_one_check(watched):
    start_due_checks()
    assert not Check.objects.exists()
    watch = watched.set_watch(schedule="weekly")
    start, counts = watch.due_at, []
    for days in (0, 0, 6, 7, 30, 31):
        start_check_if_due(watch, start + timedelta(days=days))
        run_waiting_jobs()
        counts.append(Check.objects.count())
    assert counts == [1, 1, 1, 2, 3, 3]
    assert Watch.objects.get().due_at == start + timedelta(weeks=5)
    assert watched.set_watch(schedule="off").due_at is None


def test_a_check_under_way_blocks_another_until_it_is_paused_or_its_job_fails(watched):
    steer_checks(watched.chair, order=CheckOrder.START)
    with pytest.raises(InputError, match="already under way"):
        watched.check()
    with pytest.raises(InputError, match="Pause it first"):
        watched.set_watch()
    assert (watched.check(order=CheckOrder.PAUSE).state, watched.server.calls) == ("unfinished", [])

    steer_checks(watched.chair, order=CheckOrder.RESUME)
    Job.objects.filter(state="waiting").update(state="failed", error="The worker stopped.")
    assert monitoring(watched.chair).checks[0].sentences[-1] == "The worker stopped."
    assert watched.check(order=CheckOrder.RESUME).state == "complete"


def test_a_check_repeats_items_as_the_award_run_did_and_asks_no_variant(server):
    variants = {"variants": [{"name": "Polite", "template": "Please: {input}"}]}
    purchase = Awarded(server, live=True, repeats=2, prompting=variants)
    purchase.set_watch()
    server.calls.clear()
    assert purchase.check().check.finding.now.right == 87
    assert (len(server.calls), [call for call in server.calls if "Please" in call.prompt]) == (200, [])


def test_a_gate_on_a_slice_alerts_though_quality_as_a_whole_holds(server):
    gate = {"kind": "measured", "name": "Small sums", "limit": 60, "slice": "small"}
    purchase = Awarded(server, gates=[gate], traffic={"column": "topic"})
    purchase.set_watch()
    finding = purchase.check(lambda call: str(number_in(call) + 1 if number_in(call) % 5 else -1)).check.finding
    assert (finding.has_dropped, finding.kinds_of_alert) == (False, "a failed gate")
    assert finding.alerts[0].startswith("The gate “Small sums” is failed: quality on “small” is 0%")


class GradedByPeople(Awarded):
    def _scored(self):
        self.upload_test_set(scoring={"scorer": "graded"}, reason="People grade the answers.")
        self.upload_answers(self.harbor_70b, [row | {"judge": 1, "human": 1} for row in answer_rows(87)])
        run_waiting_jobs()


def test_where_no_machine_can_rescore_only_identity_and_failed_answers_are_watched(server):
    purchase = GradedByPeople(server)
    purchase.set_watch()
    assert "Only the model’s identity and the share of failed answers" in monitoring(purchase.chair).scope.sentences[0]
    assert purchase.check(right_on(0)).check.finding.alerts == []
    (alert,) = purchase.check(lambda call: Say("1", cut_off=number_in(call) < 25)).check.finding.alerts
    assert alert.startswith("The share of answers that did not fail has dropped by 25.0 points")
