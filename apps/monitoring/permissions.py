from apps.monitoring.award import winner_key
from apps.monitoring.models import Check, Watch
from apps.packs.queries import issuing
from apps.procurements.models import Participant
from apps.procurements.permissions import chair_only, why_not_read_record
from evidencepack.core.pack.local import RunState


def why_not_read_monitoring(actor: Participant) -> str | None:
    if refusal := why_not_read_record(actor):
        return refusal
    return None if winner_key(actor.procurement) else "Monitoring starts once an award has been made."


def why_not_watch(actor: Participant) -> str | None:
    return chair_only(actor, "monitor the winner") or why_not_read_monitoring(actor)


def why_not_check(actor: Participant) -> str | None:
    if refusal := why_not_watch(actor):
        return refusal
    return None if Watch.objects.filter(procurement=actor.procurement).exists() else "Set up the watch first."


def why_not_issue_addendum(actor: Participant) -> str | None:
    if refusal := why_not_check(actor):
        return refusal
    if not Check.objects.filter(watch__procurement=actor.procurement, state=RunState.COMPLETE).exists():
        return "An addendum reports on a check. Wait for one to finish."
    issued = issuing(actor)
    return None if issued and issued.pack.file else "An addendum adds to the pack. Issue the pack first."
