from datetime import datetime
from typing import Self
from uuid import UUID

from pydantic import Field

from apps.api.operations import Resource, operation
from apps.claims.actions import submit_claim
from apps.claims.models import ClaimRevision
from apps.files.models import Attachment
from apps.fit.permissions import why_not_read_claims
from apps.fit.queries import readable_claims, readable_revisions, source_file
from apps.procurements.models import Participant
from apps.vendors.actions import add_candidate, change_candidate, withdraw_candidate
from apps.vendors.offers import save_offer
from apps.vendors.queries import candidate
from apps.workflow.queries import ReceiptLine, bid_receipt, own_rule, submissions, weighed
from apps.workflow.shortlist import shortlist
from evidencepack.core.candidates import Candidate, Shortlisting
from evidencepack.core.claims import Claim
from evidencepack.core.documents import Document
from evidencepack.core.errors import require
from evidencepack.core.offers import Offer
from evidencepack.core.strength import Strength


class CandidateSummary(Document):
    id: UUID
    name: str
    vendor: str | None
    system: Candidate | None = Field(description="Null for a rater who has ratings still to give.")
    offer: Offer | None = Field(description="Null likewise, and until one has been made.")

    @classmethod
    def visible_to(cls, actor: Participant) -> dict[UUID, Self]:
        return {
            each.candidate.id: cls(
                id=each.candidate.id,
                name=each.name,
                vendor=each.candidate.vendor.name if each.candidate.vendor else None,
                system=each.system,
                offer=each.offer,
            )
            for each in submissions(actor)
        }


class ClaimSummary(Document):
    id: UUID
    candidate: UUID
    revision: int
    corrects: UUID | None
    received_at: datetime
    fingerprint: str
    claim: Claim
    undisclosed: list[str]
    source_file: str | None
    changed_from: float | None = Field(description="The imported file's value, if the claim gives another.")
    warnings: list[str]
    strength: Strength | None = Field(description="Null for vendors, and until a fit has been agreed.")

    @classmethod
    def all_of(cls, actor: Participant, revisions: list[ClaimRevision]) -> list[Self]:
        return [
            cls(
                id=each.revision.id,
                candidate=each.revision.candidate_id,
                revision=each.revision.number,
                corrects=each.revision.corrects_id,
                received_at=each.revision.created_at,
                fingerprint=each.revision.digest,
                claim=each.revision.claim,
                undisclosed=each.revision.claim.undisclosed,
                source_file=each.revision.source_file.name if each.revision.source_file else None,
                changed_from=each.revision.changed_from,
                warnings=each.revision.warnings,
                strength=each.strength,
            )
            for each in weighed(actor, revisions)
        ]


class Candidates(Resource):
    @operation("list_candidates")
    def get(self) -> list[CandidateSummary]:
        """A vendor sees its own. The buyer's side sees vendors' once submissions are unsealed."""
        return list(CandidateSummary.visible_to(self.actor).values())

    @operation("add_candidate", status=201)
    def post(self, body: Candidate) -> CandidateSummary:
        added = add_candidate(self.actor, system=body, rule=own_rule(self.actor))
        return CandidateSummary.visible_to(self.actor)[added.id]


class OneCandidate(Resource):
    @operation("change_candidate")
    def put(self, candidate_id: UUID, body: Candidate) -> CandidateSummary:
        change_candidate(self.actor, candidate(self.actor, candidate_id), system=body, rule=own_rule(self.actor))
        return CandidateSummary.visible_to(self.actor)[candidate_id]

    @operation("withdraw_candidate")
    def delete(self, candidate_id: UUID) -> None:
        """Possible until the deadline. It then stays sealed for good."""
        withdraw_candidate(self.actor, candidate(self.actor, candidate_id))


class BidReceipt(Resource):
    @operation("read_receipt")
    def get(self) -> list[ReceiptLine]:
        """What the buyer holds from you, with times and fingerprints."""
        return bid_receipt(self.actor)


class TheOffer(Resource):
    @operation("save_offer")
    def put(self, candidate_id: UUID, body: Offer) -> CandidateSummary:
        """Give prices, declared facts, and answers to the plan's requirements and rated criteria."""
        save_offer(self.actor, candidate(self.actor, candidate_id), offer=body, rule=own_rule(self.actor))
        return CandidateSummary.visible_to(self.actor)[candidate_id]


class ShortlistPlace(Resource):
    @operation("shortlist")
    def put(self, candidate_id: UUID, body: Shortlisting) -> None:
        """Every candidate is in unless it is left out, which is possible only before it has been run."""
        shortlist(self.actor, candidate(self.actor, candidate_id), shortlisting=body)


class CandidateClaims(Resource):
    @operation("submit_claim", status=201)
    def post(self, candidate_id: UUID, body: Claim, file: Attachment | None = None) -> ClaimSummary:
        """Submit a claim, with its source file if there is one."""
        revision = submit_claim(self.actor, candidate(self.actor, candidate_id), claim=body, source=file)
        return ClaimSummary.all_of(self.actor, [revision])[0]


class Claims(Resource):
    @operation("list_claims")
    def get(self) -> list[ClaimSummary]:
        """The latest revision of each claim. Raters are refused until they have rated every benchmark."""
        require(why_not_read_claims(self.actor))
        return ClaimSummary.all_of(self.actor, list(readable_claims(self.actor)))


class OneClaim(Resource):
    @operation("read_claim")
    def get(self, claim_id: UUID) -> ClaimSummary:
        return ClaimSummary.all_of(self.actor, [readable_revisions(self.actor).get(id=claim_id)])[0]


class Corrections(Resource):
    @operation("correct_claim", status=201)
    def post(self, claim_id: UUID, body: Claim, file: Attachment | None = None) -> ClaimSummary:
        """Submit a new revision. Both stay on record."""
        earlier = readable_revisions(self.actor).get(id=claim_id)
        revision = submit_claim(self.actor, earlier.candidate, claim=body, source=file, corrects=earlier)
        return ClaimSummary.all_of(self.actor, [revision])[0]


class ClaimSource(Resource):
    @operation("download_claim_source")
    def get(self, claim_id: UUID) -> Attachment:
        return source_file(self.actor, claim_id)
