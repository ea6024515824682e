"""The critical slices on which an overall leader is beaten."""

from collections.abc import Sequence

from evidencepack.core import wording
from evidencepack.core.analysis.decision.checks import ROUNDING_ERROR
from evidencepack.core.analysis.decision.contest import Entry
from evidencepack.core.analysis.decision.versions import AS_MEASURED
from evidencepack.core.analysis.details.results import WeakSlice
from evidencepack.core.analysis.frames import Scope
from evidencepack.core.measures import Measure


def critical_losses(entries: Sequence[Entry], running: Sequence[Entry], weak: Sequence[WeakSlice]) -> list[str]:
    """A sentence for the leader in points, and one for the leader in quality if that is another candidate.

    `running` have failed no gate, and are in order of points.
    """
    if not running:
        return []
    leader, most_accurate = running[0], max(entries, key=lambda entry: round(entry.standing.quality.value, 9))
    is_tied = any(leader.standing.points - each.standing.points < ROUNDING_ERROR for each in running[1:])
    titles = {
        most_accurate: "has the highest quality overall",
        leader: "shares the lead" if is_tied else "leads overall",
    }
    return [
        f"{entry.name} {title}, but {loss}." for entry, title in titles.items() if (loss := _loss(entry, entries, weak))
    ]


def _loss(entry: Entry, entries: Sequence[Entry], weak: Sequence[WeakSlice]) -> str | None:
    mix, by_key, losses = entry.entrant.performance.frames.mix, {each.key: each for each in entries}, []
    column = mix.slicing.column if mix.slicing else None
    own_weak = {each.value: each for each in weak if (each.candidate, each.column) == (entry.key, column)}
    for value in mix.critical:
        samples = {each: each.entrant.performance.sample(Measure.QUALITY, Scope(slice=value)) for each in entries}
        found = own_weak.get(value)
        if found and found.rival:
            rival = by_key[found.rival.candidate]
        else:
            rival = max(entries, key=lambda each: round(samples[each].values.mean(), 12))
        gap = AS_MEASURED.gap(samples[rival], samples[entry])
        if gap.mean.item() > ROUNDING_ERROR:
            own, other = (wording.figure_value(samples[each].figure) for each in (entry, rival))
            words = f"“{value}” to {rival.name}: {own} against {other}, {_how_sure(found)}"
            losses.append((found is not None, gap.low.item(), words))
    if not losses:
        return None
    others = f". It also trails on {wording.count(len(losses) - 1, 'other critical slice')}" if losses[1:] else ""
    return f"loses the critical slice {max(losses)[-1]}{others}"


def _how_sure(weak: WeakSlice | None) -> str:
    """By the test for weak slices, so that the verdict and the failure modes never disagree."""
    if weak is None:
        return "a gap that chance could explain, given the number of comparisons"
    if weak.rival is None:
        return "a gap that chance could explain, though it is shown to do worse there than on its other items"
    if weak.rival.trails_overall or weak.elsewhere is not None:
        return "more than chance would explain"
    return "and it scores no higher than that rival overall"
