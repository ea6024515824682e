"""Handing out the signed editions. Each download is recorded in the audit chain."""

from uuid import UUID

from apps.files.models import Attachment
from apps.packs.models import EditionFile
from apps.packs.queries import editions
from apps.procurements.journal import locked, record
from apps.procurements.models import Participant
from apps.procurements.permissions import why_not_read_record
from evidencepack.core.errors import NotAllowedError, require
from evidencepack.core.pack.document import Edition


def download_edition(actor: Participant, edition_id: UUID) -> Attachment:
    return _hand_out(actor, editions(actor).get(id=edition_id))


def download_audit_edition(actor: Participant) -> Attachment:
    require(why_not_read_record(actor))
    return _hand_out(actor, _latest(actor, Edition.AUDIT, "No pack has been issued yet."))


def download_own_debrief(actor: Participant) -> Attachment:
    return _hand_out(actor, own_debrief(actor))


def own_debrief(actor: Participant) -> EditionFile:
    if not actor.is_vendor:
        raise NotAllowedError("Only a vendor has a debrief of its own.")
    return _latest(actor, Edition.DEBRIEF, "Each vendor that made a bid gets its debrief when the pack is issued.")


def _latest(actor: Participant, edition: Edition, refusal: str) -> EditionFile:
    if found := editions(actor).filter(edition=edition).first():
        return found
    raise NotAllowedError(refusal)


def _hand_out(actor: Participant, edition: EditionFile) -> Attachment:
    file = edition.file.read()
    name = f"the debrief for {edition.vendor}" if edition.vendor else f"the {str(edition).lower()}"
    with locked(actor.procurement):
        record(actor, "pack.downloaded", f"downloaded {name} of pack {edition.pack.number}", pdf=edition.file.sha256)
    return file
