"""The frame of every action: one lock, one transaction, one audit entry."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction

from apps.audit.actions import append
from apps.procurements.models import Participant, Procurement
from evidencepack.core.chain import Entry
from evidencepack.core.errors import require


@contextmanager
def locked(procurement: Procurement) -> Iterator[None]:
    """Changes to one procurement happen one at a time, each seeing the one before."""
    with transaction.atomic():
        procurement.refresh_from_db(from_queryset=Procurement.objects.select_for_update())
        yield


@contextmanager
def acting(actor: Participant, permission: Callable[[Participant], str | None]) -> Iterator[Procurement]:
    with locked(actor.procurement):
        actor.refresh_from_db(fields=["recused_at"])
        require("You are recused from this procurement." if actor.recused_at else permission(actor))
        yield actor.procurement


def record(actor: Participant, action: str, summary: str, /, **digests: str) -> Entry:
    """The summary finishes a sentence that starts with the actor's name. It never holds a score or a rating."""
    return append(
        actor.procurement_id,
        actor=str(actor.id),
        role=actor.role,
        action=action,
        summary=summary,
        digests=digests,
        sealed=actor.is_vendor,
    )


def record_work(procurement: Procurement, action: str, summary: str, /, **digests: str) -> Entry:
    """Record what a worker did."""
    return append(procurement.id, actor="", role="", action=action, summary=summary, digests=digests, sealed=False)
