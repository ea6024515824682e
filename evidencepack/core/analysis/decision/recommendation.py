"""One of the three outcomes."""

from collections.abc import Sequence

from evidencepack.core.analysis.decision.checks import ROUNDING_ERROR
from evidencepack.core.analysis.decision.contest import Contest, Entry, Sheet
from evidencepack.core.analysis.decision.critical import critical_losses
from evidencepack.core.analysis.decision.reasons import Case
from evidencepack.core.analysis.decision.results import GateStatus, Lead, Recommendation, RecommendationOutcome
from evidencepack.core.analysis.decision.versions import AS_MEASURED, Grown
from evidencepack.core.analysis.decision.waiting import waiting
from evidencepack.core.analysis.details.results import WeakSlice
from evidencepack.core.analysis.results import CandidateResult, Pair, Ungraded
from evidencepack.core.stats.power import Doubt, growth, items_to_settle


def recommend(
    entries: Sequence[Entry],
    results: Sequence[CandidateResult],
    pairs: Sequence[Pair],
    ungraded: Sequence[Ungraded],
    weak: Sequence[WeakSlice],
) -> Recommendation:
    ranked = sorted(entries, key=lambda entry: (-round(entry.standing.points, 9), entry.name, entry.key))
    by_key = {result.key: result for result in results}
    if wait := waiting([entry for entry in ranked if entry.standing.status is not GateStatus.FAILED], ungraded, by_key):
        return wait
    if not entries:
        return Recommendation(
            outcome=RecommendationOutcome.NOT_ENOUGH_EVIDENCE,
            headline="There is not enough evidence to recommend a candidate.",
            reasons=["No candidate has been evaluated."],
        )
    contest, frames = Contest.of(ranked, AS_MEASURED), ranked[0].entrant.performance.frames
    running = [sheet for sheet in contest.sheets if sheet.entry.standing.status is not GateStatus.FAILED]
    leads = [_lead(running[0], rival) for rival in running[1:]]
    case = Case(
        standings=[entry.standing for entry in ranked],
        leads=leads,
        results=by_key,
        pairs=pairs,
        rules=frames.rules,
        is_reweighted=frames.mix.weights is not None,
        is_clustered=frames.layout.clusters is not None,
        critical_losses=critical_losses(ranked, [sheet.entry for sheet in running], weak),
    )
    if not running:
        headline, reasons = case.none_qualifies()
        return Recommendation(outcome=RecommendationOutcome.NONE_QUALIFIES, headline=headline, reasons=reasons)
    leader = running[0].entry
    if contest.is_recommended.item():
        headline, reasons = case.recommended()
        return Recommendation(
            outcome=RecommendationOutcome.CANDIDATE,
            candidate=leader.key,
            headline=headline,
            reasons=reasons,
            leader=leader.key,
            leads=leads,
        )
    tie_break = ranked[first].key if (first := contest.first.item()) >= 0 else None
    close = [rival for rival, lead in zip(running[1:], leads, strict=True) if not lead.is_clear]
    more_items = _more_items(running[0], close, len(frames.layout.items))
    headline, reasons = case.unsettled(tie_break, more_items)
    return Recommendation(
        outcome=RecommendationOutcome.NOT_ENOUGH_EVIDENCE,
        tie_break=tie_break,
        more_items=more_items,
        headline=headline,
        reasons=reasons,
        leader=leader.key,
        leads=leads,
    )


def _lead(leader: Sheet, rival: Sheet) -> Lead:
    points, low, high, _ = (part.item() for part in leader.lead_over(rival))
    points = points if points > ROUNDING_ERROR else 0
    return Lead(rival=rival.entry.key, points=points, low=low, high=high, is_clear=low > ROUNDING_ERROR)


def _more_items(leader: Sheet, close: Sequence[Sheet], items: int) -> int | None:
    grown = Grown(growth(items))
    larger, doubts = Sheet(leader.entry, grown), []
    for check in leader.entry.checks:
        if check.result.status is GateStatus.NOT_SHOWN:
            if (doubt := check.doubt(grown)) is None:
                return None
            doubts.append(doubt)
    for rival in close:
        doubts.append(Doubt(larger.lead_over(Sheet(rival.entry, grown)).low, leader.lead_over(rival).error.item()))
    return items_to_settle(doubts, items)
