import hashlib
from datetime import datetime, timedelta, timezone

import pytest

from evidencepack.core.chain import Entry, first_break, link, to_json_lines
from tests.support.signed_packs import ENTRIES, START, chain_of

FIELDS = {"actor": "", "role": "", "action": "opened", "summary": " Opened. ", "digests": {"plan": "ab"}}


def test_an_entry_is_hashed_as_the_manual_says():
    entry = link(None, chain="p", at=datetime(2026, 3, 2, 11, tzinfo=timezone(timedelta(hours=2))), **FIELDS)
    hashed = (
        b'{"action":"opened","actor":"","at":"2026-03-02T09:00:00+00:00","chain":"p","digests":{"plan":"ab"},'
        b'"previous":"","role":"","sequence":1,"summary":"Opened."}'
    )
    assert entry.hash == hashlib.sha256(hashed).hexdigest()


def test_a_chain_reads_back_whole_from_its_lines():
    read = [Entry.model_validate_json(line) for line in to_json_lines(ENTRIES).splitlines()]
    assert read == ENTRIES
    assert first_break(iter(read)) is None


@pytest.mark.parametrize("field", ["chain", "at", "actor", "role", "action", "summary", "digests", "previous", "hash"])
def test_changing_any_field_breaks_the_chain(field):
    changed = ENTRIES[2].model_copy(update={field: {} if field == "digests" else "other"})
    assert first_break([*ENTRIES[:2], changed, *ENTRIES[3:]]).startswith("Entry 3 was changed")


@pytest.mark.parametrize(
    ("entries", "fault"),
    [
        (ENTRIES[1:], "Entry 1 is missing"),
        ([*ENTRIES[:2], *ENTRIES[3:]], "Entry 3 is missing"),
        ([ENTRIES[0], ENTRIES[2], ENTRIES[1]], "Entry 2 is missing or out of order"),
        ([*ENTRIES, ENTRIES[-1]], "Entry 6 is missing or out of order"),
        ([*chain_of(2, summary="Rewritten"), *ENTRIES[2:]], "Entry 3 does not follow"),
        ([*ENTRIES, link(ENTRIES[-1], chain="other", at=START, **FIELDS)], "Entry 6 belongs to another procurement"),
    ],
)
def test_the_first_fault_is_named(entries, fault):
    assert first_break(entries).startswith(fault)
