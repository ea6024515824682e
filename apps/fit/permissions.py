from apps.claims.models import Benchmark
from apps.claims.queries import cited_benchmarks
from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import chair_during, committee_only, only_during


def _has_rated(actor: Participant, benchmark: Benchmark) -> bool:
    return actor.ratings.filter(benchmark=benchmark, is_agreed=False).exists()


def why_not_rate_now(actor: Participant) -> str | None:
    return committee_only(actor, "rate fit") or only_during(actor, "rate fit", Phase.EVALUATION)


def why_not_rate(actor: Participant, benchmark: Benchmark) -> str | None:
    if _has_rated(actor, benchmark):
        return "You have rated this benchmark. First ratings stay as they were given."
    return why_not_rate_now(actor)


def why_not_agree(actor: Participant, benchmark: Benchmark) -> str | None:
    if refusal := chair_during(actor, "record the agreed rating", Phase.EVALUATION):
        return refusal
    return None if _has_rated(actor, benchmark) else "Give your own rating first, before you see your colleagues'."


def why_not_read_claims(actor: Participant) -> str | None:
    """One source file can hold many scores, so all of a rater's ratings must be in before any claim is shown."""
    if not actor.is_on_committee or actor.procurement.phase == Phase.DECIDED:
        return None
    rated = actor.ratings.filter(is_agreed=False).values("benchmark")
    if cited_benchmarks(actor).exclude(id__in=rated).exists():
        return (
            "Claims stay hidden until you have rated the fit of every benchmark, so that no score sways your ratings."
        )
    return None
