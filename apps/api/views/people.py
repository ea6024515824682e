from datetime import datetime
from uuid import UUID

from django.urls import reverse

from apps.api.operations import Resource, operation
from apps.procurements.models import Participant, Role
from apps.procurements.queries import buyers_people
from apps.workflow.documents import Invitee
from apps.workflow.invitations import invite, open_invitations, withdraw_invitation
from apps.workflow.queries import vendors_people
from evidencepack.core.documents import Document


class PersonSummary(Document):
    id: UUID
    is_recused: bool
    name: str
    email: str
    role: Role
    vendor: str | None


class OpenInvitation(Invitee):
    id: UUID
    expires_at: datetime


class InvitationLink(Document):
    invitation: str
    url: str


def _summary(person: Participant, vendor: str | None = None) -> PersonSummary:
    return PersonSummary(
        id=person.id,
        is_recused=bool(person.recused_at),
        name=person.user.name,
        email=person.user.email,
        role=Role(person.role),
        vendor=vendor,
    )


class People(Resource):
    @operation("list_people")
    def get(self) -> list[PersonSummary]:
        """A vendor sees its colleagues. The buyer's side sees vendors' people once submissions are unsealed."""
        buyers = [] if self.actor.is_vendor else [_summary(person) for person in buyers_people(self.actor)]
        return buyers + [
            _summary(person, each.vendor.name) for each in vendors_people(self.actor) for person in each.people
        ]


class Invitations(Resource):
    @operation("list_invitations")
    def get(self) -> list[OpenInvitation]:
        return [
            OpenInvitation(
                id=each.id,
                email=each.email,
                role=Role(each.role),
                vendor=str(each.vendor or ""),
                expires_at=each.expires_at,
            )
            for each in open_invitations(self.actor)
        ]

    @operation("invite", status=201)
    def post(self, body: Invitee) -> InvitationLink:
        """Create a link that works once. It is not shown again."""
        token = invite(self.actor, invitee=body)
        return InvitationLink(
            invitation=token, url=self.request.build_absolute_uri(reverse("invitation", args=[token]))
        )


class OneInvitation(Resource):
    @operation("withdraw_invitation")
    def delete(self, invitation_id: UUID) -> None:
        withdraw_invitation(self.actor, invitation_id)
