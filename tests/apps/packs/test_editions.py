"""One tender with marker text in everything that is secret, issued once in all its editions."""

import io
import json
import re
import subprocess

import pytest
from django.db import transaction
from PIL import Image
from pypdf import PdfReader

from apps.accounts.models import User
from apps.evaluations.documents import Tagging
from apps.evaluations.tags import tag_answer
from apps.files.models import Attachment
from apps.fit.responses import agree_response, rate_response, responses
from apps.jobs.tasks import run_waiting_jobs
from apps.packs.approvals import approve
from apps.packs.assembly import assemble_pack
from apps.packs.documents import PassageEdit
from apps.packs.keys import signing_keys
from apps.packs.queries import correction_open, debrief_ready, editions
from apps.packs.writing import write_passage
from apps.procurements.queries import audit_trail
from evidencepack.core.digests import file_digest
from evidencepack.core.documents import parse
from evidencepack.core.offers import Offer, ResponseRating
from evidencepack.core.pack.document import Pack
from evidencepack.core.pack.public import public_edition
from evidencepack.core.placement import Section
from evidencepack.core.signing.verify import verify_pack
from tests.apps import plans
from tests.apps.clients import ApiClient, Browser, accepted, errors, nothing_stored, uploaded
from tests.support.conformance import breaches_of_standards
from tests.support.environment import program
from tests.support.procurements import Purchase, answer_rows, item_rows

pytestmark = pytest.mark.django_db

QUESTION, ANSWER = "MARKQUESTION: what is 99 plus 1?", "MARKANSWER cannot be known from this"
REASONS = (
    f"It did best on our own questions. Okafor asked “{QUESTION}” and was told {ANSWER}.\n\n"
    "Harbor 70B is a fifth cheaper at EUR 43,217. It needs only 37 GB. We trust the result."
)
HARBORS_OFFER = {
    "prices": plans.yearly(43_217),
    "facts": {"memory": 37, "data_location": "MARKPLACE"},
    "responses": {"Support": "MARKRESPONSE within the hour."},
    "confidential": ["prices", "facts", "responses", "system"],
    "confidential_because": "A trade secret",
}
NORTHLIGHTS_OFFER = {"prices": plans.yearly(61_553), "facts": {"memory": 41}, "responses": {"Support": "By post."}}
# 76.783 points for price, which add 23.035 to a total of 81.902.
CONFIDENTIAL = [
    "43,217",
    "43217",
    "76.78",
    "76.8",
    "23.03",
    "81.9",
    "37 GB",
    "MARKPLACE",
    "MARKRESPONSE",
    "harbor-70b-2",
]
PRIVATE = ["MARKQUESTION", "MARKANSWER", "MARKNOTE", "Okafor", "Adaeze", "The member", "The auditor", "example.org"]


def image(kind, size=(300, 100)):
    content = io.BytesIO()
    Image.new("RGB", size, "teal").save(content, kind)
    return Attachment(f"logo.{kind.lower()}", content.getvalue() + b"MARKTRAILER")


def marked_tender():
    tender = Purchase("planned")
    User.objects.filter(id=tender.chair.user_id).update(name="Adaeze Okafor")
    tender.chair.user.refresh_from_db()
    criteria = [plans.QUALITY, plans.PRICE, plans.SUPPORT]
    tender.save_plan(
        gates=[plans.FITS], criteria=criteria, volume=plans.VOLUME, process={"reveals_winners_points": True}
    )
    tender.upload_test_set([*item_rows()[:99], {"id": "q99", "input": QUESTION, "target": "100", "topic": "large"}])
    tender.advance_to("submitted")
    accepted(ApiClient(tender.harbor).put(f"candidates/{tender.harbor_70b.id}/offer/", HARBORS_OFFER))
    accepted(ApiClient(tender.northlight).put(f"candidates/{tender.northlight_3.id}/offer/", NORTHLIGHTS_OFFER))
    tender.advance_to("rated")
    for place, reason in enumerate(["Slower than what harbor offers.", "MARKRESPONSE is quick."]):
        for rate, rater in (
            (rate_response, tender.chair),
            (rate_response, tender.member),
            (agree_response, tender.chair),
        ):
            rate(rater, responses(rater)[place], rating=ResponseRating(level="good", reason=reason))
    tender.upload_answers(tender.northlight_3, answer_rows(70))
    tender.upload_answers(tender.harbor_70b, [*answer_rows(87)[:99], {"id": "q99", "output": ANSWER}])
    run_waiting_jobs()
    tag = {"kind": "wrong_fact", "severity": "minor", "note": "MARKNOTE", "is_pinned": True}
    tag_answer(tender.chair, tagging=parse(Tagging, {"candidate": tender.harbor_70b.id, "item": "q99", "tag": tag}))
    write_passage(tender.chair, Section.VERDICT, edit=PassageEdit(text=REASONS))
    tender._decided()
    return tender


@pytest.fixture(scope="module")
def tender(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        tender = marked_tender()
        Browser(tender.chair).open("issue").save({"paper": "letter", "file": uploaded(image("JPEG"))})
        run_waiting_jobs()
        tender.files = {str(each.vendor or each.edition): each.file.read().content for each in editions(tender.chair)}
        assert list(tender.files) == ["audit", "public", "Northlight", "Harbor"]
        yield tender
        transaction.set_rollback(True)


def text_of(pdf):
    printed = subprocess.run([program("pdftotext"), "-raw", "-", "-"], input=pdf, capture_output=True, check=True)
    return " ".join(printed.stdout.decode().split())


def data_of(pdf):
    return json.loads(PdfReader(io.BytesIO(pdf)).attachments["pack.json"][0])


def everything_in(pdf):
    """Its text, attachments, metadata, bookmarks and descriptions of charts."""
    reader = PdfReader(io.BytesIO(pdf))
    objects = [reader.get_object(number) for number in reader.xref_objStm]
    keys = ("/Alt", "/Title", "/Contents", "/Desc")
    labels = [each[key] for each in objects if isinstance(each, dict) for key in keys if isinstance(each.get(key), str)]
    attached = [content.decode(errors="replace") for (content,) in reader.attachments.values()]
    metadata = [str(reader.metadata), reader.xmp_metadata.stream.get_data().decode()]
    return " ".join([text_of(pdf), *attached, *labels, *metadata])


def found_in(pdf, markers):
    content = everything_in(pdf)
    return [each for each in markers if re.search(rf"(?<![\w.]){re.escape(each)}", content)]


def downloads(tender):
    return [(each.who, each.summary) for each in audit_trail(tender.chair) if each.action == "pack.downloaded"]


def test_the_public_edition_holds_nothing_private_or_confidential_that_the_audit_edition_does(tender):
    markers = [*CONFIDENTIAL, *PRIVATE]
    assert set(markers) - set(found_in(tender.files["audit"], markers)) <= {"23.03", "example.org"}
    assert found_in(tender.files["public"], markers) == []
    assert list(PdfReader(io.BytesIO(tender.files["public"])).attachments) == ["pack.json"]


def test_the_public_edition_shows_each_omission_and_keeps_the_rest(tender):
    text = text_of(tender.files["public"])
    for words in (
        "The award goes to Harbor 70B.",
        "Decided by [name withheld]",
        "It did best on our own questions.",
        "[text withheld] [text withheld] We trust the result.",
        "Withheld. 1 example of answers",
        "Withheld. The price of Harbor 70B",
        "The reason given: “A trade secret”",
        "EUR 61,553 a year",
        "41 GB",
    ):
        assert words in text
    assert Pack.model_validate(data_of(tender.files["public"])).edition == "public"


def test_the_public_edition_is_the_same_at_another_confidential_price(monkeypatch):
    """So no figure in it, whatever its name, follows from the price."""

    def public_analysis(price):
        monkeypatch.setitem(HARBORS_OFFER, "prices", plans.yearly(price))
        other = marked_tender()
        offers = {str(other.harbor_70b.id): parse(Offer, HARBORS_OFFER)}
        public = public_edition(assemble_pack(other.chair), audit_fingerprint="", offers=offers, people=[], secrets=[])
        text = json.dumps(public.local.analysis.as_json(), sort_keys=True)
        return json.loads(text.replace(str(other.harbor_70b.id), "H").replace(str(other.northlight_3.id), "N"))

    assert public_analysis(21_000) == public_analysis(50_000)


def test_a_debrief_gives_a_vendors_own_result_and_of_rivals_only_the_winners_points(tender):
    pdf = tender.files["Northlight"]
    text = text_of(pdf)
    for words in (
        "The award goes to another candidate.",
        "was right on 70 of 100 items",
        "The offer declares 41 GB, and the most allowed is 48 GB.",
        "EUR 61,553 a year",
        "The reason is withheld, because it speaks of another candidate.",
        "Your claim on Illuminate",
        "Quality 87.0",
    ):
        assert words in text
    assert "harbor" not in everything_in(pdf).lower()
    assert found_in(pdf, [*PRIVATE, "88.7", *CONFIDENTIAL]) == []


def test_the_winners_debrief_holds_nothing_of_the_loser(tender):
    pdf = tender.files["Harbor"]
    assert "The award goes to Harbor 70B." in text_of(pdf)
    assert found_in(pdf, [*PRIVATE, "Northlight", "nl-3-0412", "61,553", "61553", "92.4", "By post"]) == []


def test_every_edition_is_signed_on_letter_with_the_logo_and_names_the_audit_edition(tender):
    fingerprint = file_digest(tender.files["audit"])
    for name, pdf in tender.files.items():
        supported = True if name == "audit" else None
        checks = verify_pack(pdf, signing_keys().trust_pem).checks
        assert [check.ok for check in checks] == [True, True, supported, supported]
        cover = PdfReader(io.BytesIO(pdf)).pages[0]
        assert (cover.mediabox.width, cover.mediabox.height) == (612, 792)
        assert [each.image.size for each in cover.images] == [(300, 100)]
        assert b"MARKTRAILER" not in pdf
        if name != "audit":
            assert fingerprint in text_of(pdf)
            assert data_of(pdf)["audit_fingerprint"] == fingerprint


def test_every_edition_is_archival_and_accessible(tender, tmp_path):
    for name, pdf in tender.files.items():
        (tmp_path / f"{name}.pdf").write_bytes(pdf)
    assert breaches_of_standards(list(tmp_path.iterdir())) == ""


def test_a_vendor_downloads_its_own_debrief_alone_and_each_download_is_recorded(tender):
    api, pages, own = ApiClient(tender.northlight), Browser(tender.northlight), tender.files["Northlight"]
    assert (debrief_ready(tender.northlight), debrief_ready(tender.chair)) == (True, False)
    (listed,) = accepted(api.get("pack/editions/"))
    assert "Download the debrief" in pages.open("debrief").text
    assert api.get("debrief/").getvalue() == pages.fetch("edition", listed["id"]).getvalue() == own
    for other in editions(tender.chair).exclude(id=listed["id"]):
        assert api.get(f"pack/editions/{other.id}/").status_code == pages.fetch("edition", other.id).status_code == 404
    assert api.get("pack/pdf/").status_code == pages.fetch("pack_pdf").status_code == 403
    assert ApiClient(tender.auditor).get("pack/pdf/").getvalue() == tender.files["audit"]
    assert downloads(tender) == [
        *[("Northlight's bid manager", "downloaded the debrief for Northlight of pack 1")] * 2,
        ("The auditor", "downloaded the audit edition of pack 1"),
    ]


def test_a_correction_supersedes_the_pack_and_shows_what_changed(tender):
    chair, words = ApiClient(tender.chair), {"text": "It was right most often."}
    assert chair.put("passages/verdict/", words).status_code == 403
    assert ApiClient(tender.member).post("pack/correction/", {"reason": "A slip."}).status_code == 403
    assert "reason" in errors(chair.post("pack/correction/", {"reason": "It scored 92.4% on Illuminate."}))
    Browser(tender.chair).open("correct_pack").save({"reason": "The reasons quoted a test item."})
    assert correction_open(tender.chair)
    accepted(chair.put("passages/verdict/", words))
    approve(tender.member)
    assert chair.post("pack/issue/").status_code == 202
    assert not correction_open(tender.chair)
    assert chair.get("pack/pdf/").getvalue() == tender.files["audit"]
    run_waiting_jobs()

    listed = accepted(chair.get("pack/editions/"))
    assert [(each["pack"], each["is_superseded"]) for each in listed] == [(2, False)] * 4 + [(1, True)] * 4
    new, public, old = (chair.get(f"pack/editions/{listed[place]['id']}/").getvalue() for place in (0, 1, 4))
    assert old == tender.files["audit"]
    changes = text_of(new).rpartition("What changed since pack 1")[2]
    for expected in ("The reasons quoted a test item.", file_digest(old), "We trust the result.", words["text"]):
        assert expected in changes
    assert found_in(public, [*CONFIDENTIAL, *PRIVATE]) == []
    assert Browser(tender.auditor).open("issued").text.count("1, superseded") == 4
    assert chair.put("passages/verdict/", {"text": "Other words."}).status_code == 403


def test_a_bad_logo_is_refused_and_nothing_is_issued():
    chair = ApiClient(Purchase("decided").chair)
    for logo, cause in (
        (image("GIF"), "not a whole PNG or JPEG"),
        (Attachment("cut.png", image("PNG").content[:80]), "not a whole PNG or JPEG"),
        (image("PNG", (6000, 5000)), "more than 25 million pixels"),
        (Attachment("big.png", bytes(5_000_001)), "limit of 5 MB"),
    ):
        with nothing_stored():
            assert cause in errors(chair.post("pack/issue/", {}, file=logo))["file"]


def test_a_confidential_mark_needs_its_reason_in_the_form():
    purchase = Purchase("submitted")
    vendor, candidate = Browser(purchase.harbor), purchase.harbor_70b.id
    marks = {"confidential": ["system", "prices"]}
    assert list(vendor.open("offer", candidate).submit(marks).errors) == ["confidential_because"]
    vendor.open("offer", candidate).save(marks | {"confidential_because": "A trade secret"})
    assert purchase.harbor_70b.offers.get().offer.confidential == ["prices", "system"]


def test_a_draft_is_watermarked_unsigned_and_shows_only_what_its_reader_may_see():
    purchase = Purchase("closed")
    member = Browser(purchase.member)
    assert member.fetch("draft_pdf").status_code == Browser(purchase.harbor).press("draft").status == 403
    member.press("draft")
    run_waiting_jobs()
    assert "Download the draft" in member.open("draft").text
    pdf = member.fetch("draft_pdf").getvalue()
    assert "Draft, not signed" in text_of(pdf)
    assert "92.4" not in everything_in(pdf)
    assert "has no signature" in verify_pack(pdf, None).checks[0].detail
    assert ApiClient(purchase.chair).get("pack/draft/pdf/").status_code == 403
