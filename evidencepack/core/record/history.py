"""The finding `chain`: the history is whole, and the attachments and the pack document are what it commits to."""

from evidencepack.core.chain import Entry, first_break
from evidencepack.core.digests import about_digest, digest, lines_digest, rows_digest
from evidencepack.core.record.manifest import MAIN_SET, Committed, Kind
from evidencepack.core.record.reading import FaultError, Record, expect

_NEVER_LEFT_OUT = {
    "plan.saved": Kind.PLAN,
    "plan.amended": Kind.PLAN,
    "test_set.added": Kind.TEST_SET,
    "answers.added": Kind.RUN,
    "run.started": Kind.RUN,
    "answer.reviewed": Kind.LABEL,
    "fit.agreed": Kind.RATING,
    "response.agreed": Kind.RATING,
    "decision.recorded": Kind.DECISION,
}
_TIED_TO_A_SUBJECT = {Kind.TEST_SET, Kind.CANDIDATE, Kind.OFFER, Kind.CLAIM, Kind.RUN, Kind.LABEL}
_LOCKING_THE_PLAN = ("phase.open", "phase.evaluation")


def check_unbroken(entries: list[Entry], *, length: int, head: str) -> None:
    if fault := first_break(entries):
        raise FaultError(fault)
    expect(entries, "The attached audit chain is empty.")
    expect(
        len(entries) == length, f"The audit chain ends at entry {len(entries):,}, but the pack says entry {length:,}."
    )
    expect(
        entries[-1].hash == head,
        "The audit chain does not end at the entry that the pack names: it is another history.",
    )


def check_opening(entries: list[Entry], fingerprint: str) -> None:
    opened = [entry.hash for entry in entries if entry.action == "phase.open"]
    expect(opened, "This procurement was never opened to vendors, so the opening fingerprint belongs to another.")
    expect(
        opened == [fingerprint],
        "The opening of submissions does not have the fingerprint that you gave. Either the history was rewritten "
        "afterwards, or the fingerprint is mistyped or belongs to another procurement.",
    )


def check_records(record: Record) -> None:
    for each in record.records.values():
        _check_committed(record, each)
    for kind, entry in _owed(record):
        expect(
            entry.digests[kind] in record.records,
            f"The {kind.noun} recorded in entry {entry.sequence:,} has been left out of the pack.",
        )
    for file in record.manifest.source_files:
        made = record.records.get(file.record)
        # A bid may be withdrawn, and a public report would give it away, so the chain has its file's digest salted.
        committed = digest(file.sha256, made.salt) if made and made.kind is Kind.CLAIM else file.sha256
        expect(
            any({committed, file.record} <= set(entry.digests.values()) for entry in record.entries),
            f"The digest of the source file {file.name} is not the one in the audit chain.",
        )


def _owed(record: Record) -> list[tuple[Kind, Entry]]:
    """A withdrawn bid stays sealed, so descriptions and offers are owed only for candidates that the pack names."""
    named = {about_digest(candidate=each["key"]) for each in record.pack["local"]["candidates"]}
    latest = {
        (kind, entry.digests["about"]): (kind, entry)
        for entry in record.entries
        for kind in (Kind.CANDIDATE, Kind.OFFER)
        if kind in entry.digests and entry.digests.get("about") in named
    }
    always = [(_NEVER_LEFT_OUT[entry.action], entry) for entry in record.entries if entry.action in _NEVER_LEFT_OUT]
    return [*always, *latest.values()]


def _check_committed(record: Record, each: Committed) -> None:
    noun = each.kind.noun
    expect((each.kind, each.digest) in record.first_entries, f"An attached {noun} is not in the audit chain.")
    entry = record.entry_of(each)
    expect(
        digest(each.content, each.salt) == each.digest,
        f"The attached {noun} is not the one recorded in entry {entry.sequence:,}.",
    )
    if each.kind in _TIED_TO_A_SUBJECT or each.about or "about" in entry.digests:
        expect(
            about_digest(**each.about) == entry.digests.get("about"),
            f"The {noun} recorded in entry {entry.sequence:,} is attached as if it were about something else.",
        )


def check_rows(record: Record) -> None:
    for test_set in record.manifest.test_sets:
        expect(
            rows_digest(record.sealed_items(test_set), "") == record.records[test_set.record].content["items_digest"],
            f"The items in {test_set.items} are not those that the audit chain commits to.",
        )
        for run in test_set.runs:
            entry = record.completions[run.record]
            expect(
                lines_digest(record.lines(run.answers), record.records[run.record].salt) == entry.digests["answers"],
                f"The answers in {run.answers} are not those recorded in entry {entry.sequence:,}.",
            )


def check_amendments(record: Record) -> int:
    """Once the plan was locked, it and the test set changed only with a reason. Gives the number of amendments."""
    locking = next((entry for entry in record.entries if entry.action in _LOCKING_THE_PLAN), None)
    if locking is None:
        raise FaultError("The audit chain does not show the plan being locked.")
    versions = {Kind.PLAN: record.of_kind(Kind.PLAN), Kind.TEST_SET: record.of_kind(Kind.TEST_SET, name=MAIN_SET)}
    later = {}
    for kind, each in versions.items():
        earlier = [version.digest for version in each if record.entry_of(version).sequence < locking.sequence]
        later[kind] = each[len(earlier) :]
        expect(
            not locking.digests.get(kind) or earlier[-1:] == [locking.digests[kind]],
            f"The {kind.noun} locked in entry {locking.sequence:,} is not the one that then stood.",
        )
    unexplained = [each for each in later[Kind.PLAN] if record.entry_of(each).action != "plan.amended"]
    unexplained += [each for each in later[Kind.TEST_SET] if not each.content["reason"]]
    if unexplained:
        place = record.entry_of(unexplained[0]).sequence
        raise FaultError(f"Entry {place:,} changed the rules after they were locked, with no recorded amendment.")
    return len(later[Kind.PLAN])
