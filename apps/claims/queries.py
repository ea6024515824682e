"""Claims as far as the seal allows. Raters must not see them too early, so pages read them through `apps.fit`."""

from django.db.models import QuerySet

from apps.claims.models import Benchmark, ClaimRevision
from apps.procurements.models import Participant
from apps.procurements.permissions import why_not_read_record
from apps.vendors.queries import candidates
from evidencepack.core.errors import require


def unsealed_revisions(actor: Participant) -> QuerySet[ClaimRevision]:
    found = ClaimRevision.objects.filter(candidate__in=candidates(actor))
    return found.select_related("candidate__vendor", "benchmark", "source_file").order_by("created_at")


def standing_claims(actor: Participant) -> QuerySet[ClaimRevision]:
    return unsealed_revisions(actor).filter(correction=None)


def cited_benchmarks(actor: Participant) -> QuerySet[Benchmark]:
    """In order of name: the order of arrival would hint at who cited each."""
    require(why_not_read_record(actor))
    return Benchmark.objects.filter(id__in=standing_claims(actor).values("benchmark")).order_by("key")
