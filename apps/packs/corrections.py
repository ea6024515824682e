"""Correcting an issued pack: the chair says why, the words may change again, and a new pack supersedes it."""

from apps.packs.documents import CorrectionReason
from apps.packs.models import OpenedCorrection
from apps.packs.queries import correction_open, issuing, results_for_pack, signed_pack
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import chair_during
from apps.workflow.queries import prose_rule
from evidencepack.core.pack.correction import Correction, changes_between
from evidencepack.core.pack.document import Pack
from evidencepack.core.placement import Section


def why_not_correct(actor: Participant) -> str | None:
    if refusal := chair_during(actor, "correct the pack", Phase.DECIDED):
        return refusal
    if correction_open(actor):
        return "A correction is already open."
    latest = issuing(actor)
    return None if latest and latest.pack.file else "There is no signed pack to correct yet."


def open_correction(actor: Participant, *, why: CorrectionReason) -> OpenedCorrection:
    with acting(actor, why_not_correct):
        prose_rule(actor, results_for_pack(actor)).check_text(Section.PROCESS, why.reason, field="reason")
        issued = signed_pack(actor)
        assert issued, "why_not_correct checks this"
        record(actor, "pack.correction_opened", f"opened a correction of pack {issued.number}")
        return OpenedCorrection.objects.create(supersedes=issued, reason=why.reason)


def with_correction(actor: Participant, pack: Pack) -> Pack:
    """The pack, with what has changed since the one that it would supersede."""
    old = signed_pack(actor)
    opened = OpenedCorrection.objects.filter(supersedes=old).first() if old else None
    if not (old and old.file and opened):
        return pack
    correction = Correction(
        supersedes=old.number,
        superseded_fingerprint=old.file.sha256,
        reason=opened.reason,
        changes=changes_between(old.pack.passages, pack.passages),
    )
    return pack.model_copy(update={"correction": correction})
