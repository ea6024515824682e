from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from apps.audit.models import committed
from apps.claims.models import Benchmark, ClaimRevision
from apps.files.actions import store
from apps.files.models import Attachment, StoredFile
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant
from apps.vendors.models import Candidate
from apps.vendors.offers import latest_offers
from apps.vendors.permissions import why_not_submit_for
from apps.vendors.queries import proper_names
from evidencepack.core.claims import Claim
from evidencepack.core.closed_text import ProseRule
from evidencepack.core.digests import digest
from evidencepack.core.errors import InputError
from evidencepack.core.imports.results import ImportedResult
from evidencepack.core.placement import KnownScore

MOST_CLAIMS_PER_CANDIDATE = 500


@dataclass(frozen=True)
class FileReading:
    """What the product itself read in a claim's source file."""

    value: float | None = None
    warnings: Sequence[str] = ()

    @classmethod
    def of(cls, result: ImportedResult) -> Self:
        return cls(result.value, result.warnings)


def submit_claim(
    actor: Participant,
    candidate: Candidate,
    *,
    claim: Claim,
    source: Attachment | StoredFile | None = None,
    reading: FileReading | None = None,
    corrects: ClaimRevision | None = None,
) -> ClaimRevision:
    """A correction keeps the earlier source file unless it brings its own."""
    with acting(actor, partial(why_not_submit_for, candidate=candidate)):
        _check_room_for(claim, candidate, corrects)
        if corrects:
            # Correcting a claim must not shed what its file showed.
            source, reading = source or corrects.source_file, FileReading(corrects.file_value, corrects.warnings)
        revision = ClaimRevision.objects.create(
            candidate=candidate,
            benchmark=_benchmark_for(claim, candidate, corrects),
            number=corrects.number + 1 if corrects else 1,
            corrects=corrects,
            source_file=store(source) if isinstance(source, Attachment) else source,
            file_value=reading.value if reading else None,
            warnings=list(reading.warnings) if reading else [],
            submitted_by=actor,
            **committed(claim),
        )
        # The benchmark goes unnamed, since raters can read the trail and must not learn who cited it.
        summary = f"{'corrected' if corrects else 'submitted'} a benchmark claim for {candidate.in_the_chain}"
        source_digest = {"source_file": digest(file.sha256, revision.salt)} if (file := revision.source_file) else {}
        record(actor, "claim.submitted", summary, claim=revision.digest, about=revision.about_digest, **source_digest)
        return revision


def _check_room_for(claim: Claim, candidate: Candidate, corrects: ClaimRevision | None) -> None:
    standing = candidate.claims.filter(correction=None)
    if corrects and not standing.filter(id=corrects.id).exists():
        raise InputError("That claim has already been corrected. Correct its latest revision instead.")
    if not corrects and standing.count() >= MOST_CLAIMS_PER_CANDIDATE:
        raise InputError(f"A candidate can have at most {MOST_CLAIMS_PER_CANDIDATE} claims.")
    if any(
        earlier.claim == claim and earlier != corrects
        for earlier in standing.filter(benchmark__key=claim.benchmark_key)
    ):
        raise InputError(f"This claim has already been submitted for {candidate}.")
    _check_earlier_words(claim, candidate)


def _check_earlier_words(claim: Claim, candidate: Candidate) -> None:
    """Names and declared facts go into the results as they are, so they cannot be withheld afterwards."""
    rule = ProseRule([KnownScore.of(claim)], named_only=True)
    offered = list(candidate.procurement.candidates.filter(vendor=candidate.vendor, is_withdrawn=False))
    for name in map(str, offered):
        if rule.find(name):
            raise InputError(f"The name “{name}” carries this benchmark's score into the verdict. Rename it first.")
    for revision in latest_offers(offered).values():
        if replace(rule, named_only=False, names=proper_names(offered)).find(revision.offer.facts.data_location):
            raise InputError(
                f"A declared fact of {revision.candidate} gives this benchmark's score. Take it out first."
            )


def _benchmark_for(claim: Claim, candidate: Candidate, corrects: ClaimRevision | None) -> Benchmark:
    """A correction of the same benchmark stays wherever the chair has put it."""
    if corrects and corrects.claim.benchmark_key == claim.benchmark_key:
        return corrects.benchmark
    return Benchmark.objects.get_or_create(procurement=candidate.procurement, key=claim.benchmark_key)[0]
