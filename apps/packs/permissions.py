from apps.evaluations.queries import evaluation, runs
from apps.fit.permissions import why_not_read_claims
from apps.jobs.models import JobState
from apps.packs.assembly import assemble_pack
from apps.packs.queries import correction_open, issuing, passages
from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import chair_during, committee_only, only_during, why_not_enter
from apps.procurements.queries import buyers_people
from evidencepack.core.documents import Document
from evidencepack.core.pack.document import Pack
from evidencepack.core.pack.local import RunState
from evidencepack.core.placement import Section
from evidencepack.core.procedure import Stance
from evidencepack.core.wording import count, listed


def _why_pack_is_closed(actor: Participant) -> str | None:
    issued = issuing(actor)
    if issued and not correction_open(actor) and not (issued.job and issued.job.state == JobState.FAILED):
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


def why_not_comment(actor: Participant) -> str | None:
    refusal = committee_only(actor, "comment") or only_during(actor, "comment", Phase.EVALUATION, Phase.DECIDED)
    return refusal or _why_not_before_rating(actor) or _why_pack_is_closed(actor)


def why_not_sign_off(actor: Participant) -> str | None:
    if actor.is_on_committee and actor.procurement.phase == Phase.EVALUATION:
        return "The pack can be approved once the decision has been recorded."
    deed = "approve the pack"
    return committee_only(actor, deed) or only_during(actor, deed, Phase.DECIDED) or _why_pack_is_closed(actor)


class Need(Document):
    words: str
    is_met: bool


class Readiness(Document):
    needs: list[Need]
    fingerprint: str


def readiness(actor: Participant, pack: Pack | None = None) -> Readiness:
    pack = pack or assemble_pack(actor)
    process, reasons = pack.process, pack.local.passages.get(Section.VERDICT)
    needs = [
        Need(words="The candidates' answers have been scored", is_met=bool(pack.local.analysis)),
        Need(words="The committee's reasons are written", is_met=bool(reasons and reasons.text)),
        Need(words="The decision is recorded", is_met=bool(pack.local.decision)),
    ]
    committee = [each for each in buyers_people(actor) if each.is_on_committee and not each.recused_at]
    approving = {each.person_id for each in process.sign_offs if each.counts}
    dissenting = {each.person_id for each in process.sign_offs if each.stance is Stance.DISSENT}
    # A chair approves by issuing.
    issuer = actor if actor.is_chair else committee[0]
    approving |= {str(issuer.id)} - dissenting
    if len(committee) > 1 or dissenting:
        waiting = [str(each) for each in committee if str(each.id) not in approving | dissenting]
        words = (
            f"The pack needs {count(process.approvals_needed, 'approval')}, and has {len(approving)} with the chair's"
        )
        needs.append(
            Need(
                words=f"{words}. Not heard from: {listed(waiting)}" if waiting else words,
                is_met=len(approving) >= process.approvals_needed,
            )
        )
    return Readiness(needs=needs, fingerprint=process.substance_fingerprint)


def why_not_issue(actor: Participant) -> str | None:
    if actor.is_chair and actor.procurement.phase == Phase.EVALUATION:
        return "Record the decision first."
    if refusal := chair_during(actor, "issue the pack", Phase.DECIDED) or _why_pack_is_closed(actor):
        return refusal
    return next((f"{need.words}." for need in readiness(actor).needs if not need.is_met), None)
