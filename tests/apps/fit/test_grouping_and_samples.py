"""The chair merges and splits benchmarks, and adds samples of their items for the raters."""

import pytest

from apps.claims.actions import submit_claim
from apps.files.models import Attachment
from tests.apps.clients import ApiClient, Browser, accepted, errors, nothing_stored, uploaded
from tests.support.claim_documents import claim, fit
from tests.support.procurements import Purchase, item_rows, json_lines_file

pytestmark = pytest.mark.django_db


def cited_differently(changes):
    purchase = Purchase("submitted")
    changed = claim({"metric.value": 88.7} | changes)
    submit_claim(purchase.harbor, purchase.harbor_70b, claim=changed, corrects=purchase.harbor_claim)
    return purchase.advance_to("closed")


def listed(api):
    return [each["id"] for each in accepted(api.get("benchmarks/"))]


def settle(api, benchmark, *levels):
    for step in ("rating", "agreed"):
        accepted(api.post(f"benchmarks/{benchmark}/{step}/", fit(*levels).as_json()))


def weights(api):
    """Each claim's fit weight, by its value, and the number of like-for-like tables."""
    found = accepted(api.get("pack/"))["corroboration"]
    by_value = {each["claim"]["metric"]["value"]: each["strength"]["fit_weight"] for each in found["claims"]}
    return by_value, len(found["comparisons"])


def test_merged_spellings_share_one_fit_and_one_table():
    purchase = cited_differently({"tested.benchmark": "Lumen-QA"})
    api = ApiClient(purchase.chair)
    kept, other = listed(api)
    assert "into" in errors(api.post(f"benchmarks/{other}/merge/", {"into": other, "reason": "The same."}))
    Browser(purchase.chair).open("merge", other).save({"into": kept, "reason": "It was renamed."})

    assert listed(api) == [kept]
    settle(api, kept, "partial")
    assert weights(api) == ({92.4: 0.9, 88.7: 0.9}, 1)
    assert "It was renamed." in Browser(purchase.auditor).open("pack").sections["process"]


def test_split_namesakes_are_rated_apart_and_not_compared():
    purchase = cited_differently({"metric.scoring_rule": "Points for style, from a model judge."})
    api = ApiClient(purchase.chair)
    [first] = listed(api)
    accepted(api.post(f"benchmarks/{first}/rating/", fit().as_json()))
    assert "description" in errors(api.post(f"benchmarks/{first}/split/", {"description": 2, "reason": "Another."}))
    Browser(purchase.chair).open("split", first).save({"description": 1, "reason": "Style is another task."})

    [second] = set(listed(api)) - {first}
    assert "description" in errors(api.post(f"benchmarks/{first}/split/", {"description": 0, "reason": "Again."}))
    assert api.get("claims/").status_code == 403
    accepted(api.post(f"benchmarks/{first}/agreed/", fit().as_json()))
    settle(api, second, "mismatch")
    assert weights(api) == ({92.4: 1, 88.7: 0.8}, 0)


def test_once_a_fit_is_agreed_no_claim_moves_to_it_or_from_it():
    api = ApiClient(cited_differently({"tested.benchmark": "Lumen-QA"}).chair)
    agreed, other = listed(api)
    settle(api, agreed)

    with nothing_stored():
        for path, body in [
            (f"{agreed}/merge/", {"into": other}),
            (f"{other}/merge/", {"into": agreed}),
            (f"{agreed}/split/", {"description": 0}),
        ]:
            assert "has been agreed" in errors(api.post(f"benchmarks/{path}", body | {"reason": "Alike."}), 403)[""]


def test_raters_see_how_the_latest_sample_compares_with_the_test_set():
    purchase = Purchase("closed")
    clause = "Which clause lets the tenant end the lease early when the roof has leaked for a whole winter?"
    purchase.upload_test_set([*item_rows(), {"id": "lease", "input": clause, "target": "9"}], reason="One more.")
    chair, member = ApiClient(purchase.chair), ApiClient(purchase.member)
    [benchmark] = listed(chair)
    path = f"benchmarks/{benchmark}/sample/"
    assert member.get(path).status_code == 404
    with nothing_stored():
        assert errors(chair.post(path, {}, Attachment("sample.png", b"\x89PNG\r\n\x1a\n\0\0")))

    unlike = [{"question": "Name the longest river in Peru.", "answer": "Ucayali"}]
    assert accepted(chair.post(path, {}, json_lines_file("sample.jsonl", unlike)))["near_duplicate_ids"] == []
    sample = json_lines_file("sample.jsonl", [*unlike, {"question": clause.upper(), "answer": "9"}])
    Browser(purchase.chair).open("add_sample", benchmark).save({"file": uploaded(sample)})

    found = accepted(member.get(path))
    assert (found["benchmark"]["items"], found["held_out"]["items"], found["near_duplicate_ids"]) == (2, 101, ["lease"])
    form = Browser(purchase.member).open("rate", benchmark)
    assert "1 of 101 held-out items nearly duplicates" in form.text
    assert [name for name in form.values if name.endswith(".level")] == []
