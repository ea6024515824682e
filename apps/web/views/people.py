from uuid import UUID

from django.http import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from apps.procurements.conflicts import declarations, why_not_declare, why_not_recuse
from apps.procurements.models import Participant, Role
from apps.procurements.queries import buyers_people
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, procurement_page
from apps.workflow import invitations
from apps.workflow.documents import Invitee
from apps.workflow.permissions import why_not_invite, why_not_invite_as
from apps.workflow.queries import vendors_people
from evidencepack.core.errors import require

_ROLES = {
    Role.MEMBER: "Member: rates benchmark fit and helps to write the pack",
    Role.VENDOR: "Vendor: submits candidates and claims, and sees nothing else",
    Role.AUDITOR: "Auditor: reads the record and verifies the pack",
    Role.CHAIR: "Chair: can do all that you can",
}


@procurement_page
def people(request: Request, actor: Participant) -> HttpResponseBase:
    may_invite, declared = not why_not_invite(actor), {} if actor.is_vendor else declarations(actor)
    context = {
        "people": [] if actor.is_vendor else [(each, declared.get(each.id)) for each in buyers_people(actor)],
        "vendors": vendors_people(actor),
        "invitations": invitations.open_invitations(actor) if may_invite else [],
        "may_invite": may_invite,
        "may_recuse": not why_not_recuse(actor),
        "may_declare": not why_not_declare(actor),
    }
    return render(request, "people/people.html", context)


@procurement_page
def invite(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_invite(actor))
    roles = {role.value: words for role, words in _ROLES.items() if not why_not_invite_as(actor, role)}
    if actor.is_vendor:
        form = Form(Invitee, {"role": Role.VENDOR}, without=["role", "vendor"])
    else:
        form = Form(Invitee, options={"role": list(roles.items())}, without=[] if Role.VENDOR in roles else ["vendor"])

    def save(invitee: Invitee) -> HttpResponseBase:
        address = request.build_absolute_uri(reverse("invitation", args=[invitations.invite(actor, invitee=invitee)]))
        context = {"invitee": invitee, "address": address, "days": invitations.LIFETIME.days}
        return render(request, "people/invited.html", context)

    title = "Invite a colleague" if actor.is_vendor else "Invite someone"
    return form_page(request, form, save, title=title, lead="You get a link to send them.", button="Create the link")


@procurement_page
@require_POST
def withdraw(request: Request, actor: Participant, invitation_id: UUID) -> HttpResponseBase:
    invitations.withdraw_invitation(actor, invitation_id)
    return done(request, "The invitation no longer works.", "people")
