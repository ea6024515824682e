"""Reading the attachments. Anyone can sign a PDF, so they may hold anything."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any, TypeVar

import orjson
from pydantic import ValidationError

from evidencepack.core.analysis.evidence import Evidence
from evidencepack.core.chain import Entry
from evidencepack.core.digests import SealedItem, sealed
from evidencepack.core.items import Answer, Item
from evidencepack.core.record.cues import letters_in
from evidencepack.core.record.evidence import OUTLINE
from evidencepack.core.record.manifest import Committed, Kind, Manifest, RunFiles, SetFiles
from evidencepack.core.signing.attachments import AUDIT_CHAIN, EVIDENCE, MANIFEST, PACK_DOCUMENT, RECORDS

Row = TypeVar("Row")

_MOST_LETTERS = 500_000_000


class FaultError(Exception):
    """The record is not as it should be. The message says how, as a sentence."""


class UnsupportedError(Exception):
    """The check cannot be made, through no fault of the pack. The message says why."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise FaultError(otherwise)


class Record:
    """The pack document and committed records stay plain JSON, so that a chain can be checked whatever its method."""

    def __init__(self, attachment: Callable[[str], bytes]) -> None:
        self._attachment = attachment

    @cached_property
    def pack(self) -> dict[str, Any]:
        with _reading(PACK_DOCUMENT, "a pack document"):
            document: dict[str, Any] = orjson.loads(self._attachment(PACK_DOCUMENT))
            int(document["format_version"])
            return document

    @cached_property
    def entries(self) -> list[Entry]:
        return self._rows(AUDIT_CHAIN, "an audit entry", lambda line: Entry.model_validate_json(line, strict=True))

    @cached_property
    def record_version(self) -> int:
        with _reading(MANIFEST, "a manifest"):
            return int(orjson.loads(self._attachment(MANIFEST))["record_version"])

    @cached_property
    def manifest(self) -> Manifest:
        with _reading(MANIFEST, "a manifest"):
            return Manifest.model_validate_json(self._attachment(MANIFEST))

    @cached_property
    def records(self) -> dict[str, Committed]:
        """By digest."""
        rows = self._rows(RECORDS, "a record", Committed.model_validate_json)
        found = {row.digest: row for row in rows}
        expect(len(found) == len(rows), f"{RECORDS} holds two records under one digest.")
        return found

    @cached_property
    def first_entries(self) -> dict[tuple[str, str], Entry]:
        """For each name and digest, the entry that first commits to it."""
        return {pair: entry for entry in reversed(self.entries) for pair in entry.digests.items()}

    @cached_property
    def completions(self) -> dict[str, Entry]:
        """By the run's digest, the entry that commits to its answers, in the order in which runs were completed."""
        return {each.digests["run"]: each for each in self.entries if each.action in ("answers.added", "run.completed")}

    def of_kind(self, kind: Kind, **about: Any) -> list[Committed]:
        """In the order of the audit chain. A record that is not in the chain is not among them."""
        found = [each for each in self._in_order if each.kind is kind]
        return [each for each in found if about.items() <= each.about.items()]

    @cached_property
    def _in_order(self) -> list[Committed]:
        known = [each for each in self.records.values() if (each.kind, each.digest) in self.first_entries]
        return sorted(known, key=lambda each: self.entry_of(each).sequence)

    def entry_of(self, record: Committed) -> Entry:
        return self.first_entries[record.kind, record.digest]

    @cached_property
    def outline(self) -> Evidence:
        with _reading(EVIDENCE, "an outline of the evidence"):
            return OUTLINE.validate_json(self._attachment(EVIDENCE))

    def lines(self, name: str) -> list[bytes]:
        return self._attachment(name).splitlines()

    def answers(self, run: RunFiles) -> list[Answer]:
        # An empty field is left out of a row, and an output can be empty.
        return self._rows(run.answers, "an answer", lambda line: Answer(**{"output": "", **orjson.loads(line)}))

    def sealed_items(self, test_set: SetFiles) -> list[SealedItem]:
        def read(line: bytes) -> SealedItem:
            row = orjson.loads(line)
            if self.manifest.with_questions:
                return sealed(_item(row, row.get("input", ""), row.get("context", "")), test_set.question_salt)
            return SealedItem(row["id"], row["text"], row.get("targets", ()), row.get("choices", ()), row.get("slices"))

        return self._rows(test_set.items, "an item", read)

    def items(self, test_set: SetFiles) -> list[Item]:
        """Without the questions, each item holds its cues in their place."""
        room = _MOST_LETTERS

        @cache
        def padding(letters: int) -> str:
            nonlocal room
            room -= max(letters, 0)
            expect(room >= 0, f"{test_set.items} gives lengths beyond the limit of {_MOST_LETTERS:,} letters.")
            return "x" * letters

        def read(line: bytes) -> Item:
            row = orjson.loads(line)
            if self.manifest.with_questions:
                return _item(row, row.get("input", ""), row.get("context", ""))
            stand_in = row.get("stand_in", "")
            return _item(row, stand_in, padding(row.get("letters", 0) - letters_in(stand_in)))

        return self._rows(test_set.items, "an item", read)

    def _rows(self, name: str, what: str, read: Callable[[bytes], Row]) -> list[Row]:
        rows: list[Row] = []
        try:
            for line in self.lines(name):
                rows.append(read(line))
        except MALFORMED:
            raise FaultError(f"Line {len(rows) + 1:,} of {name} is not {what}.") from None
        return rows


MALFORMED = (ValidationError, ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


@contextmanager
def _reading(name: str, what: str) -> Iterator[None]:
    try:
        yield
    except MALFORMED:
        raise FaultError(f"{name} is not {what}.") from None


def _item(row: dict[str, Any], question: str, context: str) -> Item:
    targets, choices = tuple(row.get("targets", ())), tuple(row.get("choices", ()))
    return Item(row["id"], question, targets, choices, context, row.get("source", ""), row.get("slices", {}))
