"""A fictional purchase that can be built to any stage, through the actions that users call."""

import json
from itertools import count

from apps.accounts.models import User
from apps.claims.actions import submit_claim
from apps.evaluations.actions import add_answers
from apps.evaluations.documents import AnswersDetails, TestSetDetails
from apps.evaluations.test_sets import add_test_set
from apps.files.models import Attachment
from apps.fit.actions import agree_fit, rate_fit
from apps.fit.queries import benchmark_ratings
from apps.jobs.tasks import run_waiting_jobs
from apps.packs.actions import issue_pack, record_decision
from apps.packs.approvals import approve
from apps.packs.documents import PassageEdit
from apps.packs.writing import write_passage
from apps.procurements.actions import start_procurement
from apps.procurements.conflicts import declare
from apps.procurements.documents import NewProcurement
from apps.vendors.actions import add_candidate
from apps.workflow.actions import open_submissions, save_plan, start_evaluation
from apps.workflow.documents import Invitee, PlanEdit
from apps.workflow.invitations import accept_invitation, invite
from evidencepack.core.candidates import Candidate
from evidencepack.core.documents import parse
from evidencepack.core.narrative import Decision
from evidencepack.core.placement import Section
from evidencepack.core.procedure import Declaration
from tests.support.claim_documents import claim, fit

WORKLOAD = {
    "intended_use": "Answers staff questions about sums.",
    "error_cost": "A wrong total is sent to a customer.",
    "input_type": "One short English question.",
    "task_framing": "Work out a number.",
    "difficulty": "Some sums carry.",
    "scoring_rule": "Only the exact number counts.",
    "population": "Small sums, and a few large ones.",
}
PROVENANCE = {"produced_by": "The buyer", "system": "The system on offer", "witnessed": True}
ITEMS = 100

_numbers = count(1)


def json_lines_file(name, rows):
    return Attachment(name, "".join(json.dumps(row) + "\n" for row in rows).encode())


def item_rows(total=ITEMS):
    return [
        {"id": f"q{n}", "input": f"What is {n} plus 1?", "target": str(n + 1), "topic": "large" if n % 5 else "small"}
        for n in range(total)
    ]


def answer_rows(right, total=ITEMS):
    """The first `right` answers are right."""
    return [{"id": f"q{n}", "output": str(n + 1 if n < right else -1)} for n in range(total)]


def person(name, **fields):
    return User.objects.create(email=f"person-{next(_numbers)}@example.org", name=name, **fields)


class Purchase:
    """Two vendors cite Illuminate. Northlight 3 claims more, and Harbor 70B does better on the buyer's items."""

    STAGES = ("started", "planned", "opened", "submitted", "closed", "rated", "scored", "reasoned", "decided", "issued")

    def __init__(self, stage="started", title="Assistant for sums"):
        details = NewProcurement(title=title, buyer="Fictional Buyer")
        self.chair = start_procurement(person("The chair", may_start_procurements=True), details=details)
        self.procurement = self.chair.procurement
        self._reached = 0
        self.advance_to(stage)

    def advance_to(self, stage):
        for name in self.STAGES[self._reached + 1 : self.STAGES.index(stage) + 1]:
            getattr(self, f"_{name}")()
            self._reached += 1
        return self

    def join(self, role, name, vendor="", sender=None):
        user = person(name)
        token = invite(sender or self.chair, invitee=Invitee(email=user.email, role=role, vendor=vendor))
        joined = accept_invitation(token, person=user)
        # One shared instance, so that every actor sees a change of phase.
        joined.procurement = self.procurement
        return joined

    def declare(self, *people):
        for each in people:
            declare(each, declaration=Declaration(interest="none"))

    def save_plan(self, **changes):
        return save_plan(self.chair, edit=parse(PlanEdit, {"workload": WORKLOAD} | changes))

    def upload_test_set(self, rows=None, **details):
        details = parse(TestSetDetails, {"scoring": {"scorer": "number"}} | details)
        return add_test_set(self.chair, file=json_lines_file("items.jsonl", rows or item_rows()), details=details)

    def upload_answers(self, candidate, rows):
        details = parse(AnswersDetails, {"provenance": PROVENANCE})
        return add_answers(self.chair, candidate, file=json_lines_file("answers.jsonl", rows), details=details)

    @property
    def benchmarks(self):
        return [each.benchmark for each in benchmark_ratings(self.chair)]

    def _planned(self):
        self.save_plan()
        self.test_set = self.upload_test_set()
        self.member = self.join("member", "The member")
        self.auditor = self.join("auditor", "The auditor")
        self.northlight = self.join("vendor", "Northlight's bid manager", "Northlight")
        self.harbor = self.join("vendor", "Harbor's bid manager", "Harbor")

    def _opened(self):
        open_submissions(self.chair)

    def _submitted(self):
        self.northlight_3 = add_candidate(self.northlight, system=Candidate(name="Northlight 3", model="nl-3-0412"))
        self.harbor_70b = add_candidate(self.harbor, system=Candidate(name="Harbor 70B", model="harbor-70b-2"))
        report = Attachment("report.txt", b"Illuminate: 92.4")
        self.northlight_claim = submit_claim(self.northlight, self.northlight_3, claim=claim(), source=report)
        changes = {"metric.value": 88.7, "conditions.model_version": "harbor-70b-2"}
        self.harbor_claim = submit_claim(self.harbor, self.harbor_70b, claim=claim(changes))

    def _closed(self):
        start_evaluation(self.chair)
        self.declare(self.chair, self.member)

    def _rated(self):
        for benchmark in self.benchmarks:
            rate_fit(self.chair, benchmark, fit=fit("partial"))
            rate_fit(self.member, benchmark, fit=fit())
            agree_fit(self.chair, benchmark, fit=fit("partial"))

    def _scored(self):
        self.northlight_run = self.upload_answers(self.northlight_3, answer_rows(70))
        self.harbor_run = self.upload_answers(self.harbor_70b, answer_rows(87))
        run_waiting_jobs()

    def _reasoned(self):
        write_passage(self.chair, Section.VERDICT, edit=PassageEdit(text="It did best on our own questions."))

    def _decided(self):
        record_decision(self.chair, decision=Decision(award=str(self.harbor_70b.id)))
        approve(self.member)

    def _issued(self):
        issue_pack(self.chair)
        run_waiting_jobs()
