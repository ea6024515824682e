from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import UNDER_WAY, chair_during, only_during
from apps.vendors.models import Candidate, vendor_of


def why_not_submit(actor: Participant) -> str | None:
    """Vendors submit while submissions are open. The chair enters open-weight models until the decision."""
    if actor.is_vendor:
        late = "The deadline has passed." if actor.procurement.is_past_deadline else None
        return only_during(actor, "change your submission", Phase.OPEN) or late
    return chair_during(actor, "enter candidates and claims for the buyer", *UNDER_WAY)


def why_not_submit_for(actor: Participant, candidate: Candidate) -> str | None:
    if candidate.vendor != vendor_of(actor):
        return "Only the vendor that offers this candidate can change its submission."
    return "This candidate has been withdrawn." if candidate.is_withdrawn else why_not_submit(actor)


def why_not_describe(actor: Participant, candidate: Candidate) -> str | None:
    return why_not_submit_for(actor, candidate) or only_during(actor, "change a candidate", Phase.PLANNING, Phase.OPEN)
