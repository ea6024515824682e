from uuid import UUID

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import redirect

from apps.procurements import conflicts
from apps.procurements.documents import Reason
from apps.procurements.models import Participant, Role
from apps.procurements.queries import participant_in
from apps.vendors.queries import bidders
from apps.web.forms import Form
from apps.web.pages import Request, account_page, done, form_page, procurement_page
from evidencepack.core.errors import require
from evidencepack.core.procedure import Declaration


@account_page
def declare(request: Request, procurement_id: UUID) -> HttpResponseBase:
    actor = request.actor = participant_in(request.user, procurement_id, to_declare=True)
    require(conflicts.why_not_declare(actor))

    def save(declaration: Declaration) -> HttpResponseBase:
        conflicts.declare(actor, declaration=declaration)
        if not actor.recused_at:
            return done(request, "Your declaration has been recorded.")
        messages.success(request, "You have stepped back. Your ratings stay on record, and no longer count.")
        return redirect("home")

    return form_page(
        request,
        Form(Declaration),
        save,
        title="Declare any interest",
        lead="Before you see any evidence, say whether you have an interest in one of the bidders:",
        consequences=bidders(actor) or ["No vendor has bid."],
        button="Record my declaration",
    )


@procurement_page
def recuse(request: Request, actor: Participant, participant_id: UUID) -> HttpResponseBase:
    require(conflicts.why_not_recuse(actor))
    member = actor.procurement.participants.get(id=participant_id, role=Role.MEMBER, recused_at=None)

    def save(reason: Reason) -> HttpResponseBase:
        conflicts.recuse(actor, participant_id, reason=reason)
        return done(request, f"{member} no longer has access.", "people")

    consequences = [
        "They lose access at once, and for good.",
        "Their ratings and labels stay on record, but stop counting.",
    ]
    return form_page(
        request, Form(Reason), save, title=f"Recuse {member}", consequences=consequences, button="Recuse", is_grave=True
    )
