"""Turn stored answers into scores. docs/scoring.md gives the rules."""

from evidencepack.core.scorers.chrf import corpus_chrf
from evidencepack.core.scorers.grading import Grader, answer_key, check_key, score_answers
from evidencepack.core.scorers.scoring import ScorerName, Scoring
from evidencepack.core.scorers.suggestion import suggest_scorer

__all__ = [
    "Grader",
    "ScorerName",
    "Scoring",
    "answer_key",
    "check_key",
    "corpus_chrf",
    "score_answers",
    "suggest_scorer",
]
