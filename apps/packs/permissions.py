from apps.evaluations.queries import evaluation, runs
from apps.fit.permissions import why_not_read_claims
from apps.jobs.models import JobState
from apps.packs.queries import issuing, passages
from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import chair_during, committee_only, only_during, why_not_enter
from evidencepack.core.pack.local import RunState
from evidencepack.core.placement import Section


def _why_pack_is_closed(actor: Participant) -> str | None:
    issued = issuing(actor)
    if issued and not (issued.job and issued.job.state == JobState.FAILED):
        return "The pack has been issued, so it can no longer change."
    return None


def _why_not_before_rating(actor: Participant) -> str | None:
    """Text is checked against the claims, and a refusal would show a rater what they are."""
    return "Rate the fit of every benchmark first." if why_not_read_claims(actor) else None


def why_not_write(actor: Participant) -> str | None:
    if actor.procurement.phase == Phase.DECIDED:
        return chair_during(actor, "change the pack after the decision", Phase.DECIDED) or _why_pack_is_closed(actor)
    deed = "write in the pack"
    return committee_only(actor, deed) or only_during(actor, deed, Phase.EVALUATION) or _why_not_before_rating(actor)


def why_not_decide(actor: Participant) -> str | None:
    if refusal := why_not_enter(actor, Phase.DECIDED, "record the decision") or _why_not_before_rating(actor):
        return refusal
    if any(standing.run.state == RunState.UNDER_WAY for standing in runs(actor)):
        return "A run is still under way. Wait for it, or cancel it."
    if actor.procurement.judges.filter(is_working=True).exists():
        return "A judge is still at work. Wait for it, or pause it."
    current = evaluation(actor)
    if not current.results:
        return "Wait for the answers to be scored." if current.job else "Evaluate at least one candidate first."
    reasons = passages(actor).get(Section.VERDICT)
    return None if reasons and reasons.passage.text else "Write the committee's reasons first."


def why_not_issue(actor: Participant) -> str | None:
    if actor.is_chair and actor.procurement.phase == Phase.EVALUATION:
        return "Record the decision first."
    return chair_during(actor, "issue the pack", Phase.DECIDED) or _why_pack_is_closed(actor)
