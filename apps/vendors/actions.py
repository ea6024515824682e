from dataclasses import replace
from functools import partial

from apps.audit.models import committed
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant
from apps.procurements.refresh import refresh_results
from apps.vendors.models import Candidate, vendor_of
from apps.vendors.permissions import why_not_describe, why_not_submit
from evidencepack.core import candidates
from evidencepack.core.closed_text import ProseRule
from evidencepack.core.errors import InputError
from evidencepack.core.placement import Section

MOST_CANDIDATES_EACH = 30

_CATALOGUE = ProseRule()


def add_candidate(actor: Participant, *, system: candidates.Candidate, rule: ProseRule = _CATALOGUE) -> Candidate:
    with acting(actor, why_not_submit) as procurement:
        candidate = Candidate(procurement=procurement, vendor=vendor_of(actor))
        _save(candidate, system, rule)
        record(
            actor,
            "candidate.added",
            f"entered {candidate.in_the_chain}",
            candidate=candidate.digest,
            about=candidate.about_digest,
        )
        # Its name may be a rival's, and then the results must tell the two apart.
        refresh_results(procurement)
        return candidate


def change_candidate(
    actor: Participant, candidate: Candidate, *, system: candidates.Candidate, rule: ProseRule = _CATALOGUE
) -> Candidate:
    with acting(actor, partial(why_not_describe, candidate=candidate)):
        candidate.refresh_from_db()
        candidate.earlier.create(content=candidate.content, salt=candidate.salt, digest=candidate.digest)
        _save(candidate, system, rule)
        record(
            actor,
            "candidate.changed",
            f"changed {candidate.in_the_chain}",
            candidate=candidate.digest,
            about=candidate.about_digest,
        )
        return candidate


def withdraw_candidate(actor: Participant, candidate: Candidate) -> None:
    """With its offer and claims. Nobody on the buyer's side will ever see them."""
    with acting(actor, partial(why_not_describe, candidate=candidate)):
        candidate.is_withdrawn = True
        candidate.save(update_fields=["is_withdrawn"])
        record(
            actor,
            "candidate.withdrawn",
            f"withdrew {candidate.in_the_chain}",
            candidate=candidate.digest,
            about=candidate.about_digest,
        )


def _save(candidate: Candidate, system: candidates.Candidate, rule: ProseRule) -> None:
    # Only the submitter's own candidates are compared, or a refusal would reveal a rival's.
    siblings = candidate.procurement.candidates.filter(vendor=candidate.vendor, is_withdrawn=False).exclude(
        id=candidate.id
    )
    if len(siblings) >= MOST_CANDIDATES_EACH:
        raise InputError(f"You can enter at most {MOST_CANDIDATES_EACH} candidates.")
    if any(str(sibling).casefold() == system.name.casefold() for sibling in siblings):
        raise InputError(f"You already have a candidate called {system.name}.", field="name")
    if system.is_baseline and candidate.vendor:
        raise InputError("Only the chair can enter the tool in use today.", field="is_baseline")
    replace(rule, names=[system.name, system.model]).check(Section.CANDIDATES, system)
    for field, value in committed(system).items():
        setattr(candidate, field, value)
    candidate.system = system
    candidate.save()
