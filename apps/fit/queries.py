from dataclasses import dataclass
from uuid import UUID

from django.db.models import Prefetch, QuerySet

from apps.claims.anonymity import anonymous
from apps.claims.models import Benchmark, ClaimRevision
from apps.claims.queries import cited_benchmarks, standing_claims, unsealed_revisions
from apps.files.models import Attachment, StoredFile
from apps.fit.models import Rating
from apps.fit.permissions import why_not_read_claims
from apps.procurements.models import Participant, Phase


@dataclass(frozen=True)
class BenchmarkRatings:
    """A benchmark's ratings, as far as one person may see them."""

    benchmark: Benchmark
    own: Rating | None
    first: list[Rating]
    agreed: Rating | None
    given: int
    """How many people have rated, whether or not their ratings can be seen."""
    is_agreed: bool


def benchmark_ratings(actor: Participant) -> list[BenchmarkRatings]:
    return [_as_seen_by(actor, benchmark) for benchmark in _with_ratings(actor)]


def ratings_of(actor: Participant, benchmark_id: UUID) -> BenchmarkRatings:
    return _as_seen_by(actor, _with_ratings(actor).get(id=benchmark_id))


def _with_ratings(actor: Participant) -> QuerySet[Benchmark]:
    ratings = Rating.objects.select_related("rater__user").order_by("created_at")
    return cited_benchmarks(actor).prefetch_related(Prefetch("ratings", ratings))


def _as_seen_by(actor: Participant, benchmark: Benchmark) -> BenchmarkRatings:
    first = [rating for rating in benchmark.ratings.all() if not rating.is_agreed]
    agreed = [rating for rating in benchmark.ratings.all() if rating.is_agreed]
    own = next((rating for rating in first if rating.rater_id == actor.id), None)
    # Raters see colleagues' ratings after giving their own; auditors, once the committee has agreed.
    shown = actor.procurement.phase == Phase.DECIDED or bool(own if actor.is_on_committee else agreed)
    return BenchmarkRatings(
        benchmark=benchmark,
        own=own,
        first=first if shown else [],
        agreed=agreed[-1] if shown and agreed else None,
        given=len(first),
        is_agreed=bool(agreed),
    )


def scoring_rules(actor: Participant, benchmark: Benchmark) -> list[str]:
    """How those who cite the benchmark describe its metric."""
    citing = standing_claims(actor).filter(benchmark=benchmark)
    return sorted({anonymous(each.claim.metric.scoring_rule, each.claim, each.candidate) for each in citing})


def readable_revisions(actor: Participant) -> QuerySet[ClaimRevision]:
    """A rater with ratings still to give reads only the claims that they typed in themselves."""
    revisions = unsealed_revisions(actor)
    return revisions.filter(submitted_by=actor) if why_not_read_claims(actor) else revisions


def readable_claims(actor: Participant) -> QuerySet[ClaimRevision]:
    return readable_revisions(actor).filter(correction=None)


def source_file(actor: Participant, claim_id: UUID) -> Attachment:
    revision = readable_revisions(actor).get(id=claim_id)
    if not revision.source_file:
        raise StoredFile.DoesNotExist
    return revision.source_file.read()
