"""Users' text stays text in pages and in download headers."""

import json
import re
from email.message import Message

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils.html import escape

from apps.accounts.actions import create_token
from tests.apps.access.roles import replies_to
from tests.apps.access.stages import tender_at
from tests.apps.access.tender import MARKUP
from tests.support.claim_documents import claim_data
from tests.support.procurements import Purchase
from tests.support.routes import FORM, Caller, routes_with

pytestmark = pytest.mark.django_db

TAG = MARKUP.lstrip('">')


@pytest.mark.parametrize(("column", "letter"), [("Open", "V"), ("Scored", "C"), ("Issued", "C"), ("Issued", "V")])
def test_stored_text_is_escaped_on_every_page(column, letter):
    replies = replies_to(column, letter)
    pages = [reply for reply in replies if "html" in reply.headers.get("Content-Type", "")]

    assert sum(escape(MARKUP) in page.body for page in pages) > 30
    assert [str(page) for page in pages if TAG in page.body.lower()] == []
    assert {reply.headers["X-Content-Type-Options"] for reply in replies} == {"nosniff"}


@pytest.mark.parametrize(("stage", "reader"), [("submitted", "northlight"), ("reasoned", "chair")])
def test_refused_text_is_escaped_when_a_form_shows_it_again(stage, reader):
    tender = tender_at(stage)
    client = Caller(getattr(tender, reader).user).client
    # Too long for any field, and a benchmark's score besides.
    typed = dict.fromkeys(FORM, f"{MARKUP} It scores 92.4% on MMLU. {'x' * 5_000}")
    forms = [
        path
        for route in routes_with("procurement_id")
        if not route.is_api
        for path in route.paths(tender.ids)
        if re.search(r'type="text"|<textarea', client.get(path).getvalue().decode(errors="replace"))
    ]
    in_hand = {"task": tender.ids["task"]}
    shown = {path: client.post(path, typed | (in_hand if "/review/" in path else {})) for path in forms}

    assert len(shown) >= 4
    assert [path for path, page in shown.items() if page.status_code != 400 or TAG in page.text] == []


def test_the_words_that_a_placement_rule_marks_are_escaped():
    tender = tender_at("scored")
    address = reverse("write", args=[tender.procurement.id, "verdict"])
    page = Caller(tender.chair.user).client.post(address, {"text": f"{MARKUP} It scores {MARKUP} 92.4% on MMLU."})

    assert "<mark>" in page.text
    assert TAG not in page.text


@pytest.mark.parametrize(
    "name", ["report.html", "a;b=c'.svg", f"{TAG}.html", "résumé 報告.pdf", "a%0d%0aX-Extra: 1.txt"]
)
def test_a_source_file_is_only_ever_saved_and_keeps_its_name(client, name):
    purchase = Purchase("submitted")
    vendor, api = purchase.harbor.user, f"/api/procurements/{purchase.procurement.id}/"
    token = {"Authorization": f"Token {create_token(vendor)}"}
    parts = {"details": json.dumps(claim_data()), "file": SimpleUploadedFile(name, MARKUP.encode(), "text/html")}
    claim_id = client.post(f"{api}candidates/{purchase.harbor_70b.id}/claims/", parts, headers=token).json()["id"]
    client.force_login(vendor)

    for address in (
        f"{api}claims/{claim_id}/source/",
        reverse("claim_source", args=[purchase.procurement.id, claim_id]),
    ):
        response, header = client.get(address, headers=token), Message()
        header["Content-Disposition"] = response["Content-Disposition"]
        assert (header.get_content_disposition(), header.get_filename()) == ("attachment", name)
        assert (response["Content-Type"], response.getvalue()) == ("application/octet-stream", MARKUP.encode())
