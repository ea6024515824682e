"""Getting in: the first account, invitations, API tokens, and the example's roles."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from apps.accounts.actions import create_first_account, create_token, revoke_token
from apps.accounts.documents import FirstAccount, NewAccount
from apps.accounts.models import User
from apps.accounts.permissions import why_not_set_up
from apps.accounts.queries import tokens_of
from apps.procurements.models import Participant
from apps.procurements.queries import participations
from apps.web.forms import Form
from apps.web.pages import Request, account_page, confirmation_page, form_page, link, public_page
from apps.workflow.invitations import accept_invitation, invitation_for
from evidencepack.core.errors import require


@public_page
def set_up(request: HttpRequest, code: str) -> HttpResponseBase:
    require(why_not_set_up(code))

    def save(account: FirstAccount) -> HttpResponseBase:
        login(request, create_first_account(code=code, account=account))
        return redirect("start_procurement")

    lead = "You will be able to start procurements and invite everyone else."
    return form_page(
        request, Form(FirstAccount), save, title="Create the first account", lead=lead, button="Create account"
    )


@public_page
def invitation(request: HttpRequest, token: str) -> HttpResponseBase:
    context = {"invitation": invitation_for(token), "template": "accounts/invitation.html"}

    def join(person: User | NewAccount) -> HttpResponseBase:
        joined = accept_invitation(token, person=person)
        login(request, joined.user)
        return redirect(link(joined, "overview"))

    if isinstance(user := request.user, User):
        return confirmation_page(request, lambda: join(user), button="Accept the invitation", **context)
    return form_page(request, Form(NewAccount), join, button="Create account and join", **context)  # type: ignore[arg-type]


@account_page
def account(request: Request) -> HttpResponseBase:
    new_token = create_token(request.user) if request.method == "POST" else ""
    return render(request, "accounts/account.html", {"tokens": tokens_of(request.user), "new_token": new_token})


@account_page
@require_POST
def revoke(request: Request) -> HttpResponseBase:
    revoke_token(request.user, prefix=request.POST.get("token", ""))
    messages.success(request, "The token no longer works.")
    return redirect("account")


@public_page
def switch_role(request: HttpRequest) -> HttpResponseBase:
    if not settings.DEMO or request.method != "POST":
        raise Http404
    playing = Participant.objects.filter(user__is_example=True, role=request.POST.get("role")).earliest("created_at")
    login(request, playing.user)
    # Stay in the same procurement, where this role has a part in it.
    here = [
        each for each in participations(playing.user) if str(each.procurement_id) == request.POST.get("procurement")
    ]
    return redirect(link(here[0], "overview") if here else "home")
