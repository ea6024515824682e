"""From a vendor's own result files to claims."""

import hashlib
import io
import zipfile

import pytest

from apps.files.models import Attachment
from tests.apps.clients import ApiClient, Browser, accepted, errors, nothing_stored, uploaded
from tests.support.claim_documents import claim_data
from tests.support.procurements import Purchase
from tests.support.result_files import encoded, inspect_log, lm_eval_log, zipped

pytestmark = pytest.mark.django_db

SHEET = Attachment(
    "results.csv",
    b"Model,Benchmark,Metric,Value,Hardware\n"
    b"harbor-70b-2,Lantern,Accuracy,0.9,One GPU\n"
    b"harbor-70b-2,Beacon,Accuracy,0.8,\n"
    b"harbor-8b-2,Candle,Accuracy,0.7,\n",
)
SHARED = claim_data({"metric.scale": "fraction", "metric.value": 0.1})


@pytest.fixture
def purchase():
    return Purchase("submitted")


def start(purchase, file=SHEET):
    return accepted(ApiClient(purchase.harbor).post(f"candidates/{purchase.harbor_70b.id}/imports/", {}, file))


def submit(purchase, started, results, shared=SHARED):
    return ApiClient(purchase.harbor).post(f"imports/{started['id']}/claims/", {"results": results, "shared": shared})


def test_shared_answers_fill_gaps_and_never_replace_what_the_file_states(purchase):
    started = start(purchase)
    claims = accepted(submit(purchase, started, {0: {}, 1: {}, 2: {"conditions": {"hardware": "A laptop"}}}))

    found = [each["claim"] for each in claims]
    assert [(c["tested"]["benchmark"], c["metric"]["value"], c["conditions"]["hardware"]["text"]) for c in found] == [
        ("Lantern", 0.9, "One GPU"),
        ("Beacon", 0.8, "8 GPUs"),
        ("Candle", 0.7, "A laptop"),
    ]
    assert [each["changed_from"] for each in claims] == [None] * 3
    assert ["harbor-8b-2" in " ".join(each["warnings"]) for each in claims] == [False, False, True]
    assert submit(purchase, started, {0: {}}).status_code == 404


def test_the_pages_ask_for_shared_gaps_once_and_for_an_unclear_scale(purchase):
    picking = Browser(purchase.harbor).open("import_results", purchase.harbor_70b.id).save({"file": uploaded(SHEET)})
    assert "at least one" in " ".join(picking.submit().errors.values())
    gaps = picking.save({"result": ["0", "1"]})
    assert "shared.metric.scale" not in gaps.values

    statements = ["conditions." + name for name in SHARED["conditions"]] + ["relevance.statement"]
    typed = {
        **{f"shared.{name}.status": "not_disclosed" for name in statements},
        **{f"result_{place}.tested.version.status": "not_disclosed" for place in (0, 1)},
        **{f"result_{place}.tested.task": "Question answering" for place in (0, 1)},
        "shared.metric.scoring_rule": "One point for each exact answer.",
        "shared.metric.direction": "higher",
        "result_1.metric.value": "0.85",
    }
    assert list(gaps.submit(typed).errors) == ["shared.metric.scale"]
    receipt = gaps.save(typed | {"shared.metric.scale": "fraction"}).save()

    assert hashlib.sha256(SHEET.content).hexdigest() in receipt.text
    lantern, beacon = accepted(ApiClient(purchase.harbor).get("claims/"))[1:]
    assert ("Hardware" in lantern["undisclosed"], "Hardware" in beacon["undisclosed"]) == (False, True)
    assert (lantern["changed_from"], beacon["changed_from"]) == (None, 0.8)


def test_a_changed_value_stays_marked_after_a_correction_and_the_original_is_kept(purchase):
    api = ApiClient(purchase.harbor)
    changed, faithful = accepted(submit(purchase, start(purchase), {0: {"metric": {"value": 0.95}}, 2: {}}))

    def correct(earlier, value):
        body = earlier["claim"] | {"metric": earlier["claim"]["metric"] | {"value": value}}
        return accepted(api.post(f"claims/{earlier['id']}/corrections/", body))

    assert (changed["changed_from"], correct(changed, 0.9)["changed_from"]) == (0.9, None)
    raised = correct(faithful, 0.75)
    assert (raised["changed_from"], raised["warnings"]) == (0.7, faithful["warnings"])
    auditor = purchase.advance_to("closed").auditor
    assert ApiClient(auditor).get(f"claims/{raised['id']}/source/").getvalue() == SHEET.content
    assert "its file gives 0.7." in Browser(auditor).open("pack").sections["corroboration"]
    printed = accepted(ApiClient(auditor).get("pack/"))["corroboration"]["claims"]
    digests = {each["source_digest"] for each in printed if each["source_file"] == SHEET.name}
    assert digests == {hashlib.sha256(SHEET.content).hexdigest()}


@pytest.mark.parametrize(
    ("results", "field"),
    [
        ({0: {}, 1: {"metric": {"value": 80}}}, "results.1.metric.value"),
        ({0: {}, 3: {}}, "results"),
        ({}, "results"),
    ],
)
def test_one_faulty_choice_submits_nothing(purchase, results, field):
    started, api = start(purchase), ApiClient(purchase.harbor)

    with nothing_stored():
        refusal = api.post(f"imports/{started['id']}/claims/", {"results": results, "shared": SHARED})
    assert list(errors(refusal)) == [field]


def test_a_claim_that_was_already_submitted_undoes_the_rest_and_is_named(purchase):
    accepted(submit(purchase, start(purchase), {1: {}}))
    started, api = start(purchase), ApiClient(purchase.harbor)

    with nothing_stored():
        refusal = api.post(f"imports/{started['id']}/claims/", {"results": {0: {}, 1: {}}, "shared": SHARED})
    assert errors(refusal)["results.1"].startswith("Beacon: This claim has already been submitted")
    assert len(accepted(submit(purchase, started, {0: {}}))) == 1


def test_several_files_are_read_together_and_kept_as_they_came(purchase):
    files = {
        SHEET.name: SHEET.content,
        "harness.json": encoded(lm_eval_log()),
        "logs.zip": zipped({"inspect.json": inspect_log()}),
    }
    form = Browser(purchase.harbor).open("import_results", purchase.harbor_70b.id)
    assert "same name" in form.submit({"file": [uploaded(SHEET), uploaded(SHEET)]}).errors["file"]
    picking = form.save({"file": [uploaded(Attachment(*file)) for file in files.items()]})
    assert "holds 5 results" in picking.text

    [claim] = accepted(submit(purchase, {"id": picking.address.split("/")[-3]}, {0: {}}))
    kept = zipfile.ZipFile(io.BytesIO(ApiClient(purchase.harbor).get(f"claims/{claim['id']}/source/").getvalue()))
    assert {name: kept.read(name) for name in kept.namelist()} == files


def test_a_file_without_results_is_refused_and_the_earlier_import_stays(purchase):
    started, api = start(purchase), ApiClient(purchase.harbor)

    with nothing_stored():
        assert errors(api.post(f"candidates/{purchase.harbor_70b.id}/imports/", {}, Attachment("a.json", b'{"a": 1}')))
    accepted(submit(purchase, started, {0: {}}))
