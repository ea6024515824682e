from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from apps.claims.benchmarks import CitedBenchmark, cited_benchmarks
from apps.claims.models import Benchmark, ClaimRevision
from apps.claims.queries import unsealed_revisions
from apps.files.models import Attachment, StoredFile
from apps.fit.models import Rating
from apps.fit.permissions import why_not_read_claims
from apps.procurements.models import Participant, Phase


@dataclass(frozen=True)
class Ratings:
    """The ratings of one thing, as far as one person may see them."""

    own: Rating | None
    first: list[Rating]
    set_aside: list[Rating]
    """First ratings of members who have since been recused. They stay on record, and do not count."""
    agreed: Rating | None
    given: int
    """How many people have rated, whether or not their ratings can be seen."""
    is_agreed: bool


@dataclass(frozen=True)
class BenchmarkRatings(Ratings):
    benchmark: CitedBenchmark

    @property
    def subject(self) -> dict[str, object]:
        return {"benchmark_id": self.benchmark.id}


def benchmark_ratings(actor: Participant) -> list[BenchmarkRatings]:
    cited, given = cited_benchmarks(actor), defaultdict(list)
    ratings = Rating.objects.filter(benchmark__procurement=actor.procurement).select_related("rater__user")
    for rating in ratings.order_by("created_at"):
        given[rating.benchmark_id].append(rating)
    return [BenchmarkRatings(**vars(ratings_seen_by(actor, given[each.id])), benchmark=each) for each in cited]


def has_benchmarks(actor: Participant) -> bool:
    return unsealed_revisions(actor).exists()


def ratings_of(actor: Participant, benchmark_id: UUID) -> BenchmarkRatings:
    for ratings in benchmark_ratings(actor):
        if ratings.benchmark.id == benchmark_id:
            return ratings
    raise Benchmark.DoesNotExist


def ratings_seen_by(actor: Participant, given: list[Rating]) -> Ratings:
    first = [rating for rating in given if not rating.is_agreed and not rating.rater.recused_at]
    agreed = [rating for rating in given if rating.is_agreed]
    own = next((rating for rating in first if rating.rater_id == actor.id), None)
    # Raters see colleagues' ratings after giving their own; auditors, once the committee has agreed.
    shown = actor.procurement.phase == Phase.DECIDED or bool(own if actor.is_on_committee else agreed)
    return Ratings(
        own=own,
        first=first if shown else [],
        agreed=agreed[-1] if shown and agreed else None,
        set_aside=[rating for rating in given if shown and not rating.is_agreed and rating.rater.recused_at],
        given=len(first),
        is_agreed=bool(agreed),
    )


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
