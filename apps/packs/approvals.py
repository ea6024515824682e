"""Commenting on the draft, and approving it or dissenting from it."""

from apps.audit.models import committed
from apps.deliberation.models import Remark
from apps.packs.assembly import assemble_pack
from apps.packs.permissions import why_not_comment, why_not_sign_off
from apps.packs.queries import results_for_pack
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant
from apps.workflow.queries import prose_rule
from evidencepack.core.errors import InputError
from evidencepack.core.pack.process import substance_fingerprint
from evidencepack.core.placement import Section
from evidencepack.core.procedure import SignOff, Stance


def current_fingerprint(actor: Participant) -> str:
    pack = assemble_pack(actor)
    return substance_fingerprint(pack.local, pack.corroboration)


def comment(actor: Participant, section: Section, *, remark: Remark) -> None:
    with acting(actor, why_not_comment) as procurement:
        made = procurement.comments.create(section=section, author=actor, **committed(remark))
        record(actor, "comment.added", f"commented on section {section.number}, {section.label}", comment=made.digest)


def sign_off(actor: Participant, *, opinion: SignOff) -> None:
    with acting(actor, why_not_sign_off) as procurement:
        if opinion.fingerprint != current_fingerprint(actor):
            raise InputError("The pack has changed since you opened it. Read it again, then give your answer.")
        prose_rule(actor, results_for_pack(actor)).check_text(Section.PROCESS, opinion.reason, field="reason")
        made = procurement.sign_offs.create(author=actor, **committed(opinion))
        deed = "approved" if opinion.stance is Stance.APPROVE else "dissented from"
        record(actor, f"pack.{opinion.stance}", f"{deed} the pack", sign_off=made.digest, pack=opinion.fingerprint)


def approve(actor: Participant) -> None:
    """Approve the pack as it stands."""
    sign_off(actor, opinion=SignOff(stance=Stance.APPROVE, fingerprint=current_fingerprint(actor)))


def approve_by_issuing(actor: Participant) -> None:
    """Issuing is the chair's approval, unless they have already approved this draft or have dissented."""
    pack = assemble_pack(actor)
    own = [each for each in pack.process.sign_offs if each.person_id == str(actor.id)]
    if not any(each.counts or each.stance is Stance.DISSENT for each in own):
        approve(actor)
