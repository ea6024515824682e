import pytest

from apps.claims.models import ClaimDraft, ClaimRevision
from apps.files.models import Attachment
from tests.apps.clients import ApiClient, Browser, errors, nothing_stored, stored_files, uploaded
from tests.support.claim_documents import HIDDEN, claim, claim_data
from tests.support.procurements import Purchase

pytestmark = pytest.mark.django_db

ANOTHER = {"tested.benchmark": "Lantern", "metric.value": 61.5}


@pytest.fixture
def purchase():
    return Purchase("submitted")


def correct(purchase, changes, file=None):
    path = f"claims/{purchase.northlight_claim.id}/corrections/"
    return ApiClient(purchase.northlight).post(path, claim_data(changes), file)


def typed(part):
    """A part of another claim, under the names of the form's fields."""
    statements = ("version", "statement", *claim_data()["conditions"])
    return {f"{name}.text" if name in statements else name: value for name, value in claim_data(ANOTHER)[part].items()}


def filled_draft(purchase):
    page = Browser(purchase.harbor).press("start_claim", purchase.harbor_70b.id)
    for part in ("tested", "conditions", "metric", "relevance"):
        page = page.submit(typed(part))
    return page.submit(typed("origin") | {"file": uploaded(Attachment("log.txt", b"A fictional log"))})


def test_a_correction_is_a_new_revision_and_both_stay(purchase):
    vendor, first = ApiClient(purchase.northlight), str(purchase.northlight_claim.id)
    second = correct(purchase, {"metric.value": 90.1}).json()
    assert (second["revision"], second["corrects"]) == (2, first)
    assert [each["id"] for each in vendor.get("claims/").json()["results"]] == [second["id"]]
    assert vendor.get(f"claims/{first}/").json()["claim"]["metric"]["value"] == 92.4


@pytest.mark.parametrize(("file", "kept"), [(None, b"Illuminate: 92.4"), (Attachment("new.txt", b"90.1"), b"90.1")])
def test_a_correction_keeps_the_source_file_unless_it_brings_one(purchase, file, kept):
    vendor, second = ApiClient(purchase.northlight), correct(purchase, {"metric.value": 90.1}, file).json()
    assert vendor.get(f"claims/{second['id']}/source/").getvalue() == kept
    assert vendor.get(f"claims/{second['corrects']}/source/").getvalue() == b"Illuminate: 92.4"


def test_only_the_latest_revision_can_be_corrected(purchase):
    correct(purchase, {"metric.value": 90.1})
    with nothing_stored():
        refused = correct(purchase, {"metric.value": 89.9}, Attachment("new.txt", b"89.9"))
    assert "already been corrected" in errors(refused)[""]


def test_sending_a_claim_twice_stores_it_once(purchase):
    with nothing_stored():
        again = ApiClient(purchase.northlight).post(f"candidates/{purchase.northlight_3.id}/claims/", claim_data())
    assert "already been submitted" in errors(again)[""]


def test_vendors_who_spell_one_benchmark_differently_share_its_fit(purchase):
    correct(purchase, {"tested.benchmark": "ILLUMINATE", "tested.version": "v2.1", "conditions.hardware": HIDDEN})
    purchase.advance_to("rated")
    assert len(purchase.benchmarks) == 1
    claims = ApiClient(purchase.chair).get("claims/").json()["results"]
    assert [(each["strength"]["fit_weight"], each["undisclosed"]) for each in claims] == [
        (0.9, []),
        (0.9, ["Hardware"]),
    ]


def test_a_benchmark_that_only_a_corrected_revision_cites_is_not_rated(purchase):
    correct(purchase, ANOTHER)
    ApiClient(purchase.harbor).post(f"claims/{purchase.harbor_claim.id}/corrections/", claim_data(ANOTHER))
    assert [each.name for each in purchase.advance_to("closed").benchmarks] == ["Lantern"]


def test_a_draft_is_taken_up_where_it_was_left(purchase):
    Browser(purchase.harbor).press("start_claim", purchase.harbor_70b.id).submit(typed("tested"))
    later, draft = Browser(purchase.harbor), ClaimDraft.objects.get()
    assert later.open("check_claim", draft.id).address.endswith("/conditions/")
    assert later.open("claim_part", draft.id, "tested").values["benchmark"] == "Lantern"


def test_a_draft_becomes_a_claim_only_when_it_is_submitted(purchase, django_capture_on_commit_callbacks):
    files = stored_files()
    check = filled_draft(purchase)
    assert "61.5" in check.text
    assert ClaimRevision.objects.count() == 2

    with django_capture_on_commit_callbacks(execute=True):
        check.submit()

    revision = ClaimRevision.objects.latest("created_at")
    assert (revision.claim, revision.source_file.read().content) == (claim(ANOTHER), b"A fictional log")
    assert not ClaimDraft.objects.exists()
    assert len(stored_files() - files) == 1


def test_a_discarded_draft_leaves_nothing(purchase, django_capture_on_commit_callbacks):
    vendor = Browser(purchase.harbor)
    rows, files = ClaimRevision.objects.count(), stored_files()
    filled_draft(purchase)
    with django_capture_on_commit_callbacks(execute=True):
        vendor.press("discard_claim", ClaimDraft.objects.get().id)
    assert (ClaimDraft.objects.count(), ClaimRevision.objects.count(), stored_files()) == (0, rows, files)


def test_a_draft_cannot_be_submitted_after_submissions_close(purchase):
    check = filled_draft(purchase)
    purchase.advance_to("closed")
    with nothing_stored():
        assert check.submit().status == 403


def test_a_correction_in_the_form_starts_from_the_claim(purchase):
    vendor = Browser(purchase.northlight)
    vendor.press("correct_claim", purchase.northlight_claim.id)
    vendor.open("claim_part", ClaimDraft.objects.get().id, "metric").submit({"value": "90.1"}).submit()
    assert ClaimRevision.objects.get(number=2).claim == claim({"metric.value": 90.1})


def test_pressing_correct_again_returns_to_the_correction_in_progress(purchase):
    vendor = Browser(purchase.northlight)
    vendor.press("correct_claim", purchase.northlight_claim.id)
    vendor.open("claim_part", ClaimDraft.objects.get().id, "metric").submit({"value": "90.1"})
    vendor.press("correct_claim", purchase.northlight_claim.id)
    assert [draft.parts["metric"]["value"] for draft in ClaimDraft.objects.all()] == [90.1]
