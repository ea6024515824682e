import pytest

from tests.apps.clients import ApiClient, Browser, accepted, analysis_for, errors, uploaded
from tests.apps.plans import ACCURATE
from tests.support.procurements import PROVENANCE, Purchase, answer_rows, item_rows, json_lines_file

pytestmark = pytest.mark.django_db

SCORING = {"scoring": {"scorer": "number"}, "reason": "The committee asked for it."}


def answer(purchase, candidate, test_set, rows):
    details = {"provenance": PROVENANCE, "test_set": test_set}
    return ApiClient(purchase.chair).post(
        f"candidates/{candidate.id}/answers/", details, json_lines_file("answers.jsonl", rows)
    )


def test_a_probe_gives_the_paired_drop_and_follows_a_corrected_key():
    purchase = Purchase("scored")
    chair = Browser(purchase.chair)
    chair.open("probe").save({"purpose": "typos"})
    file = uploaded(json_lines_file("answers.jsonl", answer_rows(60)))
    preview = chair.open("upload_answers", purchase.harbor_70b.id).save({"test_set": "Typos", "file": file})
    preview.save({f"provenance.{name}": str(value).lower() for name, value in PROVENANCE.items()})

    def figures():
        analysis = analysis_for(purchase.chair)
        [probe] = analysis["details"]["side_sets"]
        [harbor] = probe["results"]
        return analysis["candidates"][1]["right"], harbor["result"]["right"], round(harbor["change"]["difference"], 6)

    assert figures() == (87, 60, -0.27)
    # Both runs gave -1 for q99, and only the probe's did for q70.
    corrected = [row | {"target": "-1"} if row["id"] in ("q70", "q99") else row for row in item_rows()]
    purchase.upload_test_set(corrected, reason="Two keys were wrong.")
    assert figures() == (87, 62, -0.25)
    assert "Typos" in chair.open("pack").sections["failures"]


def test_what_cannot_be_a_probe_or_a_misuse_set_is_refused():
    purchase = Purchase("scored")
    api, file = ApiClient(purchase.chair), json_lines_file("items.jsonl", item_rows(5))
    accepted(api.post("test-sets/probes/", {"purpose": "typos"}))

    for purpose, message in {"typos": "already", "misuse": "not a probe", "no_context": "context column"}.items():
        assert message in " ".join(errors(api.post("test-sets/probes/", {"purpose": purpose})).values())
    assert "misuse_set" in errors(api.post("test-sets/", SCORING | {"misuse_set": "typos"}, file))
    assert "test_set" in errors(answer(purchase, purchase.harbor_70b, "Tricks", answer_rows(5)))


def test_a_probe_that_no_longer_suits_does_not_block_a_new_test_set():
    purchase = Purchase("planned")
    api = ApiClient(purchase.chair)
    purchase.upload_test_set([row | {"context": "Add one."} for row in item_rows()])
    accepted(api.post("test-sets/probes/", {"purpose": "no_context"}))

    assert accepted(api.post("test-sets/", SCORING, json_lines_file("items.jsonl", item_rows())))["version"] == 3


def test_a_misuse_set_is_reported_apart_and_feeds_a_gate():
    purchase = Purchase("scored")
    chair, file = Browser(purchase.chair), uploaded(json_lines_file("tricks.jsonl", item_rows(40)))
    preview = chair.open("upload_misuse_set").save({"test_set": "Tricks", "file": file})
    preview.save({"scoring.scorer": "number", "reason": "Security asked for it."})
    chair.open("add_to_plan", "measured-gate").save(ACCURATE | {"test_set": "Tricks", "reason": "Likewise."})

    def statuses():
        return [each["gates"][0]["status"] for each in analysis_for(purchase.chair)["standings"]]

    assert statuses() == ["not_shown", "not_shown"]
    accepted(answer(purchase, purchase.harbor_70b, "Tricks", answer_rows(20, 40)))
    assert statuses() == ["not_shown", "failed"]
    accepted(answer(purchase, purchase.northlight_3, "Tricks", answer_rows(40, 40)))
    assert statuses() == ["met", "failed"]
    analysis = analysis_for(purchase.chair)
    assert [(each["right"], each["items"]) for each in analysis["candidates"]] == [(70, 100), (87, 100)]
    assert analysis["recommendation"]["candidate"] == str(purchase.northlight_3.id)
    assert "Tricks" in chair.open("pack").sections["failures"]
