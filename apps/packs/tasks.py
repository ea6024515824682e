from django.utils.text import slugify

from apps.files.actions import store
from apps.files.models import Attachment
from apps.jobs.leases import Lease
from apps.jobs.tasks import job_task
from apps.packs.actions import RENDER_AND_SIGN
from apps.packs.keys import signing_keys
from apps.packs.models import IssuedPack
from apps.packs.record import attachments_of
from apps.procurements.journal import locked, record_work
from evidencepack.core.errors import InputError, Problem


@job_task(RENDER_AND_SIGN)
def render_and_sign(lease: Lease) -> None:
    # Only the pack worker needs WeasyPrint and pyHanko.
    from evidencepack.core.signing.sign import sign_pdf
    from evidencepack.core.signing.verify import verify_pack
    from evidencepack.rendering.pdf import render_pdf

    issued = IssuedPack.objects.get(id=lease.job.subject)
    if issued.file:
        return
    procurement, pack = issued.procurement, issued.pack
    lease.report(done=0, total=2)
    pdf = render_pdf(pack, attachments_of(issued, with_questions=False))
    lease.report(done=1, total=2)
    signed = sign_pdf(pdf, signing_keys(), reason=f"Evidence pack {issued.number}")
    if not (report := verify_pack(signed, signing_keys().trust_pem)).ok:
        raise InputError(Problem(check.detail) for check in report.checks if check.ok is False)
    with locked(procurement):
        lease.report(done=2, total=2)
        issued.file = store(
            Attachment(f"{slugify(procurement.title)[:80] or 'evidence'}-pack-{issued.number}.pdf", signed)
        )
        issued.save(update_fields=["file"])
        record_work(procurement, "pack.signed", f"signed pack {issued.number}", pdf=issued.file.sha256)
