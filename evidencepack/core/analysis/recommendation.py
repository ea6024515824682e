"""The recommendation under the default plan: one criterion, quality, and no gates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from evidencepack.core import wording
from evidencepack.core.analysis.item_scores import ItemScores
from evidencepack.core.analysis.layout import Layout
from evidencepack.core.analysis.pairs import difference, paired
from evidencepack.core.analysis.results import CandidateResult, Difference, Pair, Recommendation, RecommendationOutcome
from evidencepack.core.stats.means import Means
from evidencepack.core.stats.power import items_to_settle


@dataclass(frozen=True)
class Lead:
    """The leader's lead over one rival."""

    rival: CandidateResult
    means: Means
    gap: Difference
    separated: bool

    @property
    def is_clear(self) -> bool:
        return self.gap.low > 0


def recommend(
    candidates: Sequence[CandidateResult], pairs: Sequence[Pair], scores: Mapping[str, ItemScores], layout: Layout
) -> Recommendation:
    if not candidates:
        return Recommendation(
            outcome=RecommendationOutcome.NOT_ENOUGH_EVIDENCE,
            headline="There is not enough evidence to recommend a candidate.",
            reasons=["No candidate has been evaluated."],
        )
    leader, *rivals = sorted(candidates, key=lambda candidate: (-candidate.score, candidate.name))
    if not rivals:
        return _unopposed(leader)
    separated = {frozenset((pair.a, pair.b)) for pair in pairs if pair.separated}
    leads = []
    for rival in rivals:
        means = paired(scores[leader.key], scores[rival.key], layout)
        leads.append(Lead(rival, means, difference(means), frozenset((leader.key, rival.key)) in separated))
    if all(lead.is_clear for lead in leads):
        return _clear_winner(leader, leads)
    return _unsettled(leader, leads, layout)


def _unopposed(candidate: CandidateResult) -> Recommendation:
    return Recommendation(
        outcome=RecommendationOutcome.CANDIDATE,
        candidate=candidate.key,
        headline=f"{candidate.name} is the only candidate evaluated.",
        reasons=[
            wording.result_sentence(candidate),
            "It is recommended only because it has no rival and the plan sets no minimum score. "
            "Whether that result is good enough is for the committee to judge.",
        ],
    )


def _clear_winner(leader: CandidateResult, leads: Sequence[Lead]) -> Recommendation:
    reasons = [wording.result_sentence(leader), _gap_sentence(leader, leads[0])]
    if len(leads) > 1:
        reasons.append("It is also ahead of every other candidate, each time by more than chance would explain.")
    else:
        reasons.append("That lead is more than chance would explain.")
    if doubted := [lead.rival.name for lead in leads if not lead.separated]:
        reasons.append(
            f"The stricter test in the table of pairs does not separate it from {wording.listed(doubted, 'or')}. "
            "That test allows for every pair compared, while the recommendation rests on the leader's own leads."
        )
    return Recommendation(
        outcome=RecommendationOutcome.CANDIDATE,
        candidate=leader.key,
        headline=f"{leader.name} is recommended.",
        reasons=reasons,
    )


def _unsettled(leader: CandidateResult, leads: Sequence[Lead], layout: Layout) -> Recommendation:
    close = [lead for lead in leads if not lead.is_clear]
    level = [lead.rival.name for lead in close if lead.gap.difference == 0]
    more_items = None if level else items_to_settle([lead.means for lead in close], len(layout.items))
    reasons = [wording.result_sentence(leader), *(_gap_sentence(leader, lead) for lead in close)]
    if separated := [lead.rival.name for lead in close if lead.separated]:
        reasons.append(
            f"The test in the table of pairs does separate it from {wording.listed(separated)}, but a recommendation "
            "needs the whole plausible range, which is more cautious, to show a lead."
        )
    if level:
        reasons.append(
            f"{wording.listed([leader.name, *level])} have exactly the same score, so the tie-break picks nobody, "
            "and there is no lead for more items to confirm."
        )
    else:
        reasons += [
            _what_would_settle_it(more_items, clustered=layout.clusters is not None),
            f"If a choice must be made now, the tie-break picks {leader.name}, which has the highest score.",
        ]
    contenders = wording.listed([leader.name, *(lead.rival.name for lead in close)])
    return Recommendation(
        outcome=RecommendationOutcome.NOT_ENOUGH_EVIDENCE,
        tie_break=None if level else leader.key,
        more_items=more_items,
        headline=f"There is not enough evidence to choose between {contenders}.",
        reasons=reasons,
    )


def _gap_sentence(leader: CandidateResult, lead: Lead) -> str:
    return wording.gap_sentence(leader.name, lead.rival.name, lead.gap)


def _what_would_settle_it(more_items: int | None, *, clustered: bool) -> str:
    if more_items is None:
        return "The lead could be chance, and it is too small for a test set of any practical size to confirm."
    items = wording.count(more_items, "more item") + (", from new clusters," if clustered else "")
    return f"The lead could be chance. If it is real, about {items} would probably settle it."
