"""Why nobody can be recommended until answers have been graded, or their judge checked."""

from collections.abc import Mapping, Sequence

from evidencepack.core import wording
from evidencepack.core.analysis.decision.contest import Entry
from evidencepack.core.analysis.decision.reasons import MOST_NAMED
from evidencepack.core.analysis.decision.results import Recommendation, RecommendationOutcome
from evidencepack.core.analysis.results import CandidateResult, Ungraded


def waiting(
    running: Sequence[Entry], ungraded: Sequence[Ungraded], results: Mapping[str, CandidateResult]
) -> Recommendation | None:
    """None when nothing waits. `running` are the candidates with a score that have failed no gate."""
    running = sorted(running, key=lambda entry: -results[entry.key].score)
    gaps = [(entry, each) for entry in running for each in entry.standing.criteria if each.awaits_review]
    if not (ungraded or gaps):
        return None
    reasons = [f"{each.name} has no score and meets no gate, because {each.cause}." for each in ungraded[:MOST_NAMED]]
    if rest := ungraded[MOST_NAMED:]:
        reasons.append(f"There is also no score for {wording.count(len(rest), 'more candidate')}.")
    if running:
        reasons.append(wording.result_sentence(results[running[0].key]))
    if gaps:
        entry, criterion = gaps[0]
        others = f" Points wait for reviewers in {wording.count(len(gaps) - 1, 'more place')}." if gaps[1:] else ""
        reasons.append(f"{entry.name} has no points for “{criterion.name}” yet, because {criterion.basis}.{others}")
        reasons.append(
            "A model judge can favour one candidate, so its verdicts count only once people have reviewed a random "
            "sample of the answers."
        )
    cause = "every candidate’s answers have been graded" if ungraded else "people have reviewed a sample of answers"
    return Recommendation(
        outcome=RecommendationOutcome.NOT_ENOUGH_EVIDENCE,
        headline=f"There is not enough evidence to recommend a candidate until {cause}.",
        reasons=reasons,
        awaits_review=True,
    )
