"""What each candidate would cost to run, how much work it gets through, and who is beaten on both cost and quality."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from evidencepack.core.analysis.costs import cost
from evidencepack.core.analysis.decision.versions import AS_MEASURED
from evidencepack.core.analysis.details.estimates import as_share
from evidencepack.core.analysis.details.results import Costs, Dominated, Running
from evidencepack.core.analysis.evidence import CandidateEvidence
from evidencepack.core.analysis.frames import NoEvidenceError
from evidencepack.core.analysis.measures import Performance
from evidencepack.core.analysis.pairs import difference
from evidencepack.core.measures import Measure, Volume
from evidencepack.core.offers import Prices

_MILLISECONDS_AN_HOUR = 3_600_000


def costs(candidates: Sequence[CandidateEvidence], performances: Mapping[str, Performance], volume: Volume) -> Costs:
    unranked = Costs(
        candidates=[_running(candidate, performances[candidate.key], volume) for candidate in candidates],
        is_yearly=bool(volume.tasks_a_year) or any(_has_fixed_price(each.offer.prices) for each in candidates),
        dominated=[],
    )
    return unranked.model_copy(update={"dominated": list(_dominated(unranked, performances))})


def _running(candidate: CandidateEvidence, own: Performance, volume: Volume) -> Running:
    priced, quality = cost(candidate.offer.prices, own), as_share(own.figure(Measure.QUALITY))
    yearly = None if priced.yearly_price is None else priced.yearly_price + (priced.yearly_checking or 0)
    if volume.tasks_a_year:
        per_task = None if yearly is None else yearly / volume.tasks_a_year
    elif _has_fixed_price(candidate.offer.prices) or (priced.why_unknown and not priced.per_task):
        per_task = None
    else:
        per_task = priced.per_task
    return Running(
        candidate=candidate.key,
        quality=quality,
        cost=priced,
        yearly=yearly,
        per_task=per_task,
        per_right_answer=per_task / quality.score if per_task is not None and quality.score else None,
        tasks_an_hour=_tasks_an_hour(own),
        facts=candidate.offer.facts,
    )


def _has_fixed_price(prices: Prices) -> bool:
    return bool(prices.one_off or prices.yearly)


def _tasks_an_hour(own: Performance) -> float | None:
    try:
        mean = float(np.mean(own.timings(Measure.MEDIAN_LATENCY).times))
    except NoEvidenceError:
        return None
    return _MILLISECONDS_AN_HOUR / mean if mean > 1e-6 else None


def _dominated(costs: Costs, performances: Mapping[str, Performance]) -> Iterator[Dominated]:
    compared = costs.compared
    # Rounded, so that two sums of the same amounts in another order are level.
    standing = {
        each.candidate: (round(each.quality.score, 12), -float(f"{compared[each.candidate]:.12g}"))
        for each in costs.candidates
        if each.candidate in compared
    }
    for key, own in standing.items():
        better = [other for other, its in standing.items() if its != own and its[0] >= own[0] and its[1] >= own[1]]
        if better:
            best = max(better, key=standing.__getitem__)
            ahead, behind = (performances[each].sample(Measure.QUALITY) for each in (best, key))
            lead = difference(AS_MEASURED.gap(ahead, behind))
            yield Dominated(candidate=key, by=best, lead=lead)
