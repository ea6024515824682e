"""The two findings that rest on the attachments. Each gives a sentence, or raises FaultError or UnsupportedError."""

from contextlib import suppress

from evidencepack.core.pack.local import Local
from evidencepack.core.record import counting, history, statements, versions
from evidencepack.core.record.reading import Record, UnsupportedError
from evidencepack.core.wording import count


def chain_finding(record: Record, opening: str | None, *, with_results: bool) -> str:
    unsupported = "carries no audit chain, so its history cannot be checked"
    versions.require_format(record, unsupported=unsupported + (" against the opening fingerprint" if opening else ""))
    history.check_unbroken(record.entries, length=record.pack["chain_length"], head=record.pack["chain_head"])
    if opening:
        history.check_opening(record.entries, opening)
    versions.require_record(record)
    history.check_records(record)
    amendments = history.check_amendments(record)
    counting.check_runs(record)
    history.check_rows(record)
    statements.check_statements(record, amendments=amendments)
    if with_results:
        statements.check_results(record)
    # Only its own method can read the outline.
    with suppress(UnsupportedError):
        versions.require_method(record)
        counting.check_outline(record)
    plan = f"changed only by {count(amendments, 'recorded amendment')}" if amendments else "has not changed"
    anchor = (
        "Its opening has the fingerprint that you gave, so the plan and test set are those locked before any bid."
        if opening
        else "Whoever holds the signing key could still have rewritten this history before signing. To rule that out "
        "up to the opening of submissions, give the opening fingerprint that a vendor kept."
    )
    return (
        f"The audit chain is unbroken and ends at entry {len(record.entries):,}, as the pack says. The attachments "
        f"match it, and no run or plan version is left out. The plan {plan} since it was locked. {anchor}"
    )


def recomputed_finding(record: Record, pdf: bytes) -> str:
    versions.require_format(record, unsupported="carries no answers, so its figures cannot be recomputed")
    versions.require_record(record)
    versions.require_method(record)
    # SciPy and pypdf are loaded only for a pack that needs them.
    from evidencepack.core.record.printed import check_printed_verdict
    from evidencepack.core.record.recompute import check_figures, check_strengths

    answers = check_figures(record)
    check_strengths(record.pack["corroboration"])
    check_printed_verdict(pdf, Local.model_validate(record.pack["local"]))
    return (
        f"Scoring {count(answers, 'stored answer')} and analysing them again gives every figure and the "
        "recommendation in the pack document. The claims’ strengths follow from their fit and disclosure, and the "
        "printed verdict agrees."
    )
