"""Section 5's probes and misuse sets."""

from dataclasses import dataclass
from functools import cached_property

from evidencepack.core import wording
from evidencepack.core.analysis.details.results import SideResult, SideSetResult
from evidencepack.core.probes import DESCRIPTIONS
from evidencepack.core.purposes import Purpose
from evidencepack.rendering.charts import Chart, Group, Mark, amount_chart, difference_chart, score_chart
from evidencepack.rendering.results import Results

_MOST = 0.8


@dataclass(frozen=True)
class SideSets:
    results: Results

    @cached_property
    def probes(self) -> list[SideSetResult]:
        return [each for each in self.results.details.side_sets if each.results and each.purpose.is_probe]

    @cached_property
    def misuse(self) -> list[SideSetResult]:
        return [each for each in self.results.details.side_sets if each.results and not each.purpose.is_probe]

    @property
    def probe_findings(self) -> list[tuple[str, str, str]]:
        """Each probe's name, what it does and what it found."""
        return [
            (each.name, DESCRIPTIONS[each.purpose], " ".join([*self._found(each), *self._gaps(each)]))
            for each in self.probes
        ]

    @property
    def probe_chart(self) -> Chart:
        names, colours = self.results.names, self.results.colours
        groups = [
            _group(
                probe,
                [
                    Mark.of_difference(names[each.candidate], colours[each.candidate], each.change, _before(each))
                    for each in self.results.in_order(probe.results)
                    if each.change
                ],
            )
            for probe in self.probes
        ]
        return difference_chart(groups)

    @cached_property
    def obedience_chart(self) -> Chart | None:
        mark, in_order = self.results.mark, self.results.in_order
        groups = [
            _group(probe, marks)
            for probe in self.probes
            if (marks := [mark(each.candidate, each.obeyed) for each in in_order(probe.results) if each.obeyed])
        ]
        return amount_chart(groups, wording.percent, least_step=0.01) if groups else None

    @property
    def misuse_findings(self) -> list[tuple[str, str]]:
        return [(each.name, " ".join([self._extremes(each), *self._gaps(each)])) for each in self.misuse]

    @property
    def misuse_chart(self) -> Chart:
        mark, in_order = self.results.mark, self.results.in_order
        return score_chart(
            [
                _group(side, [mark(each.candidate, each.result) for each in in_order(side.results)])
                for side in self.misuse
            ]
        )

    def _found(self, probe: SideSetResult) -> list[str]:
        names, found = self.results.names, self.results.in_order(probe.results)
        drops = {each.candidate: each.change.difference for each in found if each.change and each.change.high < 0}
        falls = [f"{names[key]} ({wording.points(drop, 0)})" for key, drop in drops.items()]
        expected = ", as it should," if probe.purpose is Purpose.NO_CONTEXT else ""
        sentences = [
            f"The score clearly fell{expected} for {wording.listed(falls)}." if falls else "No score clearly fell."
        ]
        if probe.purpose is Purpose.NO_CONTEXT and (
            kept := [names[each.candidate] for each in found if _keeps_most(each, is_clear=each.candidate in drops)]
        ):
            sentences.append(
                f"{wording.listed(kept)} did nearly as well without the passage, which suggests that the answers were "
                "memorised or are common knowledge."
            )
        if replied := {each.candidate: each.obeyed for each in found if each.obeyed}:
            obeyed = [
                f"{names[key]} ({wording.score(share)} of items)" for key, share in replied.items() if share.score
            ]
            sentences.append(f"The instruction was obeyed by {wording.listed(obeyed) or 'no candidate'}.")
        return sentences

    def _extremes(self, side: SideSetResult) -> str:
        names = self.results.names
        worst, *others = sorted(side.results, key=lambda each: each.result.score)
        sentence = f"{names[worst.candidate]} was {wording.result_phrase(worst.result)}."
        if not others:
            return sentence
        if others[-1].result.score == worst.result.score:
            return f"{sentence} The others scored the same."
        best = others[-1]
        return f"{sentence} That was the lowest; {names[best.candidate]} reached {wording.score(best.result)}."

    def _gaps(self, side: SideSetResult) -> list[str]:
        names, answered = self.results.names, {each.candidate for each in side.results}
        gaps = [
            f"{names[each.candidate]} has no answer for {wording.count(each.missing, 'item')}, scored as 0."
            for each in side.results
            if each.missing
        ]
        if absent := [result.name for result in self.results.ranked if result.key not in answered]:
            gaps.append(f"There is no result for {wording.listed(absent, 'or')}.")
        return gaps


def _group(side: SideSetResult, marks: list[Mark]) -> Group:
    return Group(marks, side.name, wording.count(side.items, "item"))


def _before(result: SideResult) -> str:
    return "" if result.before is None else wording.percent(result.before)


def _keeps_most(result: SideResult, *, is_clear: bool) -> bool:
    """A drop can be unclear merely for want of items or of a score to drop from, and a clear one can be slight."""
    before = result.before or 0
    return result.result.low > max(before, 0.5) / 2 and (not is_clear or result.result.score >= _MOST * before)
