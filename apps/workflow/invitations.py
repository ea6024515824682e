"""Inviting people by link. A link works once, for one address, and only its digest is kept."""

import secrets
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from apps.accounts.actions import allow_starting_procurements, create_account
from apps.accounts.documents import NewAccount
from apps.accounts.models import User
from apps.procurements.journal import acting, locked, record
from apps.procurements.mail import send
from apps.procurements.models import Participant, Procurement, Role
from apps.procurements.queries import buyers_people
from apps.procurements.refresh import refresh_results
from apps.vendors.models import Representative, Vendor, vendor_of
from apps.workflow.documents import Invitee
from apps.workflow.models import Invitation
from apps.workflow.permissions import why_not_invite, why_not_invite_as
from evidencepack.core.digests import file_digest
from evidencepack.core.errors import InputError, NotAllowedError, require

LIFETIME = timedelta(days=14)
MOST_COLLEAGUES = 25


def _live() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).select_related("procurement", "vendor")


def open_invitations(actor: Participant) -> QuerySet[Invitation]:
    """A vendor's invitations to its colleagues are its own business."""
    require(why_not_invite(actor))
    found = _live().filter(procurement=actor.procurement).order_by("created_at")
    if actor.is_vendor:
        return found.filter(vendor=vendor_of(actor))
    return found.exclude(sender__role=Role.VENDOR)


def invitation_for(token: str) -> Invitation:
    if invitation := _live().filter(token_digest=file_digest(token.encode())).first():
        return invitation
    raise NotAllowedError("This invitation has been used, withdrawn or has expired. Ask its sender for a new link.")


def invite(actor: Participant, *, invitee: Invitee) -> str:
    """Returns the link's secret."""
    with acting(actor, partial(why_not_invite_as, role=invitee.role)) as procurement:
        # Only people whom the sender can see are checked, or trying addresses would reveal a vendor's team.
        if not actor.is_vendor and any(person.user.email == invitee.email for person in buyers_people(actor)):
            raise InputError(f"{invitee.email} already has a role in this procurement.", field="email")
        if actor.is_vendor and Invitation.objects.filter(vendor=vendor_of(actor)).count() > MOST_COLLEAGUES:
            raise InputError(f"A vendor can send at most {MOST_COLLEAGUES} invitations.")
        vendor = vendor_of(actor) or _vendor_to_invite(procurement, invitee)
        _end(open_invitations(actor).filter(email=invitee.email))
        token = secrets.token_urlsafe(32)
        Invitation.objects.create(
            procurement=procurement,
            sender=actor,
            email=invitee.email,
            role=invitee.role,
            vendor=vendor,
            token_digest=file_digest(token.encode()),
            expires_at=timezone.now() + LIFETIME,
        )
        record(actor, "invitation.sent", f"invited someone to join {_capacity(invitee.role, vendor)}")
        body = f"{procurement.buyer} invites you to join {_capacity(invitee.role, vendor)}. The link works once."
        send(invitee.email, f"Invitation: {procurement.title}", body, path=reverse("invitation", args=[token]))
        return token


def _vendor_to_invite(procurement: Procurement, invitee: Invitee) -> Vendor | None:
    if invitee.role is not Role.VENDOR:
        if invitee.vendor:
            raise InputError("Leave this empty, or choose the role Vendor.", field="vendor")
        return None
    if not invitee.vendor:
        raise InputError("Give the name of the vendor that this person speaks for.", field="vendor")
    known = (each for each in procurement.vendors.all() if each.name.casefold() == invitee.vendor.casefold())
    vendor = next(known, None) or Vendor.objects.create(procurement=procurement, name=invitee.vendor)
    if vendor.representatives.exists():
        raise InputError(f"{vendor} has joined, so only {vendor} can add its colleagues.", field="vendor")
    return vendor


def withdraw_invitation(actor: Participant, invitation_id: UUID) -> None:
    with acting(actor, why_not_invite):
        invitation = open_invitations(actor).get(id=invitation_id)
        _end(_live().filter(id=invitation.id))
        capacity = _capacity(Role(invitation.role), invitation.vendor)
        record(actor, "invitation.withdrawn", f"withdrew an invitation to join {capacity}")


def accept_invitation(token: str, *, person: User | NewAccount) -> Participant:
    procurement = invitation_for(token).procurement
    with locked(procurement):
        invitation = invitation_for(token)
        if why_not_invite_as(invitation.sender, Role(invitation.role)):
            raise NotAllowedError("The procurement has moved on, and it is too late to join in this role.")
        user = person if isinstance(person, User) else _account_for(invitation, person)
        if user.email != invitation.email:
            raise NotAllowedError(f"This invitation is for {invitation.email}. Sign out, then open it again.")
        if procurement.participants.filter(user=user).exists():
            raise NotAllowedError("You already have a role in this procurement, and nobody can have two.")
        joined = Participant.objects.create(procurement=procurement, user=user, role=invitation.role)
        _end(_live().filter(id=invitation.id))
        if invitation.vendor:
            Representative.objects.create(vendor=invitation.vendor, participant=joined)
            # The chair has seen these links, and could use one to read the vendor's sealed bid.
            _end(_live().filter(vendor=invitation.vendor, sender__role=Role.CHAIR))
        if joined.is_chair:
            allow_starting_procurements(user)
        record(joined, "invitation.accepted", f"joined {_capacity(Role(joined.role), invitation.vendor)}")
        if joined.is_on_committee:
            # With a second reviewer, some labels need a second opinion.
            refresh_results(procurement)
        return joined


def _account_for(invitation: Invitation, account: NewAccount) -> User:
    return create_account(email=invitation.email, account=account, owns_address=not invitation.sender.is_vendor)


def _end(invitations: QuerySet[Invitation]) -> None:
    invitations.update(expires_at=timezone.now())


def _capacity(role: Role, vendor: Vendor | None) -> str:
    return f"for the vendor {vendor}" if vendor else f"as {role.label.lower()}"
