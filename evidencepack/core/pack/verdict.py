"""The decision in words, and how it stands to the recommendation."""

from collections.abc import Mapping
from itertools import accumulate

from evidencepack.core.analysis.decision.results import GateStatus
from evidencepack.core.analysis.results import Analysis, RecommendationOutcome
from evidencepack.core.narrative import Decision, Passage
from evidencepack.core.pack.local import Local
from evidencepack.core.placement import Section

PAGE_CHARACTERS = 5_000
CITATION_CHARACTERS = 180


def decision_sentence(local: Local) -> str:
    if local.decision is None:
        return "No decision has been recorded yet."
    return award_sentence(local.decision.decision, local.names)


def award_sentence(decision: Decision, names: Mapping[str, str]) -> str:
    return "No award is made." if decision.award is None else f"The award goes to {names[decision.award]}."


def departure(local: Local) -> str | None:
    """A sentence saying that the decision departs from the recommendation, or None when it does not."""
    if local.decision is None:
        return None
    award, analysis = local.decision.decision.award, local.analysis
    if award is not None and (analysis is None or award not in analysis.names):
        return f"This decision rests on no local result: {local.names[award]} was not measured on the test set."
    advice = _advice_against(award, analysis) if analysis else None
    return f"This decision departs from the recommendation, {advice}." if advice else None


def _advice_against(award: str | None, analysis: Analysis) -> str | None:
    recommendation, names = analysis.recommendation, analysis.names
    if recommendation.candidate is not None:
        return None if award == recommendation.candidate else f"which is {names[recommendation.candidate]}"
    if award is None:
        return None
    if recommendation.outcome is RecommendationOutcome.NONE_QUALIFIES:
        return "which is that no candidate qualifies"
    standings = {each.candidate: each for each in analysis.standings}
    if failed := standings[award].gates_that_are(GateStatus.FAILED):
        return f"under which {names[award]} failed the gate “{failed[0].name}”"
    if recommendation.tie_break is not None:
        return None if award == recommendation.tie_break else f"whose tie-break picks {names[recommendation.tie_break]}"
    best = max(standings.values(), key=lambda each: (list(GateStatus).index(each.status), each.points))
    own = standings[award]
    if own.status is not best.status:
        return f"under which {names[award]} has not shown that it meets every gate"
    if own.points + own.open_points >= best.points - 1e-9:
        return None
    ahead = "have more points" if best.unknown or own.unknown else "tie for the highest score"
    return f"under which other candidates {ahead}"


def reasons_that_fit(local: Local, analysis: Analysis) -> list[str]:
    """When names and the committee's words are very long, the last reasons move to section 7 to keep one page."""
    advice, passage = analysis.recommendation, local.passages.get(Section.VERDICT, Passage())
    beside = [advice.headline, passage.text]
    beside += [analysis.stability.sentence] if analysis.stability else []
    beside += [local.decision.decision.conditions] if local.decision else []
    room = PAGE_CHARACTERS - sum(map(len, beside)) - CITATION_CHARACTERS * len(passage.citations)
    lengths = accumulate(map(len, advice.reasons))
    return [reason for reason, used in zip(advice.reasons, lengths, strict=True) if used <= room]
