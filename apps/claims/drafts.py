"""Filling in a claim one part at a time."""

from uuid import UUID

from django.db import transaction

from apps.claims.actions import submit_claim
from apps.claims.models import ClaimDraft, ClaimRevision
from apps.files.actions import discard, store
from apps.files.models import Attachment
from apps.procurements.models import Participant
from apps.vendors.models import Candidate
from apps.vendors.permissions import why_not_submit_for
from evidencepack.core.claims import Claim
from evidencepack.core.documents import Document, parse
from evidencepack.core.errors import require


def drafts_of(actor: Participant) -> list[ClaimDraft]:
    return list(actor.claim_drafts.order_by("created_at"))


def draft_of(actor: Participant, draft_id: UUID) -> ClaimDraft:
    draft = actor.claim_drafts.select_related("candidate__vendor", "source_file").get(id=draft_id)
    require(why_not_submit_for(actor, draft.candidate))
    return draft


def start_draft(actor: Participant, candidate: Candidate, *, corrects: ClaimRevision | None = None) -> ClaimDraft:
    require(why_not_submit_for(actor, candidate))
    if corrects:
        return actor.claim_drafts.get_or_create(
            candidate=candidate, corrects=corrects, defaults={"parts": corrects.content}
        )[0]
    return actor.claim_drafts.get_or_create(candidate=candidate, corrects=None, parts={})[0]


def save_part(draft: ClaimDraft, name: str, part: Document) -> None:
    draft.parts[name] = part.as_json()
    draft.save(update_fields=["parts"])


@transaction.atomic
def attach_source(draft: ClaimDraft, source: Attachment) -> None:
    replaced, draft.source_file = draft.source_file, store(source)
    draft.save(update_fields=["source_file"])
    if replaced:
        discard(replaced)


@transaction.atomic
def submit_draft(actor: Participant, draft: ClaimDraft) -> ClaimRevision:
    source = draft.source_file.read() if draft.source_file else None
    claim = parse(Claim, draft.parts)
    revision = submit_claim(actor, draft.candidate, claim=claim, source=source, corrects=draft.corrects)
    discard_draft(draft)
    return revision


@transaction.atomic
def discard_draft(draft: ClaimDraft) -> None:
    draft.delete()
    if draft.source_file:
        discard(draft.source_file)
