"""A script being acted out: its people, and what they have entered so far."""

from collections.abc import Sequence

from django.contrib.auth.hashers import make_password
from django.utils.text import slugify

from apps.accounts.models import User
from apps.claims.models import ClaimRevision
from apps.example.cases import Case
from apps.example.script import Script
from apps.procurements.actions import start_procurement
from apps.procurements.models import Participant, Role
from apps.vendors.models import Candidate
from apps.workflow.documents import Invitee
from apps.workflow.invitations import accept_invitation, invite

CHAIR = "Committee chair"
MEMBERS = ("Quality lead", "Regulatory specialist")
AUDITOR = "Internal auditor"


class Purchase:
    """The committee is kept under its roles. Bidders, candidates and claims are under their names in the script."""

    def __init__(self, script: Script, cases: Sequence[Case]) -> None:
        self.script, self.cases = script, cases
        self.chair = start_procurement(self._person(CHAIR), details=script.procurement)
        self.committee = {CHAIR: self.chair} | {name: self._join(name, Role.MEMBER) for name in MEMBERS}
        self._join(AUDITOR, Role.AUDITOR)
        self.bidders = {
            name: self._join(f"Bid manager, {bid.vendor}", Role.VENDOR, bid.vendor) if bid.vendor else self.chair
            for name, bid in script.bids.items()
        }
        self.candidates: dict[str, Candidate] = {}
        self.claims: dict[str, ClaimRevision] = {}

    def _join(self, name: str, role: Role, vendor: str = "") -> Participant:
        person = self._person(name, vendor)
        token = invite(self.chair, invitee=Invitee(email=person.email, role=role, vendor=vendor))
        return accept_invitation(token, person=person)

    def _person(self, name: str, vendor: str = "") -> User:
        mailbox, employer = name.partition(",")[0], vendor or self.script.procurement.buyer
        account = {"name": name, "password": make_password(None), "may_start_procurements": name == CHAIR}
        email = f"{slugify(mailbox)}@{slugify(employer)}.example"
        return User.objects.get_or_create(email=email, is_example=True, defaults=account)[0]
