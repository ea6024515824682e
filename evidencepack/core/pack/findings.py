"""Which results the pack draws attention to. Every selection is bounded, so that a pack cannot grow with its items."""

from collections import defaultdict
from dataclasses import dataclass

from evidencepack.core import wording
from evidencepack.core.analysis.results import Analysis, CandidateResult, Pair, SliceResult
from evidencepack.core.items import Outcome

MOST_SLICE_COLUMNS = 3
MOST_SLICE_VALUES = 12
MOST_PAIRS = 15
WEAKEST_SLICES = 3
_SLICE_RESULTS_PER_COLUMN = 72

_FATES = {
    Outcome.PARTLY_RIGHT: "only partly right",
    Outcome.WRONG: "wrong",
    Outcome.DECLINED: "declined",
    Outcome.INVENTED: "invented where no answer was possible",
    Outcome.CUT_OFF: "cut off",
    Outcome.ERROR: "lost to an error",
    Outcome.MISSING: "not supplied",
}


@dataclass(frozen=True)
class SliceColumn:
    name: str
    value_count: int
    largest: dict[str, dict[str, SliceResult]]
    """The values with the most items, each with its result under the candidate's key."""


def ranked(analysis: Analysis) -> list[CandidateResult]:
    return sorted(analysis.candidates, key=lambda result: (-result.score, result.name))


def leads(analysis: Analysis) -> list[Pair]:
    """Every pair with the higher scorer as `a`, in the order of the ranking."""
    place = {result.key: place for place, result in enumerate(ranked(analysis))}
    pairs = [pair.leader_first for pair in analysis.pairs]
    return sorted(pairs, key=lambda pair: sorted([place[pair.a], place[pair.b]]))


def top_leads(analysis: Analysis) -> list[Pair]:
    """The highest scorer against each rival, the closest first."""
    leader = ranked(analysis)[0].key
    return [pair for pair in leads(analysis) if leader in (pair.a, pair.b)]


def charted_leads(analysis: Analysis) -> list[Pair]:
    return leads(analysis) if len(analysis.pairs) <= MOST_PAIRS else top_leads(analysis)


def slice_columns(analysis: Analysis) -> list[SliceColumn]:
    columns: dict[str, dict[str, dict[str, SliceResult]]] = defaultdict(lambda: defaultdict(dict))
    for result in ranked(analysis):
        for part in result.slices:
            columns[part.column][part.value][result.key] = part
    most = min(MOST_SLICE_VALUES, max(1, _SLICE_RESULTS_PER_COLUMN // max(1, len(analysis.candidates))))
    return [
        SliceColumn(name, len(values), dict(sorted(values.items(), key=lambda each: -_size(each[1]))[:most]))
        for name, values in columns.items()
    ]


def weakest_slices(result: CandidateResult) -> list[SliceResult]:
    """Slices below the candidate's overall score. Ranking by the upper limit keeps one unlucky item from the top."""
    below = [part for part in result.slices if part.score < result.score]
    return sorted(below, key=lambda part: (part.high, part.score))[:WEAKEST_SLICES]


def weak_spots(analysis: Analysis) -> list[str]:
    """A sentence for each candidate whose weakest slice lies, range and all, below its overall range."""
    return [
        f"{wording.slice_sentence(result.name, part)} Its overall score is {wording.score(result)}."
        for result in ranked(analysis)
        for part in weakest_slices(result)[:1]
        if part.high < result.low
    ]


def failure_sentence(result: CandidateResult) -> str:
    total = wording.count(sum(result.outcomes.values()), "answer")
    counts = {fate: number for outcome, fate in _FATES.items() if (number := result.outcomes[outcome])}
    if not counts:
        return f"{result.name} was right in all {total}."
    kinds = wording.listed([f"{number:,} {fate}" for fate, number in counts.items()])
    return f"{result.name} fell short in {sum(counts.values()):,} of {total}: {kinds}."


def _size(results: dict[str, SliceResult]) -> int:
    return next(iter(results.values())).items
