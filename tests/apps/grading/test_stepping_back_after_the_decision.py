"""The decision fixes the evidence, whoever stands down afterwards."""

import pytest

from apps.jobs.tasks import run_waiting_jobs
from apps.packs.actions import issue_pack
from apps.packs.record import attachments_of
from apps.procurements.conflicts import declare
from evidencepack.core.procedure import Declaration
from tests.apps.clients import analysis_for
from tests.apps.grading.panel import Panel, answers, items
from tests.support.judged import CORRECT
from tests.support.procurements import Purchase


class ReviewedPurchase(Purchase):
    """The member alone reviews both vendors' answers."""

    review = Panel.review

    def _scored(self):
        self.save_plan(rubrics=[CORRECT], reviewing={"double_share": 0}, reason="Answers come in words.")
        self.upload_test_set(items(3), scoring={"scorer": "rubric"}, reason="Answers come in words.")
        self.upload_answers(self.northlight_3, answers(1, 3))
        self.upload_answers(self.harbor_70b, answers(3, 3))
        self.review(self.member)
        run_waiting_jobs()


@pytest.fixture
def purchase(db):
    return ReviewedPurchase("decided")


def step_back(member):
    declare(member, declaration=Declaration(interest="conflict", details="I have since joined Harbor."))


def test_the_auditor_still_gets_the_labels_that_the_decision_rested_on(purchase):
    issued = issue_pack(purchase.chair)
    before = attachments_of(issued, with_questions=False)
    step_back(purchase.member)
    assert attachments_of(issued, with_questions=False) == before


def test_the_results_can_still_be_read(purchase):
    before = analysis_for(purchase.auditor)
    step_back(purchase.member)
    assert analysis_for(purchase.auditor) == before
