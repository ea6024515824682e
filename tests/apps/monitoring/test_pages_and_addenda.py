"""Monitoring through the pages and the API, and the addendum that they issue."""

import io
import json

import pytest
from pypdf import PdfReader

from apps.jobs.tasks import run_waiting_jobs
from apps.monitoring.addenda import issue_addendum
from apps.monitoring.documents import AddendumWords
from apps.monitoring.models import IssuedAddendum
from apps.monitoring.queries import open_alerts
from apps.packs.actions import record_decision
from apps.packs.keys import signing_keys
from apps.packs.queries import issuing
from apps.procurements.queries import audit_trail
from evidencepack.core.digests import file_digest
from evidencepack.core.narrative import Decision
from evidencepack.core.signing.verify import verify_pack
from tests.apps.clients import ApiClient, Browser, accepted, errors
from tests.support.monitoring import Awarded, right_on
from tests.support.procurements import Purchase
from tests.support.routes import Caller, routes

WORDS = "It fell to 67%. We have asked the vendor to restore <b>the model</b>."


def test_the_chair_goes_from_no_endpoint_to_a_signed_addendum_in_the_pages(server):
    purchase = Awarded(server)
    chair, form = Browser(purchase.chair), {"url": server.url, "model": "harbor-70b-2"}
    assert "Nothing is being watched yet" in chair.open("monitoring").text
    assert "Confirm that you approve" in chair.open("watch").submit(form).errors["discloses_test_set"]
    assert "Only when the chair asks" in chair.open("watch").save(form | {"discloses_test_set": "true"}).text
    purchase.check(right_on(67, model="Illuminate 88.7%"))
    page = chair.open("monitoring").text
    assert "Harbor 70B has changed since the award" in page
    assert "Issue the pack first" in page

    purchase.advance_to("issued")
    assert chair.open("issue_addendum").submit({"text": "It scored 88.7% on Illuminate."}).errors.keys() == {"text"}
    assert "Signing the addendum" in chair.open("issue_addendum").save({"text": WORDS}).text
    run_waiting_jobs()
    pdf, pack = chair.fetch("addendum_pdf", 1).getvalue(), issuing(purchase.chair).pack.file.sha256
    reader = PdfReader(io.BytesIO(pdf))
    text, attached = " ".join(" ".join(p.extract_text() for p in reader.pages).split()), reader.attachments["pack.json"]

    assert WORDS in text
    assert "Quality has dropped by 20.0 points, from 87% to 67%" in text
    assert pack in text.replace(" ", "")
    assert b"88.7" not in attached[0]
    assert (json.loads(attached[0])["edition"], json.loads(attached[0])["audit_fingerprint"]) == ("addendum", pack)
    assert audit_trail(purchase.chair)[-1].link.digests == {"pdf": file_digest(pdf)}
    assert open_alerts(purchase.chair) == []
    assert verify_pack(pdf, signing_keys().trust_pem).ok


def test_the_api_does_the_same_and_never_shows_the_key(server):
    purchase = Awarded(server, "issued")
    api, details = ApiClient(purchase.chair), {"url": server.url, "model": "harbor-70b-2", "key": "sk-fictional"}
    assert errors(api.put("monitoring/", details)).keys() == {"discloses_test_set"}
    assert accepted(api.put("monitoring/", details | {"discloses_test_set": True}))["schedule"] == "off"
    assert "Wait for one to finish" in errors(api.post("monitoring/addenda/", {"text": WORDS}), 403)[""]
    server.script = right_on(67)
    assert api.post("monitoring/checks/").json()["state"] == "under_way"
    run_waiting_jobs()
    seen = accepted(api.get("monitoring/"))
    assert (len(seen["open_alerts"]), seen["checks"][0]["finding"]["now"]["right"]) == (1, 67)
    assert "sk-fictional" not in str(seen)
    accepted(api.send_text("DELETE", "monitoring/alerts/", ""))
    assert accepted(api.get("monitoring/"))["open_alerts"] == []

    assert api.post("monitoring/addenda/", {"text": WORDS}).status_code == 202
    assert "being signed" in errors(api.post("monitoring/addenda/", {"text": WORDS}))[""]
    run_waiting_jobs()
    pdf = api.get("monitoring/addenda/1/pdf/").getvalue()
    assert accepted(api.get("monitoring/"))["addenda"][0]["fingerprint"] == file_digest(pdf)


def test_vendors_see_none_of_it_and_only_the_chair_changes_anything(watched):
    watched.advance_to("issued").check(right_on(60, model="zqmodelqz"))
    issue_addendum(watched.chair, words=AddendumWords(text="zqwordsqz"))
    run_waiting_jobs()
    assert IssuedAddendum.objects.get().file
    watched.check(right_on(60, model="zqrenamedqz"))
    ids, own = {"procurement_id": [watched.procurement.id]}, [r for r in routes() if "monitoring" in r.pattern]

    for vendor in (watched.harbor, watched.northlight):
        caller = Caller(vendor.user)
        assert {reply.status for reply in caller.walk(ids, among=own)} <= {403, 405}
        seen = "".join(reply.body for reply in caller.read(ids))
        assert [
            words for words in ("zqmodel", "zqrenamed", "zqwords", "/monitoring/", "Check 2") if words in seen
        ] == []
        assert open_alerts(vendor) == []
    for colleague in (watched.member, watched.auditor):
        assert "zqrenamedqz" in Browser(colleague).open("monitoring").text
        assert {reply.name for reply in Caller(colleague.user).write(ids, among=own) if reply.changed} == set()
    changed = {reply.name for reply in Caller(watched.chair.user).write(ids, among=own) if reply.changed}
    assert changed >= {"watch", "close_alerts", "issue_addendum", "TheWatch.put", "Checks.post", "Addenda.post"}


@pytest.mark.django_db
def test_there_is_no_monitoring_before_the_decision_or_without_an_award():
    purchase = Purchase("reasoned")
    chair = Browser(purchase.chair)
    before = chair.open("monitoring")
    record_decision(purchase.chair, decision=Decision(award=None))
    for page in (before, chair.open("monitoring")):
        assert (page.status, page.tree.xpath("//a[.='Monitoring']")) == (403, [])
    assert open_alerts(purchase.chair) == []
