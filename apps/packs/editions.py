"""Makes the signed PDF of each edition of an issued pack."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.text import slugify

from apps.evaluations.models import AnswerRow, ItemRow
from apps.files.models import Attachment
from apps.packs.keys import sign, signing_keys
from apps.packs.models import IssuedPack, short_name
from apps.packs.record import attachments_of
from apps.procurements.models import Procurement
from apps.vendors.models import Candidate, Vendor
from apps.vendors.offers import latest_offers
from evidencepack.core.digests import file_digest
from evidencepack.core.documents import Document
from evidencepack.core.errors import InputError, Problem
from evidencepack.core.pack.debrief import debrief_of
from evidencepack.core.pack.document import Edition
from evidencepack.core.pack.public import public_edition, quotations
from evidencepack.core.signing.attachments import PACK_DOCUMENT
from evidencepack.core.signing.verify import verify_pack
from evidencepack.rendering.pdf import Look, render_document, render_pdf


@dataclass(frozen=True)
class Signed:
    edition: Edition
    file: Attachment
    vendor: Vendor | None = None


def signed_editions(issued: IssuedPack) -> Iterator[Signed]:
    """The audit edition comes first, since the others name its fingerprint."""
    procurement, pack, options = issued.procurement, issued.pack, issued.chosen
    look = Look(options.paper, issued.logo.read().content if issued.logo else None)
    stem = f"{slugify(procurement.title)[:80] or 'evidence'}-pack-{issued.number}"
    reason = f"Evidence pack {issued.number}"

    audit = sign(render_pdf(pack, attachments_of(issued, with_questions=options.with_questions), look), reason=reason)
    if not (report := verify_pack(audit, signing_keys().trust_pem)).ok:
        raise InputError(Problem(check.detail) for check in report.checks if check.ok is False)
    yield Signed(Edition.AUDIT, Attachment(f"{stem}.pdf", audit))

    fingerprint, secrets = file_digest(audit), quotations(pack, _items_and_answers(procurement), but=None)
    candidates = list(Candidate.objects.filter(id__in=pack.local.names).select_related("vendor").order_by("created_at"))
    offers = {str(key): revision.offer for key, revision in latest_offers(candidates).items()}
    public = public_edition(
        pack,
        audit_fingerprint=fingerprint,
        offers=offers,
        people=list(procurement.participants.values_list("user__name", flat=True)),
        secrets=secrets,
    )
    pdf = sign(render_pdf(public, _as_data(public), look), reason=f"{reason}, public edition")
    yield Signed(Edition.PUBLIC, Attachment(f"{stem}-public.pdf", pdf))

    bids: dict[Vendor, set[str]] = defaultdict(set)
    for candidate in candidates:
        if candidate.vendor:
            bids[candidate.vendor].add(str(candidate.id))
    for vendor, keys in bids.items():
        debrief = debrief_of(pack, keys, audit_fingerprint=fingerprint, offers=offers, secrets=secrets)
        pdf = render_document("pack/editions/debrief.html", dict(debrief), _as_data(debrief), look)
        name = f"{stem}-{short_name(Edition.DEBRIEF, vendor)}"
        yield Signed(Edition.DEBRIEF, Attachment(name, sign(pdf, reason=f"{reason}, debrief")), vendor)


def _as_data(edition: Document) -> dict[str, bytes]:
    return {PACK_DOCUMENT: edition.model_dump_json(indent=1).encode()}


def _items_and_answers(procurement: Procurement) -> Iterator[str]:
    items = ItemRow.objects.filter(test_set__procurement=procurement)
    for *texts, targets, choices in items.values_list("input", "context", "source", "targets", "choices").iterator():
        yield from (*texts, *(targets or ()), *(choices or ()))
    answers = AnswerRow.objects.filter(run__test_set__procurement=procurement)
    yield from answers.values_list("output", flat=True).iterator()
