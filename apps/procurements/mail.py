"""Telling people by email. A message only points to a page: it never holds a bid, a rating or a test item."""

from collections.abc import Iterable

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.urls import reverse

from apps.procurements.models import Participant, Procurement, Role


def people_in(procurement: Procurement, *roles: Role) -> list[Participant]:
    return list(procurement.participants.filter(role__in=roles, recused_at=None).select_related("user", "procurement"))


def notify(people: Iterable[Participant], subject: str, body: str, *, page: str) -> None:
    """One message each, so that nobody learns who else takes part."""
    for person in people:
        path = reverse(page, args=[person.procurement_id])
        send(person.user.email, f"{person.procurement.title}: {subject}", body, path=path)


def send(address: str, subject: str, body: str, *, path: str) -> None:
    """It goes once the change is stored. A mail server that is down undoes nothing."""
    message = f"{body}\n\n{settings.PUBLIC_URL}{path}\n"
    # Not a partial: Django logs a failure under the function's name, and a partial has none.
    transaction.on_commit(lambda: send_mail(subject, message, None, [address]), robust=True)
