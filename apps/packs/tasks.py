from apps.files.actions import store
from apps.files.models import Attachment
from apps.jobs.leases import Lease
from apps.jobs.tasks import job_task
from apps.packs.actions import RENDER_AND_SIGN
from apps.packs.drafts import RENDER_DRAFT
from apps.packs.models import DraftPdf, EditionFile, IssuedPack
from apps.packs.queries import debrief_ready
from apps.procurements.journal import locked, record_work
from apps.procurements.mail import notify, people_in
from apps.procurements.models import Procurement, Role
from evidencepack.core.pack.document import Pack
from evidencepack.rendering.pdf import render_pdf


@job_task(RENDER_AND_SIGN)
def render_and_sign(lease: Lease) -> None:
    """A pack is issued in all its editions or in none."""
    # Only the pack worker needs pyHanko.
    from apps.packs.editions import signed_editions

    issued = IssuedPack.objects.get(id=lease.job.subject)
    if issued.file:
        return
    lease.report(done=0, total=2)
    editions = signed_editions(issued)
    audit = next(editions)
    lease.report(done=1, total=2)
    others = list(editions)
    with locked(issued.procurement):
        lease.report(done=2, total=2)
        stored = [
            EditionFile.objects.create(pack=issued, edition=each.edition, vendor=each.vendor, file=store(each.file))
            for each in (audit, *others)
        ]
        issued.file = stored[0].file
        issued.save(update_fields=["file"])
        digests = {f"{each.edition}_{place}": each.file.sha256 for place, each in enumerate(stored) if place}
        record_work(
            issued.procurement, "pack.signed", f"signed pack {issued.number}", pdf=issued.file.sha256, **digests
        )
        _announce(issued.procurement)


def _announce(procurement: Procurement) -> None:
    readers = people_in(procurement, Role.CHAIR, Role.MEMBER, Role.AUDITOR)
    notify(readers, "the pack is signed", "You can download it and verify it.", page="issued")
    debriefed = [person for person in people_in(procurement, Role.VENDOR) if debrief_ready(person)]
    notify(debriefed, "the result", "The buyer has decided, and your debrief is ready.", page="debrief")


@job_task(RENDER_DRAFT)
def render_draft(lease: Lease) -> None:
    draft = DraftPdf.objects.get(id=lease.job.subject)
    if not draft.file:
        draft.file = store(Attachment("draft-pack.pdf", render_pdf(Pack.model_validate(draft.content), {})))
        draft.save(update_fields=["file"])
