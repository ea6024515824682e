from functools import partial

from apps.audit.models import committed
from apps.claims.benchmarks import CitedBenchmark
from apps.fit.models import Rating
from apps.fit.permissions import why_not_agree, why_not_rate
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant
from evidencepack.core.fit import Fit


def rate_fit(actor: Participant, benchmark: CitedBenchmark, *, fit: Fit) -> Rating:
    with acting(actor, partial(why_not_rate, subject={"benchmark_id": benchmark.id})):
        rating = Rating.objects.create(benchmark_id=benchmark.id, rater=actor, is_agreed=False, **committed(fit))
        record(actor, "fit.rated", f"rated the fit of {benchmark}", rating=rating.digest)
        return rating


def agree_fit(actor: Participant, benchmark: CitedBenchmark, *, fit: Fit) -> Rating:
    with acting(actor, partial(why_not_agree, subject={"benchmark_id": benchmark.id})):
        rating = Rating.objects.create(benchmark_id=benchmark.id, rater=actor, is_agreed=True, **committed(fit))
        record(actor, "fit.agreed", f"recorded the agreed fit of {benchmark}", rating=rating.digest)
        return rating
