"""From the committee's reasons to the signed pack, and reading the record."""

from collections.abc import Iterator

from apps.agenda.step import Draft, Status, until_the_evaluation
from apps.packs.assembly import assemble_pack
from apps.packs.permissions import why_not_decide, why_not_issue, why_not_sign_off, why_not_write
from apps.packs.queries import issuing, passages
from apps.procurements.models import Participant, Phase
from evidencepack.core.placement import Section


def deciding(actor: Participant) -> Iterator[Draft]:
    written, is_decided = passages(actor).get(Section.VERDICT), actor.procurement.phase == Phase.DECIDED
    yield Draft(
        "Write the committee's reasons",
        "write",
        arguments=(Section.VERDICT,),
        is_done=bool(written and written.passage.text),
        refusal=until_the_evaluation(actor, why_not_write(actor)),
        note="They go in the verdict, where benchmark scores may not.",
        status=Status.TO_DO if actor.is_chair else Status.OPTIONAL,
        done_page="pack",
    )
    if not actor.is_chair:
        refusal = until_the_evaluation(actor, why_not_sign_off(actor))
        yield Draft("Approve the pack, or dissent", "pack", is_done=_has_signed_off(actor, refusal), refusal=refusal)
        return
    refusal = until_the_evaluation(actor, why_not_decide(actor))
    yield Draft("Record the decision", "decide", is_done=is_decided, refusal=refusal, done_page="pack")
    refusal = why_not_issue(actor) if is_decided else "Record the decision first."
    is_issued = bool(refusal and issuing(actor))
    yield Draft(
        "Issue the signed pack", "issue", is_done=is_issued, refusal=refusal, done_page="issued", outlasts_decision=True
    )


def _has_signed_off(actor: Participant, refusal: str | None) -> bool:
    has_ever = actor.procurement.sign_offs.filter(author=actor).exists()
    if refusal or not has_ever:
        return has_ever
    return any(each.is_current and each.person_id == str(actor.id) for each in assemble_pack(actor).process.sign_offs)


def reading(actor: Participant) -> Iterator[Draft]:
    ready = Status.READY
    yield Draft("Read the plan", "plan", status=ready)
    yield Draft("Read the results", "results", refusal=until_the_evaluation(actor, None), status=ready)
    yield Draft("Read the pack", "pack", status=ready, note="A draft until the chair issues it.")
    yield Draft("Read the audit trail", "audit", status=ready)
    yield Draft(
        "Download and verify the signed pack",
        "issued",
        refusal=None if issuing(actor) else "The chair has not issued it yet.",
        note="You can check it offline.",
        status=ready if actor.is_on_committee else Status.TO_DO,
        outlasts_decision=True,
    )
