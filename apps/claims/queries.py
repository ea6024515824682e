"""Claims as far as the seal allows. Raters must not see them too early, so pages read them through `apps.fit`."""

from django.db.models import QuerySet

from apps.claims.models import ClaimRevision
from apps.procurements.models import Participant
from apps.vendors.queries import candidates


def unsealed_revisions(actor: Participant) -> QuerySet[ClaimRevision]:
    found = ClaimRevision.objects.filter(candidate__in=candidates(actor))
    return found.select_related("candidate__vendor", "benchmark", "source_file").order_by("created_at")


def standing_claims(actor: Participant) -> QuerySet[ClaimRevision]:
    return unsealed_revisions(actor).filter(correction=None)
