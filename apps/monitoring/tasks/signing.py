from django.utils.text import slugify

from apps.files.actions import store
from apps.files.models import Attachment
from apps.jobs.leases import Lease
from apps.jobs.tasks import job_task
from apps.monitoring.addenda import SIGN
from apps.monitoring.models import IssuedAddendum
from apps.packs.keys import sign
from apps.procurements.journal import locked, record_work
from evidencepack.core.signing.attachments import PACK_DOCUMENT
from evidencepack.rendering.monitoring import checks_chart
from evidencepack.rendering.pdf import Look, render_document


@job_task(SIGN)
def sign_addendum(lease: Lease) -> None:
    issued = IssuedAddendum.objects.get(id=lease.job.subject)
    if issued.file:
        return
    addendum, procurement = issued.addendum, issued.watch.procurement
    context = dict(addendum) | {"latest": addendum.checks[0], "chart": checks_chart(addendum.checks)}
    pack = procurement.packs.get(number=addendum.pack_number)
    look = Look(pack.chosen.paper, pack.logo.read().content if pack.logo else None)
    data = {PACK_DOCUMENT: addendum.model_dump_json(indent=1).encode()}
    pdf = render_document("pack/addendum.html", context, data, look)
    signed = sign(pdf, reason=f"{issued} to evidence pack {addendum.pack_number}")
    with locked(procurement):
        lease.renew()
        name = f"{slugify(procurement.title)[:80] or 'evidence'}-addendum-{issued.number}.pdf"
        issued.file = store(Attachment(name, signed))
        issued.save(update_fields=["file"])
        record_work(procurement, "addendum.signed", f"signed addendum {issued.number}", pdf=issued.file.sha256)
