"""The evidence that an author can cite, each piece as a sentence that carries its interval or its conditions."""

from urllib.parse import quote

from evidencepack.core import wording
from evidencepack.core.narrative import Passage
from evidencepack.core.pack.corroboration import ClaimRecord, Corroboration
from evidencepack.core.pack.local import Local


def local_citations(local: Local) -> dict[str, str]:
    """Under the keys `result:<candidate>`, `lead:<a>:<b>` and `slice:<candidate>:<column>:<value>`."""
    analysis = local.analysis
    if analysis is None:
        return {}
    names = analysis.names
    results = {f"result:{result.key}": wording.result_sentence(result) for result in analysis.candidates}
    # In the order of the keys, so that a citation outlives a change of leader.
    leads = {":".join(["lead", *sorted([p.a, p.b])]): wording.pair_sentence(p, names) for p in analysis.pairs}
    slices = {
        f"slice:{result.key}:{quote(part.column)}:{quote(part.value)}": wording.slice_sentence(result.name, part)
        for result in analysis.candidates
        for part in result.slices
    }
    return results | leads | slices


def claim_citations(corroboration: Corroboration | None) -> dict[str, str]:
    """Under the keys `claim:<id>`."""
    return {f"claim:{record.id}": _claim_sentence(record) for record in corroboration.claims} if corroboration else {}


def cited(passage: Passage, available: dict[str, str]) -> list[str]:
    """What to print under a passage. Evidence that has since gone, such as a withdrawn claim, is left out."""
    return [available[key] for key in dict.fromkeys(passage.citations) if key in available]


def _claim_sentence(record: ClaimRecord) -> str:
    claim, strength = record.claim, record.strength
    conditions = "; ".join(f"{name.lower()}: {statement}" for name, statement in claim.named_conditions.items())
    fit = "No fit has been agreed" if strength.fit_weight is None else f"Fit weight {strength.fit_weight:.1f} out of 1"
    if strength.zero_axes:
        fit += f", with 0 for {wording.listed(strength.zero_axes).lower()}"
    return (
        f"{record.candidate_name} is claimed to score {claim.metric.figure} ({claim.metric.name}) on "
        f"{record.benchmark}, {claim.tested.task} ({conditions}). {fit}. Strength: {strength.grade}."
    )
