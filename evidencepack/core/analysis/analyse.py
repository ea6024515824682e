"""The one analysis that pages, packs, commands and an auditor's recomputation all call."""

from evidencepack.core.analysis import accuracy
from evidencepack.core.analysis.evidence import CandidateEvidence, Evidence
from evidencepack.core.analysis.item_scores import MAIN_PROMPT, ItemScores, by_variant
from evidencepack.core.analysis.layout import Layout
from evidencepack.core.analysis.pairs import compare_all
from evidencepack.core.analysis.recommendation import recommend
from evidencepack.core.analysis.results import METHOD_VERSION, Analysis, CandidateResult
from evidencepack.core.analysis.serving import models_returned, prompts_cut_short
from evidencepack.core.analysis.usage import usage
from evidencepack.core.errors import InputError
from evidencepack.core.scorers import ScorerName, Scoring, corpus_chrf


def analyse(evidence: Evidence) -> Analysis:
    """The same evidence gives the same figures, whatever the order of its items, answers and scores."""
    layout = Layout(evidence)
    candidates, scores = [], {}
    for candidate in evidence.candidates:
        prompts = by_variant(candidate.scores, layout)
        if MAIN_PROMPT not in prompts:
            # A candidate that was not run has no score, which is not the same as a score of 0.
            raise InputError(f"{candidate.name} has no answers to the main prompt, so it cannot be compared.")
        candidates.append(_result(candidate, prompts, layout, evidence.scoring))
        scores[candidate.key] = prompts[MAIN_PROMPT]
    pairs = compare_all(scores, layout, is_binary=evidence.scoring.is_binary)
    return Analysis(
        method_version=METHOD_VERSION,
        items=len(layout.items),
        clusters=layout.clusters,
        is_binary=evidence.scoring.is_binary,
        candidates=candidates,
        pairs=pairs,
        recommendation=recommend(candidates, pairs, scores, layout),
    )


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
