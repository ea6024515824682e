"""The one analysis that pages, packs, commands and an auditor's recomputation all call."""

from evidencepack.core.analysis import accuracy
from evidencepack.core.analysis.costs import cost
from evidencepack.core.analysis.decision.commonest import fixed_answer
from evidencepack.core.analysis.decision.contest import Entry
from evidencepack.core.analysis.decision.entrants import Entrant, SideSets
from evidencepack.core.analysis.decision.recommendation import recommend
from evidencepack.core.analysis.decision.stability import stability
from evidencepack.core.analysis.details.describe import describe
from evidencepack.core.analysis.details.results import Details
from evidencepack.core.analysis.details.slices import weak_slices
from evidencepack.core.analysis.evidence import CandidateEvidence, Evidence
from evidencepack.core.analysis.frames import Frames, NotReviewedError
from evidencepack.core.analysis.item_scores import MAIN_PROMPT, ItemScores, by_variant
from evidencepack.core.analysis.judged import Judged
from evidencepack.core.analysis.layout import Layout
from evidencepack.core.analysis.measures import Performance
from evidencepack.core.analysis.pairs import compare_all
from evidencepack.core.analysis.results import METHOD_VERSION, Analysis, CandidateResult, Ungraded
from evidencepack.core.analysis.rubrics import rubric_results
from evidencepack.core.analysis.serving import models_returned, prompts_cut_short
from evidencepack.core.analysis.usage import usage
from evidencepack.core.errors import InputError
from evidencepack.core.scorers import ScorerName, Scoring, corpus_chrf


def analyse(evidence: Evidence, *, in_full: bool = True) -> Analysis:
    """The same evidence gives the same figures, whatever the order of its items, answers and scores.

    A short analysis leaves out the stability and the details. Every other figure is the same.
    """
    layout = Layout(evidence)
    frames, side_sets = Frames(layout, evidence.scoring, evidence.rules), SideSets(evidence)
    entrants, ungraded, judged = [], [], {}
    for candidate in evidence.candidates:
        prompts = _prompts(candidate, layout)
        judged[candidate.key] = Judged(candidate, prompts[MAIN_PROMPT], frames, evidence.judges)
        own = Performance(frames, prompts[MAIN_PROMPT], candidate.answers, judged[candidate.key])
        try:
            # Other prompts are never judged, so they cannot be set against a judged score.
            prompts = prompts if frames.quality_rubric is None else {MAIN_PROMPT: own.scores}
        except NotReviewedError as cause:
            ungraded.append(Ungraded(key=candidate.key, name=candidate.name, cause=str(cause)))
        else:
            entrants.append(Entrant(candidate, own, prompts, cost(candidate.offer.prices, own), side_sets))
    performances = {entrant.candidate.key: entrant.performance for entrant in entrants}
    candidates = [_result(entrant.candidate, entrant.prompts, layout, evidence.scoring) for entrant in entrants]
    scores = {key: own.scores for key, own in performances.items()}
    pairs = compare_all(scores, layout, is_binary=frames.is_binary)
    fixed = fixed_answer(frames)
    entries = [Entry(entrant, fixed) for entrant in entrants]
    comparisons, weak = weak_slices(scores, frames) if scores and (in_full or frames.mix.critical) else (0, [])
    recommendation = recommend(entries, candidates, pairs, ungraded, weak)
    return Analysis(
        method_version=METHOD_VERSION,
        items=len(layout.items),
        clusters=layout.clusters,
        is_binary=frames.is_binary,
        candidates=candidates,
        pairs=pairs,
        standings=[entry.standing for entry in entries],
        recommendation=recommendation,
        stability=stability(entries, evidence.judges)
        if in_full and entries and not recommendation.awaits_review
        else None,
        details=describe(evidence, frames, performances, comparisons, weak) if in_full else Details(),
        rubrics=rubric_results(judged, frames),
        ungraded=ungraded,
        judges_also_candidates=list(evidence.judges_also_candidates),
    )


def _prompts(candidate: CandidateEvidence, layout: Layout) -> dict[str, ItemScores]:
    prompts = by_variant(candidate.scores, layout)
    if MAIN_PROMPT not in prompts:
        # A candidate that was not run has no score, which is not the same as a score of 0.
        raise InputError(f"{candidate.name} has no answers to the main prompt, so it cannot be compared.")
    return prompts


def _result(
    candidate: CandidateEvidence, prompts: dict[str, ItemScores], layout: Layout, scoring: Scoring
) -> CandidateResult:
    scores = prompts[MAIN_PROMPT]
    answers = [answer for answer in candidate.answers if answer.variant == MAIN_PROMPT]
    return CandidateResult(
        key=candidate.key,
        name=candidate.name,
        **accuracy.overall(scores, layout),
        missing=scores.missing,
        outcomes=scores.outcomes,
        slices=accuracy.slices(scores, layout),
        repeats=scores.repeats,
        variants=accuracy.variants(prompts, layout),
        models=models_returned(answers),
        prompts_cut_short=prompts_cut_short(answers, layout),
        corpus_chrf=corpus_chrf(layout.items, answers) if scoring.scorer is ScorerName.CHRF else None,
        usage=usage(answers),
    )
