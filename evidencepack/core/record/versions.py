"""What this release can check. A pack beyond that is reported as such, never as forged."""

from evidencepack.core.analysis.results import METHOD_VERSION
from evidencepack.core.pack.document import FORMAT_VERSION
from evidencepack.core.record.manifest import RECORD_VERSION, Kind
from evidencepack.core.record.reading import Record, UnsupportedError
from evidencepack.core.scorers import ScorerName, Scoring

_INSTEAD = "Check it with the release of Evidence Pack that issued it."


def require_format(record: Record, *, unsupported: str) -> None:
    """`unsupported` ends a sentence about another edition, with what cannot be done to it."""
    _require("pack format", record.pack["format_version"], FORMAT_VERSION)
    if (edition := record.pack.get("edition", "audit")) != "audit":
        raise UnsupportedError(
            f"This is the {edition:.20} edition, which {unsupported}. The audit edition supports that check, "
            f"and its fingerprint is {record.pack['audit_fingerprint']:.64}."
        )


def require_record(record: Record) -> None:
    _require("attachment format", record.record_version, RECORD_VERSION)


def require_method(record: Record) -> None:
    # The committed results name the method, so that the pack document cannot excuse itself.
    _require("analysis", record.of_kind(Kind.RESULTS)[-1].content["method_version"], METHOD_VERSION)
    for test_set in record.manifest.test_sets:
        name = record.records[test_set.record].content["scoring"]["scorer"]
        if name not in list(ScorerName):
            raise UnsupportedError(f"This release does not have the {name:.40} scorer. {_INSTEAD}")
        _require(f"{name} scorer", test_set.scorer_version, Scoring(scorer=name).version)


def _require(what: str, used: int, known: int) -> None:
    if used != known:
        raise UnsupportedError(
            f"This pack uses version {used} of the {what}, and this release has version {known}. {_INSTEAD}"
        )
