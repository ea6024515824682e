"""Replaying, from the audit chain alone, the rules on which evidence counts."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from evidencepack.core.analysis.evidence import CandidateEvidence
from evidencepack.core.offers import Offer
from evidencepack.core.record.differences import departure
from evidencepack.core.record.evidence import grades_digest, parts_of
from evidencepack.core.record.manifest import MAIN_SET, Committed, Kind
from evidencepack.core.record.reading import FaultError, Record, expect


@dataclass(frozen=True)
class _Run:
    record: str
    candidate: str
    test_set: str
    answers: str
    counts: bool


def check_runs(record: Record) -> None:
    """The runs that are attached, and those that the pack says count, are the ones that the rules pick."""
    latest = {each.about["name"]: each for each in record.of_kind(Kind.TEST_SET)}
    retired = {entry.digests["test_set"] for entry in record.entries if entry.action == "test_set.retired"}
    current = {name: each for name, each in latest.items() if each.digest not in retired}
    runs = _runs(record, current)
    evaluated = {run.candidate for run in runs if run.counts and run.test_set == MAIN_SET}
    picked = [
        (run.test_set, current[run.test_set].digest, run.candidate, run.record)
        for run in runs
        if run.counts and run.candidate in evaluated
    ]
    sets = record.manifest.test_sets
    attached = [(each.name, each.record, run.candidate, run.record) for each in sets for run in each.runs]
    expect(
        sorted(attached) == sorted(picked),
        "The answers attached are not the ones that count: each candidate's first complete run on the latest test "
        "set, unless it was set aside on the record.",
    )
    stated = [(r["candidate"], r["test_set"], r["fingerprint"], r["counts"]) for r in record.pack["local"]["runs"]]
    expect(
        Counter(stated) == Counter((run.candidate, run.test_set, run.answers, run.counts) for run in runs),
        "The pack's list of runs is not the one that the audit chain gives.",
    )


def _runs(record: Record, current: dict[str, Committed]) -> list[_Run]:
    completed = {run: entry.digests["answers"] for run, entry in record.completions.items()}
    set_aside = {entry.digests["run"] for entry in record.entries if entry.action == "run.set_aside"}
    planned = record.of_kind(Kind.PLAN)[-1].content
    unfinished = [each.digest for each in record.of_kind(Kind.RUN) if each.digest not in completed]
    runs, taken = [], set()
    for key in [*completed, *unfinished]:
        run = record.records[key]
        answered = record.records[run.about["test_set"]].about
        slot = run.about["candidate"], answered["name"]
        now = current.get(answered["name"])
        is_current = now is not None and answered["series"] == now.about["series"] and _asks_as(run.content, planned)
        counts = key in completed and key not in set_aside and is_current and slot not in taken
        if counts:
            taken.add(slot)
        runs.append(_Run(key, *slot, completed.get(key, ""), counts))
    return runs


def _asks_as(run: dict[str, Any], plan: dict[str, Any]) -> bool:
    asked = run.get("prompting")
    return not asked or all(asked[part] == plan["prompting"][part] for part in ("system", "template"))


def check_outline(record: Record) -> None:
    """All that the analysis is given besides rows comes from committed records."""
    outline, parts = record.outline, parts_of(record.outline)
    listed = [(each.name, [run.candidate for run in each.runs]) for each in record.manifest.test_sets]
    expect(
        sorted(listed) == sorted((name, [each.key for each in part.candidates]) for name, part in parts.items())
        and len(parts) == 1 + len(outline.side_sets),
        "The evidence does not cover the runs that count.",
    )
    rules, plan = outline.rules.as_json(), record.of_kind(Kind.PLAN)[-1].content
    _expect_same(rules, {name: value for name, value in plan.items() if name in rules}, "plan")
    for test_set in record.manifest.test_sets:
        part, terms = parts[test_set.name], record.records[test_set.record].content
        used = {"scoring": part.scoring.as_json(), "purpose": getattr(part, "purpose", terms["purpose"])}
        if part is outline:
            used |= {"slice_columns": list(outline.slice_columns), "cluster_column": outline.cluster_column}
        _expect_same(used, {name: terms[name] for name in used}, "test set")
        for candidate in part.candidates:
            _check_bid(record, candidate)
    results = record.of_kind(Kind.RESULTS)[-1]
    entry = record.entry_of(results)
    expect(
        grades_digest(outline, results.salt) == entry.digests["grades"],
        f"The judges' verdicts and human labels are not those recorded in entry {entry.sequence:,}.",
    )


def _check_bid(record: Record, candidate: CandidateEvidence) -> None:
    offers = record.of_kind(Kind.OFFER, candidate=candidate.key)
    offer = Offer.model_validate(offers[-1].content if offers else {})
    expect(candidate.offer == offer, f"The evidence does not use the last offer recorded for {candidate.name}.")
    ratings = record.of_kind(Kind.RATING, candidate=candidate.key)
    agreed = [each for each in ratings if record.entry_of(each).action == "response.agreed"]
    expect(
        dict(candidate.ratings) == {each.about["criterion"]: each.content["level"] for each in agreed},
        f"The evidence does not use the ratings agreed for {candidate.name}.",
    )


def _expect_same(used: dict[str, Any], committed: dict[str, Any], what: str) -> None:
    if found := departure(used, committed):
        raise FaultError(f"The evidence does not use the {what} in the audit chain: {found}.")
