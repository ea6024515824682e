from apps.packs.corrections import open_correction
from apps.packs.documents import CorrectionReason, PassageEdit
from apps.packs.permissions import why_not_issue
from apps.packs.writing import write_passage
from evidencepack.core.placement import Section
from tests.apps.clients import ApiClient, Browser
from tests.support.procurements import Purchase


def test_during_a_correction_members_read_and_approve_the_new_text(db):
    purchase = Purchase("issued")
    assert "The issued pack" in Browser(purchase.member).open("pack").text
    open_correction(purchase.chair, why=CorrectionReason(reason="A word was missing."))
    write_passage(purchase.chair, Section.VERDICT, edit=PassageEdit(text="It did clearly best on our own questions."))

    page, api = Browser(purchase.member).open("pack"), ApiClient(purchase.member)
    assert "The draft pack" in page.text
    assert "did clearly best" in page.sections["verdict"]
    assert "Not heard from: The member" in why_not_issue(purchase.chair)
    read = api.get("pack/").json()["process"]["substance_fingerprint"]
    assert api.post("approval/", {"stance": "approve", "fingerprint": read}).status_code == 204
    assert why_not_issue(purchase.chair) is None
