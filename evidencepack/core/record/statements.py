"""What the pack document states, against the records to which the audit chain commits."""

from typing import Any

from evidencepack.core.record.differences import departure
from evidencepack.core.record.manifest import MAIN_SET, Kind
from evidencepack.core.record.reading import FaultError, Record, expect


def check_statements(record: Record, *, amendments: int) -> None:
    local, plans = record.pack["local"], record.of_kind(Kind.PLAN)
    _expect_stated(local["plan"]["plan"], plans[-1].content, "plan")
    expect(
        (local["plan"]["version"], len(local["plan"]["amendments"])) == (len(plans), amendments),
        "The pack does not list the amendments that the audit chain records.",
    )
    expect(
        local["test_set"]["fingerprint"] == record.of_kind(Kind.TEST_SET, name=MAIN_SET)[-1].digest,
        "The pack names another test set than the last in the audit chain.",
    )
    for each in local["candidates"]:
        described = record.of_kind(Kind.CANDIDATE, candidate=each["key"])
        expect(described, f"The candidate {each['name']} is not in the audit chain.")
        _expect_stated(each["candidate"], described[-1].content, f"description of {each['name']}")
    decision = record.of_kind(Kind.DECISION)[-1]
    _expect_stated(local["decision"]["decision"], decision.content, "decision")
    expect(
        [each.digest for each in record.of_kind(Kind.RESULTS)] == [record.entry_of(decision).digests["results"]],
        "The results attached are not those on which the decision was made.",
    )
    _check_claims(record, record.pack["corroboration"])


def check_results(record: Record) -> None:
    committed = record.of_kind(Kind.RESULTS)[-1].content
    _expect_stated(record.pack["local"]["analysis"], committed, "analysis")


def _check_claims(record: Record, corroboration: dict[str, Any]) -> None:
    for each in corroboration["claims"]:
        made = record.of_kind(Kind.CLAIM, candidate=each["candidate"])
        expect(
            any(not departure(each["claim"], claim.content) for claim in made),
            f"A claim of {each['candidate_name']} is not one that was submitted for it.",
        )
    agreed = [each.content for each in record.of_kind(Kind.RATING) if record.entry_of(each).action == "fit.agreed"]
    for each in corroboration["benchmarks"]:
        expect(
            each["agreed"] is None or any(not departure(each["agreed"], fit) for fit in agreed),
            f"The fit given for {each['name']} is not one that the committee agreed.",
        )


def _expect_stated(stated: Any, committed: Any, what: str) -> None:
    if found := departure(stated, committed):
        raise FaultError(f"The pack's {what} is not the one in the audit chain: {found}.")
