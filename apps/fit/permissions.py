from collections.abc import Mapping

from apps.claims.queries import standing_claims
from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import chair_during, committee_only, only_during

Subject = Mapping[str, object]
"""The fields that say what a rating is of."""


def _has_rated(actor: Participant, subject: Subject) -> bool:
    return actor.ratings.filter(is_agreed=False, **subject).exists()


def why_not_rate_now(actor: Participant) -> str | None:
    return committee_only(actor, "rate") or only_during(actor, "rate", Phase.EVALUATION)


def why_not_rate(actor: Participant, subject: Subject) -> str | None:
    if _has_rated(actor, subject):
        return "You have rated this. First ratings stay as they were given."
    return why_not_rate_now(actor)


def why_not_agree(actor: Participant, subject: Subject) -> str | None:
    if refusal := chair_during(actor, "record the agreed rating", Phase.EVALUATION):
        return refusal
    return None if _has_rated(actor, subject) else "Give your own rating first, before you see your colleagues'."


def why_not_read_claims(actor: Participant) -> str | None:
    """One source file can hold many scores, so all of a rater's ratings must be in before any claim is shown."""
    if not actor.is_on_committee or actor.procurement.phase == Phase.DECIDED:
        return None
    rated = actor.ratings.filter(is_agreed=False, benchmark__isnull=False).values("benchmark")
    if standing_claims(actor).exclude(benchmark__in=rated).exists():
        return (
            "Claims stay hidden until you have rated the fit of every benchmark, so that no score sways your ratings."
        )
    return None
