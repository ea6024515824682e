"""The draft as a watermarked, unsigned PDF, which a worker makes."""

from dataclasses import dataclass

from apps.files.actions import discard
from apps.files.models import Attachment
from apps.jobs.actions import enqueue
from apps.jobs.models import Job, Queue
from apps.jobs.queries import latest_job
from apps.packs.assembly import assemble_pack
from apps.packs.corrections import with_correction
from apps.packs.models import DraftPdf
from apps.packs.queries import correction_open, signed_pack
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant
from apps.procurements.permissions import committee_only, why_not_read_record
from evidencepack.core.errors import NotAllowedError, require

RENDER_DRAFT = "packs.render_draft"


@dataclass(frozen=True)
class Drafting:
    draft: DraftPdf
    job: Job | None


def why_not_draft(actor: Participant) -> str | None:
    if refusal := why_not_read_record(actor) or committee_only(actor, "print a draft"):
        return refusal
    return "The pack has been issued. Download that." if signed_pack(actor) and not correction_open(actor) else None


def drafting(actor: Participant) -> Drafting | None:
    require(why_not_draft(actor))
    drafts = DraftPdf.objects.filter(reader=actor).select_related("file").defer("content")
    job = latest_job(draft.id) if (draft := drafts.first()) else None
    # Read again after the job, so that a job which has just ended is never seen without its file.
    return Drafting(draft, job) if (draft := drafts.first()) else None


def request_draft(actor: Participant) -> None:
    with acting(actor, why_not_draft):
        if last := drafting(actor):
            if last.job and last.job.is_active:
                return
            last.draft.delete()
            if last.draft.file:
                discard(last.draft.file)
        draft = DraftPdf.objects.create(reader=actor, content=with_correction(actor, assemble_pack(actor)).as_json())
        record(actor, "pack.draft_requested", "asked for the draft as a PDF")
        enqueue(RENDER_DRAFT, queue=Queue.PACKS, subject=draft.id)


def download_draft(actor: Participant) -> Attachment:
    with acting(actor, why_not_draft):
        last = drafting(actor)
        if not (last and last.draft.file):
            raise NotAllowedError("Ask for the draft first, and wait until it is ready.")
        record(actor, "pack.downloaded", "downloaded a draft of the pack", pdf=last.draft.file.sha256)
        return last.draft.file.read()
