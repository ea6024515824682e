"""Which results the pack draws attention to. Every selection is bounded, so that a pack cannot grow with its items."""

import heapq
from collections import defaultdict
from dataclasses import dataclass

from evidencepack.core import wording
from evidencepack.core.analysis.details.results import CriticalSlice, Details, WeakSlice
from evidencepack.core.analysis.results import Analysis, CandidateResult, Pair, SliceResult
from evidencepack.core.items import Outcome

MOST_SLICE_COLUMNS = 3
MOST_SLICE_VALUES = 12
MOST_PAIRS = 15
WEAKEST_SLICES = 3
MOST_WEAK_SLICES = 4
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


def weaknesses(result: CandidateResult, details: Details) -> list[WeakSlice]:
    """The slices shown to be weak, the worst first. Trailing a rival that also leads overall is no news."""
    own = [weak for weak in details.weak_slices if weak.candidate == result.key]
    telling = [weak for weak in own if weak.elsewhere is not None or (weak.rival and weak.rival.trails_overall)]
    return sorted(telling, key=lambda weak: (weak.result.high, weak.result.score))


def weakest_slices(result: CandidateResult, details: Details) -> list[tuple[SliceResult, bool]]:
    """Those shown to be weak, then the lowest of the rest, each with whether it is shown."""
    shown = {
        (weak.column, weak.value): SliceResult(column=weak.column, value=weak.value, **dict(weak.result))
        for weak in weaknesses(result, details)[:MOST_WEAK_SLICES]
    }
    below = [part for part in result.slices if part.score < result.score and (part.column, part.value) not in shown]
    # Ranking by the upper limit keeps one unlucky item from the top.
    lowest = heapq.nsmallest(WEAKEST_SLICES - len(shown), below, key=lambda part: (part.high, part.score))
    return [(part, True) for part in shown.values()] + [(part, False) for part in lowest]


def weak_spots(analysis: Analysis) -> list[str]:
    """A few sentences for each candidate that has a weak slice."""
    return [
        _weak_spot(found, analysis.names)
        for result in ranked(analysis)
        if (found := weaknesses(result, analysis.details))
    ]


def _weak_spot(found: list[WeakSlice], names: dict[str, str]) -> str:
    weak, *others = found
    part = SliceResult(column=weak.column, value=weak.value, **dict(weak.result))
    sentences = [wording.slice_sentence(names[weak.candidate], part)]
    if weak.elsewhere is not None:
        sentences.append(f"Elsewhere it scored {wording.percent(weak.elsewhere)}.")
    if weak.rival:
        despite = ", which scores lower overall," if weak.rival.trails_overall else ""
        lead = wording.points(weak.rival.lead.difference, 0)
        sentences.append(f"{names[weak.rival.candidate]}{despite} is {lead} ahead there.")
    if others:
        sentences.append(f"It is also weak on {wording.quoted([each.value for each in others], most=3)}.")
    return " ".join(sentences)


def critical_sentence(critical: CriticalSlice, analysis: Analysis) -> str:
    order, results = ranked(analysis), critical.results
    leader = order[0]
    best, worst = (pick(order, key=lambda result: results[result.key].score) for pick in (max, min))
    opening = f"On “{critical.value}”, {best.name} was {wording.result_phrase(results[best.key])}."
    if results[best.key].score == results[worst.key].score:
        return opening + (" Every candidate scored the same." if len(order) > 1 else "")
    if best is not leader and leader.score > best.score:
        return (
            f"{opening} {leader.name}, the highest scorer overall, is behind at {wording.score(results[leader.key])}."
        )
    return f"{opening} The lowest was {worst.name}, at {wording.score(results[worst.key])}."


def failure_sentence(result: CandidateResult) -> str:
    ungraded = result.outcomes[Outcome.UNGRADED]
    total = wording.count(sum(result.outcomes.values()) - ungraded, "graded answer" if ungraded else "answer")
    counts = {fate: number for outcome, fate in _FATES.items() if (number := result.outcomes[outcome])}
    if not counts:
        return f"{result.name} was right in all {total}."
    kinds = wording.listed([f"{number:,} {fate}" for fate, number in counts.items()])
    return f"{result.name} fell short in {sum(counts.values()):,} of {total}: {kinds}."


def _size(results: dict[str, SliceResult]) -> int:
    return next(iter(results.values())).items
