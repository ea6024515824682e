import hashlib
from dataclasses import asdict, replace

import pytest
import rfc8785
from hypothesis import given
from hypothesis import strategies as st

from evidencepack.core.digests import digest, file_digest, new_salt, rows_digest
from evidencepack.core.items import Answer, Item

numbers = st.floats(allow_nan=False, allow_infinity=False)
counts = st.integers(0, 10**9)
items = st.builds(
    Item,
    id=st.text(),
    input=st.text(),
    targets=st.lists(st.text(), max_size=3).map(tuple),
    slices=st.dictionaries(st.text() | st.sampled_from(["\uffff", "😀"]), st.text(), max_size=3),
)
answers = st.builds(
    Answer,
    item_id=st.text(),
    output=st.text(),
    repeat=counts,
    cut_off=st.booleans(),
    cost=st.none() | numbers,
    input_tokens=st.none() | counts,
    settings=st.none() | st.dictionaries(st.text(), numbers | st.lists(st.text(), max_size=2), max_size=3),
)


def test_a_file_digest_is_plain_sha256():
    assert file_digest(b"abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_a_digest_hashes_the_salt_then_canonical_json():
    expected = hashlib.sha256('salt{"a":[1,1e-7],"b":"é"}'.encode()).hexdigest()
    assert digest({"b": "é", "a": (1.0, 0.0000001)}, "salt") == expected


def test_the_same_value_cannot_be_recognised_under_another_salt():
    assert digest("match", new_salt()) != digest("match", new_salt())


def test_the_documented_example_of_rows_holds():
    rows = [Answer("q2", "No", cost=1.0), Answer("q1", "Yes")]
    hashed = b'00ff[{"cost":1,"item_id":"q2","output":"No","repeat":0},{"item_id":"q1","output":"Yes","repeat":0}]'
    assert rows_digest(rows, "00ff") == hashlib.sha256(hashed).hexdigest()


@given(st.lists(items, max_size=4) | st.lists(answers, max_size=4))
def test_rows_are_digested_as_the_manual_says(rows):
    objects = [
        {name: value for name, value in asdict(row).items() if value is not False and value not in (None, "", (), {})}
        for row in rows
    ]
    expected = hashlib.sha256(b"salt" + rfc8785.dumps(sorted(objects, key=rfc8785.dumps))).hexdigest()
    assert rows_digest(rows, "salt") == rows_digest(reversed(rows), "salt") == expected


def test_rows_survive_a_round_trip_through_a_database():
    sent = Answer("1", "A", confidence=1, cost=-0.0, settings={"top_p": 1.0, "seed": 2**63, "limit": 1e20})
    read = Answer("1", "A", confidence=1.0, cost=0.0, settings={"limit": 10**20, "seed": 2**63, "top_p": 1})
    assert rows_digest([sent], "salt") == rows_digest([read], "salt")
    assert rows_digest([Item("1", "Q", ("A",))], "salt") == rows_digest([Item("1", "Q", ["A"], [])], "salt")


@pytest.mark.parametrize(
    "change", [{"output": "A "}, {"confidence": 0.0}, {"input_tokens": 0}, {"cut_off": True}, {"repeat": 1}]
)
def test_any_change_to_a_row_changes_the_digest(change):
    answer = Answer("1", "A")
    assert rows_digest([answer], "salt") != rows_digest([replace(answer, **change)], "salt")


def test_a_repeated_row_changes_the_digest():
    assert rows_digest([Answer("1", "A")], "salt") != rows_digest([Answer("1", "A")] * 2, "salt")
