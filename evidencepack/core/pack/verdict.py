"""The decision in words, and how it stands to the recommendation."""

from evidencepack.core.analysis.results import Analysis, RecommendationOutcome
from evidencepack.core.pack.local import Local


def decision_sentence(local: Local) -> str:
    if local.decision is None:
        return "No decision has been recorded yet."
    award = local.decision.decision.award
    return "No award is made." if award is None else f"The award goes to {local.names[award]}."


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
    if recommendation.tie_break is not None:
        return None if award == recommendation.tie_break else f"whose tie-break picks {names[recommendation.tie_break]}"
    scores = {result.key: result.score for result in analysis.candidates}
    return None if scores[award] == max(scores.values()) else "under which other candidates tie for the highest score"
