"""Acts out a script, through the same actions that the pages and the API call."""

from collections.abc import Sequence

from django.contrib.auth.hashers import make_password
from django.utils.text import slugify

from apps.accounts.models import User
from apps.claims.actions import submit_claim
from apps.claims.models import ClaimRevision
from apps.evaluations.actions import add_answers
from apps.evaluations.documents import AnswersDetails, Recipient
from apps.evaluations.queries import evaluation
from apps.evaluations.test_sets import add_test_set, export_inputs
from apps.example.cases import Case, items_file
from apps.example.quoting import filled, quotable
from apps.example.replies import answers_file
from apps.example.script import Bid, Script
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
from apps.procurements.models import Participant, Role
from apps.vendors.actions import add_candidate
from apps.workflow.actions import open_submissions, save_plan, start_evaluation
from apps.workflow.documents import Invitee
from apps.workflow.invitations import accept_invitation, invite
from evidencepack.core.narrative import Decision
from evidencepack.core.procedure import Declaration, Interest
from evidencepack.core.provenance import AnswerProvenance

CHAIR = "Committee chair"
MEMBERS = ("Quality lead", "Regulatory specialist")
AUDITOR = "Internal auditor"


class Enactment:
    def __init__(self, script: Script, cases: Sequence[Case]) -> None:
        self.script, self.cases = script, cases
        self.chair = start_procurement(self._person(CHAIR), details=script.procurement)
        self.committee = {CHAIR: self.chair}
        self.claims: dict[str, ClaimRevision] = {}

    def plan(self) -> None:
        save_plan(self.chair, edit=self.script.plan)
        add_test_set(self.chair, file=items_file(self.script.test_set_name, self.cases), details=self.script.test_set)
        self.committee |= {name: self._join(name, Role.MEMBER) for name in MEMBERS}
        self._join(AUDITOR, Role.AUDITOR)

    def take_bids(self) -> None:
        bidders = {
            name: self._join(f"Bid manager, {bid.vendor}", Role.VENDOR, bid.vendor) if bid.vendor else self.chair
            for name, bid in self.script.bids.items()
        }
        open_submissions(self.chair)
        self.claims = {name: _submit(bidders[name], bid) for name, bid in self.script.bids.items()}
        start_evaluation(self.chair)
        for person in self.committee.values():
            declare(person, declaration=Declaration(interest=Interest.NONE))

    def rate_benchmarks(self) -> None:
        for benchmark in [each.benchmark for each in benchmark_ratings(self.chair)]:
            ratings = self.script.ratings[benchmark.name]
            for rater, fit in ratings.first.items():
                rate_fit(self.committee[rater], benchmark, fit=fit)
            if ratings.agreed:
                agree_fit(self.chair, benchmark, fit=ratings.agreed)

    def collect_answers(self) -> None:
        for name, bid in self.script.bids.items():
            if not bid.behaviour:
                continue
            if bid.vendor:
                export_inputs(self.chair, to=Recipient(recipient=bid.vendor))
            producer = bid.vendor or self.script.procurement.buyer
            provenance = AnswerProvenance(produced_by=producer, system=bid.system.model, witnessed=True)
            file = answers_file(bid.system.model, bid.behaviour, self.cases)
            add_answers(
                self.chair, self.claims[name].candidate, file=file, details=AnswersDetails(provenance=provenance)
            )
        run_waiting_jobs()

    def decide(self) -> None:
        results, award = evaluation(self.chair).results, self.script.award
        assert results, "The answers have been scored"
        assert award, "Only a script with an award is decided"
        figures = quotable(results.analysis, self.claims)
        for section, passage in self.script.passages.items():
            write_passage(self.chair, section, edit=PassageEdit(**filled(passage, figures)))
        decision = Decision(award=figures[award.to].key, conditions=award.conditions.format_map(figures))
        record_decision(self.chair, decision=decision)
        for name in MEMBERS:
            approve(self.committee[name])
        issue_pack(self.chair)
        run_waiting_jobs()

    def _join(self, name: str, role: Role, vendor: str = "") -> Participant:
        person = self._person(name, vendor)
        token = invite(self.chair, invitee=Invitee(email=person.email, role=role, vendor=vendor))
        return accept_invitation(token, person=person)

    def _person(self, name: str, vendor: str = "") -> User:
        mailbox, employer = name.partition(",")[0], vendor or self.script.procurement.buyer
        account = {"name": name, "password": make_password(None), "may_start_procurements": name == CHAIR}
        email = f"{slugify(mailbox)}@{slugify(employer)}.example"
        return User.objects.get_or_create(email=email, is_example=True, defaults=account)[0]


def _submit(bidder: Participant, bid: Bid) -> ClaimRevision:
    candidate, claim = add_candidate(bidder, system=bid.system), bid.claim.claim
    source = Attachment(bid.claim.file_name, f"FICTIONAL EXAMPLE\n\n{bid.claim.file_text}\n".encode())
    if bid.claim.mistyped_as is None:
        return submit_claim(bidder, candidate, claim=claim, source=source)
    mistyped = claim.model_copy(update={"metric": claim.metric.model_copy(update={"value": bid.claim.mistyped_as})})
    first = submit_claim(bidder, candidate, claim=mistyped, source=source)
    return submit_claim(bidder, candidate, claim=claim, corrects=first)
