"""The critical slices on which an overall leader is beaten."""

from collections.abc import Sequence

from evidencepack.core import wording
from evidencepack.core.analysis.decision.checks import ROUNDING_ERROR
from evidencepack.core.analysis.decision.contest import Entry
from evidencepack.core.analysis.decision.versions import AS_MEASURED
from evidencepack.core.analysis.frames import Scope
from evidencepack.core.measures import Measure


def critical_losses(entries: Sequence[Entry], leader: Entry) -> list[str]:
    """A sentence for the leader in points, and one for the leader in quality if that is another candidate."""
    most_accurate = max(entries, key=lambda entry: round(entry.standing.quality.value, 9))
    titles = {most_accurate: "has the highest quality overall", leader: "leads overall"}
    return [f"{entry.name} {title}, but {loss}." for entry, title in titles.items() if (loss := _loss(entry, entries))]


def _loss(entry: Entry, entries: Sequence[Entry]) -> str | None:
    losses = []
    for value in entry.entrant.performance.frames.mix.critical:
        samples = {each: each.entrant.performance.sample(Measure.QUALITY, Scope(slice=value)) for each in entries}
        best = max(entries, key=lambda each: round(samples[each].values.mean(), 12))
        gap = AS_MEASURED.gap(samples[best], samples[entry])
        if gap.mean.item() > ROUNDING_ERROR:
            own, other = (wording.figure_value(samples[each].figure) for each in (entry, best))
            doubt = "more than chance would explain" if gap.low.item() > 0 else "a gap that chance could explain"
            losses.append((gap.low.item(), f"“{value}” to {best.name}: {own} against {other}, {doubt}"))
    if not losses:
        return None
    others = f". It also trails on {wording.count(len(losses) - 1, 'other critical slice')}" if losses[1:] else ""
    return f"loses the critical slice {max(losses)[1]}{others}"
