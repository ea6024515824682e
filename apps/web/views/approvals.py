from django.http import HttpResponseBase

from apps.deliberation.models import Remark
from apps.packs import approvals
from apps.packs.permissions import why_not_comment, why_not_sign_off
from apps.procurements.models import Participant
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, procurement_page
from evidencepack.core.errors import require
from evidencepack.core.placement import Section
from evidencepack.core.procedure import SignOff


@procurement_page
def comment(request: Request, actor: Participant, section: Section) -> HttpResponseBase:
    require(why_not_comment(actor))

    def save(remark: Remark) -> HttpResponseBase:
        approvals.comment(actor, section, remark=remark)
        return done(request, "Your comment has been added.", "pack")

    return form_page(
        request, Form(Remark), save, title=f"Comment on section {section.number}, {section.label}", button="Add"
    )


@procurement_page
def sign_off(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_sign_off(actor))

    def save(opinion: SignOff) -> HttpResponseBase:
        approvals.sign_off(actor, opinion=opinion)
        return done(request, "Your answer has been recorded.", "pack")

    # The fingerprint comes from the page on which the pack was read, so that nobody approves a text unseen.
    form = Form(SignOff, {"fingerprint": request.GET.get("read", "none")}, without=["fingerprint"])
    lead = "The pack prints your name, the time and your answer. Any later change to it voids an approval."
    return form_page(request, form, save, title="Approve or dissent", lead=lead, button="Record my answer")
