"""The audit chain: each entry commits to the one before it. docs/pack-format.md defines the format."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime

from evidencepack.core.digests import canonical, file_digest
from evidencepack.core.documents import Document


class Entry(Document):
    chain: str
    """The procurement's id."""
    sequence: int
    at: str
    actor: str
    """An opaque id; empty when the system acted."""
    role: str
    action: str
    summary: str
    digests: dict[str, str]
    previous: str
    """The hash of the entry before; empty in the first."""
    hash: str


def link(
    previous: Entry | None,
    *,
    chain: str,
    at: datetime,
    actor: str,
    role: str,
    action: str,
    summary: str,
    digests: Mapping[str, str],
) -> Entry:
    """The entry that follows `previous`, or the first of a new chain."""
    entry = Entry(
        chain=chain,
        sequence=previous.sequence + 1 if previous else 1,
        at=at.astimezone(UTC).isoformat(),
        actor=actor,
        role=role,
        action=action,
        summary=summary,
        digests=dict(digests),
        previous=previous.hash if previous else "",
        hash="",
    )
    return entry.model_copy(update={"hash": _hash_of(entry)})


def first_break(entries: Iterable[Entry]) -> str | None:
    """A sentence naming the first fault. Entries lost from the end show only against a head kept elsewhere."""
    previous = None
    for place, entry in enumerate(entries, start=1):
        if entry.sequence != place:
            return f"Entry {place} is missing or out of order: entry {entry.sequence} stands in its place."
        if entry.hash != _hash_of(entry):
            return f"Entry {place} was changed after it was recorded: its content does not match its hash."
        if previous and entry.chain != previous.chain:
            return f"Entry {place} belongs to another procurement."
        if entry.previous != (previous.hash if previous else ""):
            return f"Entry {place} does not follow from what comes before it: an entry was replaced or removed."
        previous = entry
    return None


def to_json_lines(entries: Iterable[Entry]) -> bytes:
    return b"".join(canonical(entry.as_json()) + b"\n" for entry in entries)


def _hash_of(entry: Entry) -> str:
    return file_digest(canonical(entry.model_dump(exclude={"hash"})))
