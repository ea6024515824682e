from collections import Counter
from collections.abc import Sequence
from uuid import UUID

from django.db.models import QuerySet

from apps.procurements.models import Participant, Procurement
from apps.vendors.models import Candidate, ShortlistEntry, Vendor, vendor_of
from evidencepack.core.candidates import Shortlisting


def unsealed_candidates(procurement: Procurement) -> QuerySet[Candidate]:
    """What the buyer's side may know of. Until submissions close, that is only what the chair entered."""
    found = procurement.candidates.filter(is_withdrawn=False).select_related("vendor").order_by("created_at")
    return found.filter(vendor=None) if procurement.is_sealed else found


def candidates(actor: Participant) -> QuerySet[Candidate]:
    if actor.is_vendor:
        return (
            actor.procurement.candidates.filter(vendor=vendor_of(actor), is_withdrawn=False)
            .select_related("vendor")
            .order_by("created_at")
        )
    return unsealed_candidates(actor.procurement)


def candidate(actor: Participant, candidate_id: UUID) -> Candidate:
    return candidates(actor).get(id=candidate_id)


def shortlisted(actor: Participant) -> QuerySet[Candidate]:
    return candidates(actor).filter(is_left_out=False)


def shortlistings(among: Sequence[Candidate]) -> dict[UUID, Shortlisting]:
    """The chair's latest word on each. Its reasons may quote scores, so it is for those who may read claims."""
    entries = ShortlistEntry.objects.filter(candidate__in=among).order_by("created_at")
    return {entry.candidate_id: Shortlisting.model_validate(entry.content) for entry in entries}


def vendors(actor: Participant) -> QuerySet[Vendor]:
    found = actor.procurement.vendors.order_by("name")
    return found.filter(representatives__participant=actor) if actor.is_vendor else found


def bidders(actor: Participant) -> list[str]:
    return sorted({str(each.vendor) for each in candidates(actor) if each.vendor})


def display_names(among: Sequence[Candidate]) -> dict[UUID, str]:
    """Two vendors may choose one name, and neither can be told so without learning of the other's bid."""
    uses = Counter(str(each).casefold() for each in among)
    return {
        each.id: f"{each} ({each.vendor or 'entered by the chair'})" if uses[str(each).casefold()] > 1 else str(each)
        for each in among
    }


def proper_names(among: Sequence[Candidate]) -> list[str]:
    """Names of candidates, models and vendors, whose digits are not scores."""
    names = (name for each in among for name in (each.system.name, each.system.model, str(each.vendor or "")))
    return sorted(set(names) - {""})
