"""Gathering the attachments of an audit edition, from which an auditor recomputes it."""

from collections.abc import Iterable, Iterator, Mapping

from apps.audit.models import CommittedRecord
from apps.audit.queries import entries
from apps.claims.queries import unsealed_revisions
from apps.evaluations.basis import Basis, current_basis
from apps.evaluations.gathering import outline_of
from apps.evaluations.grading.sheet import GradeSheet
from apps.evaluations.models import Review, TestSet
from apps.evaluations.queries import runs
from apps.evaluations.rows import load_answers, load_items, load_scores
from apps.fit.models import Rating
from apps.packs.models import IssuedPack, RecordedDecision
from apps.packs.queries import passages
from apps.procurements.models import Participant, Role
from apps.procurements.queries import plan_versions
from apps.vendors.models import OfferRevision, ShortlistEntry
from apps.vendors.queries import candidates
from apps.workflow.samples import latest_samples
from evidencepack.core.chain import to_json_lines
from evidencepack.core.readers.collector import collector_paused
from evidencepack.core.record.manifest import Committed, Kind, SourceFile
from evidencepack.core.record.writing import RecordWriter, RunRows
from evidencepack.core.signing.attachments import AUDIT_CHAIN, PACK_DOCUMENT


@collector_paused()
def attachments_of(issued: IssuedPack, *, with_questions: bool) -> dict[str, bytes]:
    procurement, pack = issued.procurement, issued.pack
    chair = procurement.participants.filter(role=Role.CHAIR).earliest("created_at")
    chain = entries(procurement.id, with_sealed=True)[: pack.chain_length]
    covered = {digest for entry in chain for digest in entry.digests.values()}
    decision = RecordedDecision.objects.get(procurement=procurement)
    basis = _basis_of(decision)
    writer = RecordWriter(with_questions=with_questions)
    for name, test_set in basis.test_sets.items():
        if basis.runs_on(name):
            writer.add_test_set(
                name,
                record=test_set.digest,
                question_salt=test_set.question_salt,
                scoring=test_set.terms.scoring,
                items=load_items(test_set.items.all()),
                runs=_rows(basis, test_set),
            )
    found = [(kind, row) for kind, rows in _records(chair, decision).items() for row in rows if row.digest in covered]
    records = [
        Committed(kind=kind, digest=row.digest, salt=row.salt, about=row.about, content=row.content)
        for kind, row in found
    ]
    samples = [sample for sample in latest_samples(chair).values() if sample.digest in covered]
    sources = list(_source_files([*(row for _, row in found), *samples]))
    return {
        PACK_DOCUMENT: pack.model_dump_json().encode(),
        AUDIT_CHAIN: to_json_lines(chain),
        **writer.finish(records, sources, outline_of(GradeSheet(procurement, basis))),
    }


def _basis_of(decision: RecordedDecision) -> Basis:
    basis = current_basis(decision.procurement)
    assert basis, "A decision needs results"
    return basis


def _rows(basis: Basis, test_set: TestSet) -> Iterator[RunRows]:
    for run in basis.runs_on(test_set.name):
        scores = load_scores(run.markings.get(test_set=test_set).scores.all())
        yield RunRows(str(run.candidate_id), run.digest, load_answers(run.answers.order_by("id")), scores)


def _records(chair: Participant, decision: RecordedDecision) -> Mapping[Kind, Iterable[CommittedRecord]]:
    """Whatever belongs to a bid is reached through the candidates that the committee may see."""
    procurement, visible = chair.procurement, list(candidates(chair))
    made = [standing.run for standing in runs(chair)]
    ratings = Rating.objects.filter(benchmark__procurement=procurement) | Rating.objects.filter(candidate__in=visible)
    return {
        Kind.PLAN: plan_versions(chair),
        Kind.TEST_SET: procurement.test_sets.order_by("created_at"),
        Kind.CANDIDATE: visible,
        Kind.OFFER: OfferRevision.objects.filter(candidate__in=visible).order_by("created_at"),
        Kind.CLAIM: unsealed_revisions(chair),
        Kind.RATING: ratings.order_by("created_at"),
        Kind.SHORTLISTING: ShortlistEntry.objects.filter(candidate__in=visible).order_by("created_at"),
        Kind.RUN: made,
        Kind.LABEL: Review.objects.filter(run__in=made).select_related("run").order_by("created_at"),
        Kind.RESULTS: [decision.results],
        Kind.PASSAGE: passages(chair).values(),
        Kind.DECISION: [decision],
        Kind.SIGN_OFF: procurement.sign_offs.order_by("created_at"),
    }


def _source_files(rows: Iterable[CommittedRecord]) -> Iterator[SourceFile]:
    for row in rows:
        if file := getattr(row, "file", None) or getattr(row, "source_file", None):
            yield SourceFile(name=file.name, sha256=file.sha256, record=row.digest)
