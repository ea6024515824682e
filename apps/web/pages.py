"""What every page shares: who is asking, how a refusal looks, and the round trip of a form."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from apps.accounts.models import User
from apps.procurements.models import Participant
from apps.procurements.queries import UndeclaredError, participant_in
from apps.web.forms import Form
from evidencepack.core.documents import AnyDocument, Document
from evidencepack.core.errors import InputError, NotAllowedError

View = Callable[..., HttpResponseBase]


class Request(HttpRequest):
    """For type checking: a request from someone who has signed in."""

    user: User
    actor: Participant


def public_page(view: View) -> View:
    @never_cache
    @wraps(view)
    def page(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        try:
            return view(request, **arguments)
        except ObjectDoesNotExist:
            raise Http404 from None
        except NotAllowedError as error:
            return render(request, "refused.html", {"reason": str(error)}, status=403)
        except InputError as error:
            return render(request, "refused.html", {"reason": str(error)}, status=400)

    return page


def account_page(view: View) -> View:
    return login_required(public_page(view))


def procurement_page(view: View) -> View:
    @wraps(view)
    def page(request: Request, procurement_id: UUID, **arguments: Any) -> HttpResponseBase:
        try:
            request.actor = participant_in(request.user, procurement_id)
        except UndeclaredError:
            return redirect("declare", procurement_id)
        return view(request, request.actor, **arguments)

    return account_page(page)


def link(actor: Participant, page: str, *arguments: object) -> str:
    return reverse(page, args=[actor.procurement_id, *arguments])


def done(request: Request, message: str, page: str = "overview", *arguments: object) -> HttpResponse:
    messages.success(request, message)
    return redirect(link(request.actor, page, *arguments))


def form_page(
    request: HttpRequest,
    form: Form[AnyDocument],
    save: Callable[[AnyDocument], HttpResponseBase],
    template: str = "form_page.html",
    **context: Any,
) -> HttpResponseBase:
    """Show the form, or save it. Bad input comes back with what was typed."""
    if request.method == "POST":
        form.fill(request.POST)
        try:
            return save(form.read())
        except InputError as error:
            form.show(error)
    return render(request, template, {"form": form, **context}, status=400 if form.error else 200)


def confirmation_page(request: HttpRequest, act: Callable[[], HttpResponseBase], **context: Any) -> HttpResponseBase:
    """A step that needs no input, but cannot be undone."""
    return form_page(request, Form(Document), lambda _: act(), **context)


def is_polling(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def reload_page() -> HttpResponse:
    """The answer to a poll once the work is over."""
    return HttpResponse(status=204, headers={"HX-Refresh": "true"})
