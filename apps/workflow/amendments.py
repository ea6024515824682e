"""Changes made once planning was over. All vendors see them, and the pack lists them."""

from apps.audit.models import CommittedRecord
from apps.evaluations.basis import latest_test_sets
from apps.evaluations.models import MAIN
from apps.procurements.models import Participant
from apps.procurements.permissions import why_not_read_plan
from apps.procurements.queries import plan_versions
from evidencepack.core.errors import require
from evidencepack.core.pack.process import Change


def amendments(actor: Participant) -> list[Change]:
    plans, procurement = plan_versions(actor), actor.procurement
    changed: list[tuple[CommittedRecord, str, str]] = [
        (each, f"Plan, version {each.number}", each.reason) for each in plans if each.reason
    ]
    changed += [
        # A misuse set's name would tell vendors what to prepare for.
        (each, "A further test set" if each.name and actor.is_vendor else str(each), each.terms.reason)
        for each in procurement.test_sets.all()
        if each.terms.reason
    ]
    first_results = procurement.results.order_by("created_at").values_list("created_at", flat=True).first()
    return [
        Change(
            made_at=record.created_at,
            subject=subject,
            reason=reason,
            fingerprint=record.digest,
            after_results=bool(first_results and first_results < record.created_at),
        )
        for record, subject, reason in sorted(changed, key=lambda each: each[0].created_at)
    ]


def published_fingerprint(actor: Participant) -> str:
    """Of the test set. It is salted, so vendors can hold the buyer to it and learn nothing from it."""
    require(why_not_read_plan(actor))
    test_set = latest_test_sets(actor.procurement).get(MAIN)
    return test_set.digest if test_set else ""
