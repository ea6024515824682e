import pytest

from apps.evaluations.models import Run, Upload
from apps.files.models import Attachment
from evidencepack.core.fit import Fit
from tests.apps.clients import Browser, nothing_stored, stored_files, uploaded
from tests.support.procurements import WORKLOAD, Purchase, answer_rows, item_rows, json_lines_file

pytestmark = pytest.mark.django_db

AWKWARD = "</textarea> \"Kept\" & <b>'as typed'</b>"


def refused(form, typed):
    """The summary of a form that came back with all that was typed, having stored none of it."""
    with nothing_stored():
        page = form.submit(typed)
    assert page.status == 400
    assert {name: page.values.get(name) for name in typed} == typed
    assert all(page.tree.xpath(f"//*[@id='field-{name}']") for name in page.errors)
    return page.errors


def test_the_workload_form_names_each_wrong_field():
    typed = {f"workload.{name}": AWKWARD for name in WORKLOAD} | {"workload.error_cost": "x" * 5_001}
    assert refused(Browser(Purchase().chair).open("workload"), typed | {"workload.population": " "}) == {
        "workload.error_cost": "What does an error cost? Use 5,000 characters or fewer.",
        "workload.population": "Population representativeness: This needs an answer.",
    }


def test_an_amendment_without_a_reason_keeps_the_new_wording():
    form = Browser(Purchase("opened").chair).open("workload")
    assert list(refused(form, {"workload.difficulty": AWKWARD})) == ["reason"]


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"email": "nobody", "role": "vendor", "vendor": AWKWARD}, "email"),
        ({"email": "new@example.org", "role": "vendor"}, "vendor"),
        ({"email": "new@example.org", "vendor": AWKWARD}, "role"),
    ],
)
def test_the_invitation_form_names_the_wrong_field(typed, field):
    assert list(refused(Browser(Purchase().chair).open("invite"), typed)) == [field]


def test_a_candidates_name_that_is_taken_is_named():
    form = Browser(Purchase("submitted").harbor).open("add_candidate")
    assert "already have" in refused(form, {"name": "harbor 70b", "model": AWKWARD, "surroundings": AWKWARD})["name"]


@pytest.mark.parametrize("value", ["ninety", "92,4", "924", "nan", "1e999"])
def test_a_claims_wrong_value_is_named(value):
    purchase = Purchase("submitted")
    vendor = Browser(purchase.harbor)
    vendor.press("start_claim", purchase.harbor_70b.id)
    form = vendor.open("claim_part", purchase.harbor.claim_drafts.get().id, "metric")
    typed = {"name": "Accuracy", "scoring_rule": AWKWARD, "scale": "percent", "direction": "higher", "value": value}
    assert list(refused(form, typed)) == ["value"]


def test_a_ratings_missing_reason_is_named_with_its_axis():
    purchase = Purchase("closed")
    form = Browser(purchase.member).open("rate", purchase.benchmarks[0].id)
    typed = {f"{axis}.level": "partial" for axis in Fit.model_fields}
    typed |= {f"{axis}.reason": AWKWARD for axis in Fit.model_fields if axis != "difficulty"}
    assert refused(form, typed) == {"difficulty.reason": "Difficulty distribution, reason: This needs an answer."}


def test_conditions_too_long_for_the_verdict_keep_the_choice_of_winner():
    purchase = Purchase("reasoned")
    typed = {"award": str(purchase.harbor_70b.id), "conditions": "x" * 1_001}
    assert list(refused(Browser(purchase.chair).open("decide"), typed)) == ["conditions"]


@pytest.mark.parametrize("content", [None, b"", b"%PDF-1.7\n" + bytes(range(256)) * 9], ids=["none", "empty", "PDF"])
def test_a_file_that_is_no_table_is_not_kept(content):
    form = Browser(Purchase().chair).open("upload_test_set")
    with nothing_stored():
        page = form.submit({} if content is None else {"file": uploaded(Attachment("items.csv", content))})
    assert page.status == 400
    assert len(page.errors) == 1


def test_a_bad_row_is_named_in_the_preview_and_cannot_be_stored():
    purchase, rows = Purchase(), item_rows(6)
    form = Browser(purchase.chair).open("upload_test_set")
    preview = form.submit({"file": uploaded(json_lines_file("items.jsonl", [*rows, rows[0]]))})
    assert "line 7" in preview.text.lower()
    with nothing_stored():
        assert preview.submit({"scoring.scorer": "number"}).status == 400


def test_a_wrong_detail_does_not_lose_the_uploaded_file(django_capture_on_commit_callbacks):
    purchase = Purchase("rated")
    form, files = Browser(purchase.chair).open("upload_answers", purchase.harbor_70b.id), stored_files()
    preview = form.submit({"file": uploaded(json_lines_file("answers.jsonl", answer_rows(87)))})
    typed = {"provenance.produced_by": AWKWARD, "provenance.system": "harbor-70b-2"}
    assert list(refused(preview, typed)) == ["provenance.witnessed"]

    with django_capture_on_commit_callbacks(execute=True):
        preview.submit(typed | {"provenance.witnessed": "false"})

    run = Run.objects.get()
    assert (run.answers.count(), run.provenance.witnessed) == (100, False)
    assert not Upload.objects.exists()
    assert len(stored_files() - files) == 1
