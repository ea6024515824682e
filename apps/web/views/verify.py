"""Verifying a pack without an account. The upload is checked and forgotten."""

from math import ceil
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from pydantic import Field
from rest_framework.throttling import SimpleRateThrottle

from apps.files.actions import MEGABYTE, receive
from apps.packs.keys import signing_keys
from apps.web.forms import Form
from apps.web.pages import form_page, public_page
from evidencepack.core.documents import Document, Line
from evidencepack.core.errors import InputError
from evidencepack.core.wording import count

SIZE_LIMIT = 25 * MEGABYTE
CHECKS_A_MINUTE = 10

_QUESTIONS = {
    "intact": "Is the file unaltered?",
    "signer": "Did this installation sign it?",
    "chain": "Is its history whole?",
    "recomputed": "Do its figures follow from its evidence?",
}


class Opening(Document):
    opening: Line = Field(
        "",
        title="Opening fingerprint",
        description="Vendors are given this when submissions open. Ask one for its copy.",
    )


class _Checks(SimpleRateThrottle):
    rate = f"{CHECKS_A_MINUTE}/minute"

    def get_cache_key(self, request: Any, view: Any) -> str:
        return f"verify-{request.META['REMOTE_ADDR']}"


@public_page
def trust(request: HttpRequest) -> HttpResponseBase:
    context = {"keys": signing_keys(), "title": "Verify a pack", "button": "Verify the pack"}
    if request.method == "POST" and (wait := _seconds_to_wait(request)):
        reason = f"This page checks {CHECKS_A_MINUTE} packs a minute. Try again in {count(wait, 'second')}."
        response = render(request, "refused.html", {"reason": reason}, status=429)
        response["Retry-After"] = wait
        return response

    def check(given: Opening) -> HttpResponseBase:
        # Only this page and the pack worker need pyHanko.
        from evidencepack.core.signing.verify import verify_pack

        upload = request.FILES.get("file")
        if upload and (upload.size or 0) > SIZE_LIMIT:
            limit = f"this page’s limit of {SIZE_LIMIT // MEGABYTE} MB"
            raise InputError(f"{upload.name} is larger than {limit}. Use the command below.", field="file")
        file = receive(upload)
        report = verify_pack(
            file.content, signing_keys().trust_pem, opening=given.opening or None, opens_strangers=False
        )
        findings = [(_QUESTIONS[each.name], each) for each in report.checks]
        return render(request, "packs/verified.html", {"name": file.name, "report": report, "findings": findings})

    form = Form(Opening)
    form.add_file(
        "Pack", f"The PDF as it was downloaded, up to {SIZE_LIMIT // MEGABYTE} MB. No copy is kept.", first=True
    )
    return form_page(request, form, check, "packs/trust.html", **context)


def _seconds_to_wait(request: Any) -> int:
    checks = _Checks()
    return 0 if checks.allow_request(request, request.resolver_match.func) else ceil(checks.wait() or 1)
