from dataclasses import dataclass, replace
from datetime import datetime

from apps.audit.models import CommittedRecord
from apps.claims.models import ClaimRevision
from apps.claims.queries import unsealed_revisions
from apps.evaluations.models import Results
from apps.fit.permissions import why_not_read_claims
from apps.fit.queries import benchmark_ratings, readable_claims, readable_revisions
from apps.procurements.models import Participant
from apps.vendors.models import Candidate, Vendor
from apps.vendors.offers import latest_offers
from apps.vendors.queries import candidates, display_names, proper_names, vendors
from evidencepack.core.candidates import Candidate as System
from evidencepack.core.closed_text import ProseRule
from evidencepack.core.documents import Document
from evidencepack.core.errors import require
from evidencepack.core.offers import Offer
from evidencepack.core.placement import KnownScore
from evidencepack.core.strength import Strength, strength_of


def prose_rule(actor: Participant, results: Results | None = None) -> ProseRule:
    """The rule with every unsealed claim. A refusal under it hints at scores, so raters must have rated first."""
    return ProseRule(
        claims=[KnownScore.of(revision.claim) for revision in unsealed_revisions(actor)],
        local_figures=results.analysis.figures if results else (),
        names=proper_names(list(candidates(actor))),
    )


def own_rule(actor: Participant) -> ProseRule:
    """The rule with only the claims that this person may read, so that it tells them nothing new."""
    return ProseRule([KnownScore.of(revision.claim) for revision in readable_revisions(actor)])


def plan_rule(actor: Participant) -> ProseRule:
    """Plan text is checked only for named benchmarks, which tells its author nothing of any score."""
    return replace(prose_rule(actor), named_only=True)


@dataclass(frozen=True)
class WeighedClaim:
    revision: ClaimRevision
    strength: Strength | None
    """None for a vendor, who does not see the committee's ratings, and until a fit has been agreed."""


@dataclass(frozen=True)
class Submission:
    candidate: Candidate
    name: str
    system: System | None
    """A vendor's description may quote a score, so it is hidden along with the claims."""
    offer: Offer | None
    """Hidden likewise, and None until one has been made."""
    claims: list[WeighedClaim]


def weighed(actor: Participant, revisions: list[ClaimRevision]) -> list[WeighedClaim]:
    ratings = [] if actor.is_vendor else benchmark_ratings(actor)
    fits = {each.benchmark.id: each.agreed.fit for each in ratings if each.agreed}
    return [
        WeighedClaim(each, strength_of(each.claim, fits[each.benchmark_id]) if each.benchmark_id in fits else None)
        for each in revisions
    ]


def submissions(actor: Participant) -> list[Submission]:
    visible = list(candidates(actor))
    names, blind = display_names(visible), why_not_read_claims(actor)
    claims, offers = weighed(actor, list(readable_claims(actor))), latest_offers(visible)
    return [
        Submission(
            candidate=candidate,
            name=names[candidate.id],
            system=None if blind and candidate.vendor_id else candidate.system,
            offer=None if (blind and candidate.vendor_id) or candidate.id not in offers else offers[candidate.id].offer,
            claims=[claim for claim in claims if claim.revision.candidate_id == candidate.id],
        )
        for candidate in visible
    ]


class ReceiptLine(Document):
    what: str
    received_at: datetime
    fingerprint: str


def bid_receipt(actor: Participant) -> list[ReceiptLine]:
    require(None if actor.is_vendor else "Only vendors have a receipt.")
    offered = list(candidates(actor))
    lines = [
        # A change puts the earlier description aside at the moment at which the new one is received.
        ReceiptLine(
            what=f"Candidate {each}",
            received_at=(each.earlier.order_by("created_at").last() or each).created_at,
            fingerprint=each.digest,
        )
        for each in offered
    ]
    records: list[tuple[str, CommittedRecord]] = [
        (f"Prices and facts for {each.candidate}", each) for each in latest_offers(offered).values()
    ]
    records += [(f"Claim for {each.candidate}: {each}", each) for each in readable_claims(actor)]
    return lines + [
        ReceiptLine(what=what, received_at=each.created_at, fingerprint=each.digest) for what, each in records
    ]


@dataclass(frozen=True)
class VendorPeople:
    vendor: Vendor
    has_joined: bool
    people: list[Participant]
    """Empty for the buyer's side while submissions are sealed: a growing team would give a bid away."""


def vendors_people(actor: Participant) -> list[VendorPeople]:
    shown = actor.is_vendor or not actor.procurement.is_sealed
    return [
        VendorPeople(vendor, bool(people), people if shown else [])
        for vendor in vendors(actor).prefetch_related("representatives__participant__user")
        for people in [[each.participant for each in vendor.representatives.all()]]
    ]
