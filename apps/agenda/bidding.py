"""A vendor's steps."""

from collections.abc import Iterator

from apps.agenda.step import Draft, Status
from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import why_not_read_plan
from apps.vendors.permissions import why_not_submit
from apps.workflow.queries import submissions
from evidencepack.core.wording import count


def bidding(actor: Participant) -> Iterator[Draft]:
    offered, refusal = submissions(actor), why_not_submit(actor)
    claims = sum(len(each.claims) for each in offered)
    if refusal:
        is_early = actor.procurement.phase == Phase.PLANNING
        refusal = "Submissions have not opened." if is_early else "Submissions are closed."
    needs_a_candidate = refusal or (None if offered else "Enter a candidate first.")
    yield Draft("Read what the buyer needs", "plan", refusal=why_not_read_plan(actor), status=Status.READY)
    yield Draft(
        "Enter the systems that you offer",
        "candidates",
        is_done=bool(offered),
        refusal=refusal,
        note=f"{count(len(offered), 'candidate')}." if offered else "One candidate for each exact system.",
    )
    yield Draft(
        "Give your prices, facts and responses",
        "candidates",
        is_done=bool(offered) and all(each.offer for each in offered),
        refusal=needs_a_candidate,
        note="For each candidate. The plan says which of them count.",
    )
    yield Draft(
        "Submit your benchmark claims",
        "candidates",
        is_done=bool(claims),
        refusal=needs_a_candidate,
        note=f"{count(claims, 'claim')}." if claims else "The more conditions you disclose, the more they weigh.",
    )
