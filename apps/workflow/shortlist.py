"""Benchmarks are a fair first filter: the chair says who goes on to be evaluated, and why."""

from apps.audit.models import committed
from apps.fit.permissions import why_not_read_claims
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import chair_during
from apps.vendors.models import Candidate
from evidencepack.core.candidates import Shortlisting
from evidencepack.core.errors import InputError


def why_not_shortlist(actor: Participant) -> str | None:
    if refusal := chair_during(actor, "shortlist", Phase.EVALUATION):
        return refusal
    return why_not_read_claims(actor) and "Rate the fit of every benchmark first."


def shortlist(actor: Participant, candidate: Candidate, *, shortlisting: Shortlisting) -> None:
    with acting(actor, why_not_shortlist):
        if not shortlisting.shortlisted and candidate.runs.exists():
            message = f"{candidate} has been run. Leaving it out now would be choosing by its results."
            raise InputError(message, field="shortlisted")
        entry = candidate.shortlistings.create(**committed(shortlisting))
        candidate.is_left_out = not shortlisting.shortlisted
        candidate.save(update_fields=["is_left_out"])
        summary = f"shortlisted {candidate}" if shortlisting.shortlisted else f"left {candidate} off the shortlist"
        record(actor, "candidate.shortlisted", summary, shortlisting=entry.digest)
