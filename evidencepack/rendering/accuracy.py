"""Section 4's scores by slice, at the mix of real traffic and on the best of several tries."""

from dataclasses import dataclass
from functools import cached_property

from evidencepack.core import wording
from evidencepack.core.analysis.results import SliceResult
from evidencepack.core.pack import findings
from evidencepack.rendering.charts import Chart, Group, score_chart
from evidencepack.rendering.results import Results


@dataclass(frozen=True)
class Accuracy:
    results: Results

    @cached_property
    def reweighted(self) -> tuple[str, Chart] | None:
        results = self.results
        if not (mix := results.details.reweighting):
            return None
        order = sorted(results.ranked, key=lambda result: -mix.results[result.key].score)
        moved = max(mix.slices, key=lambda part: abs(part.traffic - part.sampled))
        top, score = order[0], mix.results[order[0].key]
        sampled, traffic = wording.percent(moved.sampled), wording.percent(moved.traffic)
        if sampled == traffic:
            sentence = f"The test set has much the same mix by {mix.column} as real traffic."
        else:
            sentence = f"“{moved.value}” is {sampled} of the test set but {traffic} of real traffic."
        sentence += (
            f" With each {mix.column} given its real share, {top.name} scores {wording.score(score)}, "
            f"plausibly {wording.interval(score)}."
        )
        if len(order) > 1:
            sentence += " The order stays the same." if order == results.ranked else " The order changes."
        marks = [results.mark(result.key, mix.results[result.key], wording.score(result)) for result in order]
        return sentence, score_chart([Group(marks)])

    @cached_property
    def tries(self) -> tuple[list[str], Chart] | None:
        results = self.results
        if not (found := results.in_order(results.details.tries)):
            return None
        sentences = [
            f"{results.names[each.candidate]} was wholly right on {wording.score(each.first)} of first tries, and at "
            f"least once in {each.tries} tries on {wording.score(each.best)} of items."
            for each in found
        ]
        first = Group([results.mark(each.candidate, each.first) for each in found], "First try")
        best = Group([results.mark(each.candidate, each.best) for each in found], f"Best of {found[0].tries} tries")
        return sentences, score_chart([first, best])

    @cached_property
    def _slice_columns(self) -> list[findings.SliceColumn]:
        return findings.slice_columns(self.results.analysis)

    @property
    def slice_charts(self) -> list[tuple[findings.SliceColumn, Chart]]:
        return [
            (column, score_chart([self._slice_group(value, parts) for value, parts in column.largest.items()]))
            for column in self._slice_columns[: findings.MOST_SLICE_COLUMNS]
        ]

    @property
    def uncharted_columns(self) -> int:
        return len(self._slice_columns[findings.MOST_SLICE_COLUMNS :])

    def _slice_group(self, value: str, parts: dict[str, SliceResult]) -> Group:
        marks = [self.results.mark(key, part) for key, part in parts.items()]
        return Group(marks, value, wording.count(next(iter(parts.values())).items, "item"))
