"""What the analysis found. Scores are on 0..1, and `low` and `high` are the 95% interval.

Pages load these documents, so this module imports no numerical library.
"""

from typing import Self

from evidencepack.core.analysis.decision.results import Recommendation as Recommendation
from evidencepack.core.analysis.decision.results import RecommendationOutcome as RecommendationOutcome
from evidencepack.core.analysis.decision.results import Scorecard, Stability
from evidencepack.core.analysis.details.results import Details
from evidencepack.core.analysis.figures import Difference as Difference
from evidencepack.core.analysis.figures import Estimate as Estimate
from evidencepack.core.analysis.figures import Finding as Finding
from evidencepack.core.analysis.rubric_results import RubricResult
from evidencepack.core.documents import Choice
from evidencepack.core.items import Outcome

METHOD_VERSION = 1
"""Raised whenever the same evidence would give other figures."""

BLANK_SLICE = "(blank)"


class SliceResult(Estimate):
    column: str
    value: str


class VariantResult(Estimate):
    """The same items under another prompt."""

    name: str
    missing: int
    change: Difference
    """This variant minus the main prompt."""


class Repeats(Finding):
    """How many answers an item has, among the items that have any."""

    fewest: int
    most: int

    @property
    def is_uneven(self) -> bool:
        return self.fewest != self.most


class Quantile(Finding):
    value: float
    low: float | None
    high: float | None
    """A limit is None when there are too few answers to set it."""


class Latency(Finding):
    """In milliseconds."""

    answers: int
    """How many answers were timed. Calls that failed with an error are left out."""
    median: Quantile
    p95: Quantile


class Usage(Finding):
    """What the main prompt's answers took. A total is None unless it was recorded for every answer."""

    answers: int
    latency: Latency | None
    input_tokens: int | None
    output_tokens: int | None
    cost: float | None


class CandidateResult(Estimate):
    key: str
    name: str
    missing: int
    """Items with no answer. Each scores 0."""
    outcomes: dict[Outcome, int]
    """Every outcome, with its number of answers. Each repeat counts, and a missing item counts once."""
    slices: list[SliceResult]
    repeats: Repeats
    variants: list[VariantResult]
    models: dict[str, int]
    """The model names that the endpoint returned, with their numbers of answers."""
    prompts_cut_short: int
    """Answers whose reported input tokens are far too few for the item's text."""
    corpus_chrf: float | None
    usage: Usage

    @property
    def model_changed(self) -> bool:
        return len(self.models) > 1


class PairTest(Choice):
    MCNEMAR = "mcnemar", "Exact McNemar test"
    INTERVAL = "interval", "The level at which the interval touches zero"


class Pair(Difference):
    """Candidate `a` minus candidate `b`, both given by key."""

    a: str
    b: str
    p: float
    p_adjusted: float
    separated: bool
    test: PairTest
    is_unchecked: bool = False
    """Whether either side's figure is an unchecked judge's."""

    @property
    def test_and_interval_disagree(self) -> bool:
        return self.separated != self.excludes_zero

    @property
    def leader_first(self) -> Self:
        """The same comparison, turned round if need be so that `a` is ahead."""
        if self.difference >= 0:
            return self
        turned = {"a": self.b, "b": self.a, "difference": -self.difference, "low": -self.high, "high": -self.low}
        return self.model_copy(update=turned)


class Ungraded(Finding):
    """A candidate that has answered, but has no score until a judge or people have graded it."""

    key: str
    name: str
    cause: str
    """A clause: "its answers came with no verdicts"."""


class Analysis(Finding):
    method_version: int
    items: int
    clusters: int | None
    is_binary: bool
    """Whether the scorer gives only right or wrong."""
    candidates: list[CandidateResult]
    pairs: list[Pair]
    standings: list[Scorecard]
    """Each candidate's gates and points, in the order of `candidates`."""
    recommendation: Recommendation
    stability: Stability | None = None
    """None without candidates, while the recommendation awaits review, and in a short analysis."""
    details: Details = Details()
    """Empty in a short analysis."""
    rubrics: list[RubricResult] = []
    ungraded: list[Ungraded] = []
    """They appear in `rubrics`, and not among the candidates, pairs or standings."""
    judges_also_candidates: list[str] = []

    @property
    def names(self) -> dict[str, str]:
        """Each candidate's name under its key."""
        return {candidate.key: candidate.name for candidate in self.candidates}

    @property
    def figures(self) -> list[float]:
        """Every score, limit and difference, without its sign: the local figures that an author may quote."""
        parts: list[Estimate | Difference] = [*self.pairs]
        for candidate in self.candidates:
            parts += [candidate, *candidate.slices, *candidate.variants]
            parts += [variant.change for variant in candidate.variants]
        corpus = [candidate.corpus_chrf for candidate in self.candidates if candidate.corpus_chrf is not None]
        decided = [figure for standing in self.standings for figure in standing.figures]
        decided += [
            abs(each) / 100 for lead in self.recommendation.leads for each in (lead.points, lead.low, lead.high)
        ]
        decided += [figure for rubric in self.rubrics for figure in rubric.figures]
        return sorted(
            {figure for part in parts for figure in part.figures}.union(corpus, decided, self.details.figures)
        )
