import json

import pytest
from django.test import Client

from apps.accounts.permissions import setup_code
from apps.files.models import Attachment
from tests.apps.clients import ApiClient, errors, nothing_stored, uploaded
from tests.support.claim_documents import claim_data, fit
from tests.support.installation import PASSWORD
from tests.support.procurements import PROVENANCE, WORKLOAD, Purchase, answer_rows, item_rows, json_lines_file

pytestmark = pytest.mark.django_db

SCORING = {"scoring": {"scorer": "number"}}
ITEMS = json_lines_file("items.jsonl", item_rows(5))
ANSWERS = json_lines_file("answers.jsonl", answer_rows(5, 5))

ODD_BODIES = {
    "a list": "[1, 2]",
    "null": "null",
    "a string": '"text"',
    "a huge number": "9" * 5_000,
    "NaN": '{"reason": NaN}',
    "broken JSON": '{"reason": "Because',
    "deep nesting": "[" * 100_000 + "]" * 100_000,
    "a NUL byte": '{"reason": "\0"}',
    "a NUL in a name": '{"\\u0000": 1}',
    "half a character in a name": '{"\\ud83d": 1}',
    "bytes that are not text": b"\xff\xfe{",
}
ODD_VALUES = [None, True, -1, 10**400, 1e308, "", "\0", "\ud83d", "x" * 6_000, [], [[None]], {"status": [], "text": {}}]


def calls(purchase):
    """A good request to each operation that reads a body, in an order in which each is allowed."""
    chair = ApiClient(purchase.chair)
    own = chair.post("candidates/", {"name": "Open 8B", "model": "open-8b"}).json()["id"]
    columns, reason = {"columns": {"id": "id"}}, {"reason": "It changed."}
    account = {"name": "Someone", "password": PASSWORD}
    return chair, [
        ("POST", "/api/set-up/", {"code": "wrong", "account": account | {"email": "a@example.org"}}, None),
        ("POST", "/api/acceptances/", {"invitation": "wrong", "account": account}, None),
        ("POST", "/api/procurements/", {"title": "Another", "buyer": "Fictional Buyer"}, None),
        ("POST", "decision/", {"award": "nobody", "conditions": "None."}, None),
        ("POST", "invitations/", {"email": "new@example.org", "role": "member", "vendor": ""}, None),
        ("POST", "candidates/", {"name": "Open 1B", "model": "open-1b", "is_baseline": False}, None),
        ("PUT", "passages/limits/", {"text": "Few sums.", "citations": [], "based_on": None}, None),
        ("POST", f"candidates/{own}/claims/", claim_data({"tested.items": 5, "origin.setups_tried": 1}), None),
        ("POST", f"benchmarks/{purchase.benchmarks[0].id}/agreed/", fit().as_json(), None),
        ("PUT", "plan/", {"workload": WORKLOAD, "prompting": {"template": "{input}", "variants": []}} | reason, None),
        ("POST", "test-sets/preview/", columns, ITEMS),
        ("POST", "test-sets/", {"scoring": {"scorer": "number", "tolerance": 0}} | columns | reason, ITEMS),
        ("POST", "test-sets/export/", {"recipient": "Harbor"}, None),
        ("POST", "answers/preview/", columns, ANSWERS),
        ("POST", f"candidates/{own}/answers/", {"provenance": PROVENANCE} | columns, ANSWERS),
        ("POST", f"runs/{purchase.harbor_run.id}/set-aside/", reason, None),
        ("POST", "cancel/", reason, None),
    ]


def send(client, method, path, text, file):
    if file:
        part = uploaded(Attachment("details.json", text if isinstance(text, bytes) else text.encode()))
        return client.send_parts(path, details=part, file=uploaded(file))
    return client.send_text(method, path, text)


def with_each_field_as(value, body):
    for name, field in body.items():
        yield body | {name: value}
        if isinstance(field, dict):
            yield from (body | {name: changed} for changed in with_each_field_as(value, field))


@pytest.mark.parametrize("text", ODD_BODIES.values(), ids=ODD_BODIES)
def test_an_odd_body_is_refused_by_every_operation(text):
    chair, requests = calls(Purchase("reasoned"))
    with nothing_stored():
        for method, path, _, file in requests:
            refusal = errors(send(chair, method, path, text, file))
            assert all(refusal.values()), path


def test_an_odd_value_in_any_field_is_refused_or_understood_but_never_a_server_error():
    chair, requests = calls(Purchase("reasoned"))
    statuses = {
        send(chair, method, path, json.dumps(changed), file).status_code
        for method, path, body, file in requests
        for value in ODD_VALUES
        for changed in with_each_field_as(value, body)
    }
    assert statuses == {200, 201, 400, 403}


def test_half_a_character_in_a_password_is_refused():
    account = {"email": "a@example.org", "name": "The chair", "password": f"{PASSWORD}\ud83d"}
    body = json.dumps({"code": setup_code(), "account": account})
    with nothing_stored():
        assert "surrogate" in errors(Client().post("/api/set-up/", body, "application/json"))[""]


def test_every_wrong_field_of_a_claim_is_named_at_once_and_its_file_is_not_kept():
    purchase = Purchase("submitted")
    wrong = claim_data({"metric.value": 924, "conditions.hardware": "N/A", "tested.colour": "red"})
    del wrong["relevance"]
    vendor = ApiClient(purchase.harbor)
    with nothing_stored():
        refusal = errors(vendor.post(f"candidates/{purchase.harbor_70b.id}/claims/", wrong, ITEMS))
    assert set(refusal) == {"metric.value", "conditions.hardware", "tested.colour", "relevance"}
    assert refusal["metric.value"] == "924 is not on the scale you chose, which runs from 0 to 100."


@pytest.mark.parametrize(
    ("change", "words"), [({"id": "q0"}, "already used"), ({"input": ""}, "is empty"), ({"id": ""}, "is empty")]
)
def test_a_bad_row_in_a_test_set_is_named(change, words):
    chair, (*rows, last) = ApiClient(Purchase().chair), item_rows(7)
    with nothing_stored():
        (message,) = errors(
            chair.post("test-sets/", SCORING, json_lines_file("a.jsonl", [*rows, last | change]))
        ).values()
    assert "line 7" in message.lower()
    assert words in message


def test_a_key_that_the_scorer_cannot_read_is_named():
    chair, (*rows, last) = ApiClient(Purchase().chair), item_rows(7)
    with nothing_stored():
        refusal = errors(
            chair.post("test-sets/", SCORING, json_lines_file("a.jsonl", [*rows, last | {"target": "?!"}]))
        )
    assert "q6" in "".join(refusal.values())


@pytest.mark.parametrize(
    "change",
    [
        {"id": "q0"},
        {"id": "unknown"},
        {"latency_ms": "quick"},
        {"cost": -1},
        {"input_tokens": 10**30},
        {"repeat": 10**30},
    ],
    ids=str,
)
def test_a_bad_row_of_answers_is_named(change):
    purchase, (*rows, last) = Purchase("rated"), answer_rows(7, 7)
    chair, file = ApiClient(purchase.chair), json_lines_file("a.jsonl", [*rows, last | change])
    with nothing_stored():
        response = chair.post(f"candidates/{purchase.harbor_70b.id}/answers/", {"provenance": PROVENANCE}, file)
    assert "line 7" in "".join(errors(response).values()).lower()


@pytest.mark.parametrize(
    "change", [{"output": "a\0b"}, {"output": "\ud83d"}, {"settings": {"seed": 10**30}}], ids=ascii
)
def test_an_odd_answer_is_stored_or_refused_but_never_a_server_error(change):
    purchase, (*rows, last) = Purchase("rated"), answer_rows(7, 7)
    file, path = json_lines_file("a.jsonl", [*rows, last | change]), f"candidates/{purchase.harbor_70b.id}/answers/"
    assert ApiClient(purchase.chair).post(path, {"provenance": PROVENANCE}, file).status_code in (201, 400)


def test_a_request_that_breaks_the_multipart_rule_is_told_which_part_is_wrong():
    chair, details = ApiClient(Purchase().chair), json.dumps(SCORING)
    with nothing_stored():
        assert errors(chair.post("test-sets/", SCORING)) == {"file": "Choose a file."}
        assert errors(chair.post("test-sets/", SCORING, Attachment("a.csv", b""))) == {"file": "a.csv is empty."}
        assert "not JSON" in errors(chair.send_parts("test-sets/", details="{", file=uploaded(ITEMS)))["details"]
        stray = chair.send_parts("test-sets/", details=details, file=uploaded(ITEMS), scorer="number")
        assert "inside “details”" in errors(stray)["scorer"]


def test_a_source_file_sent_as_text_is_not_silently_dropped():
    """With curl, this is `-F file=report.pdf` without the @."""
    purchase = Purchase("submitted")
    path = f"candidates/{purchase.harbor_70b.id}/claims/"
    response = ApiClient(purchase.harbor).send_parts(path, details=json.dumps(claim_data()), file="report.pdf")
    assert "file" in errors(response)


def test_previews_store_nothing():
    chair = ApiClient(Purchase("rated").chair)
    with nothing_stored():
        assert chair.post("test-sets/preview/", {}, ITEMS).status_code == 200
        assert chair.post("answers/preview/", {}, ANSWERS).status_code == 200


@pytest.mark.parametrize(
    ("status", "ask"),
    [
        (401, lambda chair: Client().get("/api/procurements/")),
        (403, lambda chair: chair.post("open/")),
        (404, lambda chair: chair.get("plan/")),
        (404, lambda chair: chair.get("passages/summary/")),
        (405, lambda chair: chair.get("open/")),
        (400, lambda chair: chair.send_parts("test-sets/", details=" " * 3_000_000, file=uploaded(ITEMS))),
    ],
    ids=["no token", "not allowed", "no such thing", "no such address", "wrong method", "too large"],
)
def test_every_error_has_one_shape(status, ask):
    response = ask(ApiClient(Purchase().chair))
    assert (response.status_code, response["Content-Type"]) == (status, "application/json")
    assert set(response.json()) == {"errors", "findings"}
    assert [set(problem) for problem in response.json()["errors"]] == [{"message", "field"}]
