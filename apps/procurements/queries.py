from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from apps.accounts.models import User
from apps.audit import queries as audit
from apps.procurements.models import Participant, PlanVersion, Role, latest_plan
from apps.procurements.permissions import why_not_read_plan, why_not_read_record
from evidencepack.core.chain import Entry
from evidencepack.core.errors import NotAllowedError, require


class UndeclaredError(NotAllowedError):
    pass


def participations(user: User) -> list[Participant]:
    found = user.participations.filter(recused_at=None).select_related("procurement")
    return list(found.order_by("-procurement__created_at"))


def participant_in(user: User, procurement_id: UUID, *, to_declare: bool = False) -> Participant:
    """The one door into a procurement, for pages and API. To someone without a role in it, it does not exist."""
    actor = user.participations.select_related("procurement").get(procurement_id=procurement_id)
    if actor.recused_at:
        raise NotAllowedError("You are recused from this procurement, so you no longer have access to it.")
    if actor.must_declare and not to_declare:
        raise UndeclaredError("Declare whether you have an interest in a bidder before you see any evidence.")
    return actor


def plan_versions(actor: Participant) -> list[PlanVersion]:
    require(why_not_read_plan(actor))
    return list(actor.procurement.plan_versions.order_by("number"))


def current_plan(actor: Participant) -> PlanVersion | None:
    require(why_not_read_plan(actor))
    return latest_plan(actor.procurement)


def buyers_people(actor: Participant) -> list[Participant]:
    require(why_not_read_record(actor))
    people = actor.procurement.participants.exclude(role=Role.VENDOR).select_related("user").order_by("created_at")
    return sorted(people, key=lambda person: list(Role).index(Role(person.role)))


@dataclass(frozen=True)
class Event:
    at: datetime
    who: str
    role: str
    action: str
    summary: str
    link: Entry | None
    """Left out while anything is sealed, since sequence numbers and hashes would show that entries are hidden."""


def audit_trail(actor: Participant) -> list[Event]:
    require(why_not_read_record(actor))
    procurement = actor.procurement
    names = {str(key): name for key, name in procurement.participants.values_list("id", "user__name")}
    return [
        Event(
            at=datetime.fromisoformat(entry.at),
            who=names.get(entry.actor, "Evidence Pack"),
            role=entry.role,
            action=entry.action,
            summary=entry.summary,
            link=None if procurement.is_sealed else entry,
        )
        for entry in audit.entries(procurement.id, with_sealed=not procurement.is_sealed)
    ]
