import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile

from apps.web.views import verify
from tests.apps.clients import Page, nothing_stored
from tests.support.signed_packs import flipped, signed_pack

pytestmark = pytest.mark.django_db


@pytest.fixture
def send(client):
    cache.clear()

    def send(content, **typed):
        with nothing_stored():
            return Page(client, client.get("/trust/")).submit({"file": SimpleUploadedFile("a.pdf", content), **typed})

    return send


def test_a_visitor_gets_four_findings_and_nothing_is_stored(issued, send):
    text = send(issued.pdf, opening=issued.opening).text
    assert "This pack is verified" in text
    assert text.count("? Yes") == 4
    assert "the fingerprint that you gave" in text


def test_a_damaged_pack_is_not_verified(issued, send):
    text = send(flipped(issued.pdf, 5_000)).text
    assert "This pack is not verified" in text
    assert (text.count("? No "), text.count("? Cannot tell")) == (1, 3)


def test_the_server_does_not_open_what_a_stranger_signed(send):
    text = send(signed_pack(owner="stranger")).text
    assert "sign it? No " in text
    assert text.count("only for packs that this installation signed") == 2


def test_a_wrong_file_or_fingerprint_is_refused_with_the_cause(send, monkeypatch):
    assert "is not a PDF" in send(b"<html>").text
    assert "has 64 characters" in send(signed_pack(), opening="abc").text
    monkeypatch.setattr(verify, "SIZE_LIMIT", 1_000_000)
    page = send(signed_pack() + bytes(1_000_000))
    assert (page.status, "limit of 1 MB" in page.text) == (400, True)


def test_checks_are_limited_for_each_address(client):
    cache.clear()
    statuses = [client.post("/trust/").status_code for _ in range(verify.CHECKS_A_MINUTE + 1)]
    assert statuses == [400] * verify.CHECKS_A_MINUTE + [429]
    assert client.get("/trust/").status_code == 200
    assert client.post("/trust/", REMOTE_ADDR="192.0.2.7").status_code == 400
    cache.clear()
