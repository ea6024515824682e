from functools import partial

from apps.audit.models import committed
from apps.claims.models import Benchmark
from apps.fit.models import Rating
from apps.fit.permissions import why_not_agree, why_not_rate
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant
from evidencepack.core.fit import Fit


def rate_fit(actor: Participant, benchmark: Benchmark, *, fit: Fit) -> Rating:
    with acting(actor, partial(why_not_rate, benchmark=benchmark)):
        rating = Rating.objects.create(benchmark=benchmark, rater=actor, is_agreed=False, **committed(fit))
        record(actor, "fit.rated", f"rated the fit of {benchmark}", rating=rating.digest)
        return rating


def agree_fit(actor: Participant, benchmark: Benchmark, *, fit: Fit) -> Rating:
    with acting(actor, partial(why_not_agree, benchmark=benchmark)):
        rating = Rating.objects.create(benchmark=benchmark, rater=actor, is_agreed=True, **committed(fit))
        record(actor, "fit.agreed", f"recorded the agreed fit of {benchmark}", rating=rating.digest)
        return rating
