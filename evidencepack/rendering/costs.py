"""Section 6: cost against quality, waiting times and declared facts."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from evidencepack.core import wording
from evidencepack.core.analysis.decision.results import GateStatus
from evidencepack.core.analysis.details.results import Dominated, Running
from evidencepack.core.analysis.results import CandidateResult
from evidencepack.core.offers import Fact, Facts
from evidencepack.rendering.charts import Chart, Group, Mark, amount_chart, round_step, score_axis, steps
from evidencepack.rendering.filters import duration
from evidencepack.rendering.plots import Plot, Point
from evidencepack.rendering.results import Results

_WIDEST_PLAIN_RATIO = 100
"""When the dearest costs more than this many times the cheapest, the axis is logarithmic."""


class Row(NamedTuple):
    number: int
    name: str
    running: Running
    result: CandidateResult


@dataclass(frozen=True)
class Costs:
    results: Results

    @cached_property
    def rows(self) -> list[Row]:
        """In order of quality. The number is the one that marks the candidate in the chart."""
        running = {each.candidate: each for each in self.results.details.costs.candidates}
        ranked = [result for result in self.results.ranked if result.key in running]
        ranked.sort(key=lambda result: -running[result.key].quality.score)
        return [Row(number, each.name, running[each.key], each) for number, each in enumerate(ranked, 1)]

    @cached_property
    def compared(self) -> dict[str, float]:
        return self.results.details.costs.compared

    @property
    def currency(self) -> str:
        plan = self.results.local.plan
        return plan.plan.volume.currency if plan else ""

    @cached_property
    def has_checking(self) -> bool:
        return any(row.running.cost.yearly_checking is not None for row in self.rows)

    @property
    def _period(self) -> str:
        return "a year" if self.results.details.costs.is_yearly else "a task"

    @property
    def opening(self) -> str:
        order = sorted(self.compared, key=self.compared.__getitem__)
        names, cheapest, dearest = self.results.names, order[0], order[-1]
        least, most = (wording.money(self.compared[key], self.currency) for key in (cheapest, dearest))
        sentence = f"{names[cheapest]} would cost {least} {self._period}"
        if self.has_checking:
            sentence = f"With the time to check its answers, {sentence}"
        if len(order) == 1:
            return f"{sentence}."
        extremes = " Those are the lowest and the highest known costs." if len(order) > 2 else ""
        return f"{sentence}, and {names[dearest]} would cost {most}.{extremes}"

    @property
    def dominance(self) -> list[str]:
        found = self.results.in_order(self.results.details.costs.dominated)
        return list(map(self._dominance, found)) or ["No candidate is beaten on both cost and score."]

    def _dominance(self, found: Dominated) -> str:
        names, lead = self.results.names, found.lead
        saving = self.compared[found.candidate] - self.compared[found.by]
        is_cheaper = not math.isclose(self.compared[found.candidate], self.compared[found.by])
        cost = f"{wording.money(saving, self.currency)} {self._period} less" if is_cheaper else "the same"
        score = f"{wording.points(lead.difference)} higher" if lead.difference else "the same"
        doubt = ", a gap that chance could explain" if lead.difference and lead.low <= 0 else ""
        sentence = f"{names[found.candidate]} is dominated: {names[found.by]} costs {cost} and scores {score}{doubt}."
        failed = {each.candidate for each in self.results.analysis.standings if each.status is GateStatus.FAILED}
        return f"{sentence} But {names[found.by]} has failed a gate." if found.by in failed else sentence

    @property
    def plot(self) -> Plot:
        dominated = {each.candidate for each in self.results.details.costs.dominated}
        across, ticks, scale = cost_axis(self.compared.values())
        points = [
            Point(
                across(self.compared[key]),
                row.running.quality,
                self.results.colours[key],
                str(row.number),
                key in dominated,
            )
            for row in self.rows
            if (key := row.result.key) in self.compared
        ]
        start, step = score_axis(min(point.result.low for point in points))
        return Plot(
            description="Each candidate’s score against its cost, as the next table gives them",
            x_title=f"Cost {self._period}{f', in {self.currency}' if self.currency else ''}{scale}",
            y_title="Score at the mix of real traffic" if self.results.details.reweighting else "Score",
            x_ticks=ticks,
            points=points,
            start=start,
            step=step,
            height=260,
            margin=11,
        )

    @property
    def notes(self) -> list[str]:
        """Why a cost is unknown, or may be too low."""
        causes: dict[str, list[str]] = {}
        for row in self.rows:
            cost = row.running.cost
            if row.result.key not in self.compared:
                causes.setdefault(f"is unknown, because {cost.why_unknown}", []).append(row.name)
            elif cost.unstated and self.results.details.costs.is_yearly:
                lacking = wording.listed(cost.unstated, "or")
                causes.setdefault(f"may be higher, because the offer states no {lacking}", []).append(row.name)
        return [f"The cost of {wording.listed(names)} {cause}." for cause, names in causes.items()]

    @property
    def bases(self) -> list[str]:
        users: dict[str, list[str]] = {}
        for row in self.rows:
            if basis := row.running.cost.basis:
                users.setdefault(basis.label.lower(), []).append(row.name)
        return [f"For {wording.listed(names)}, use is priced from {basis}." for basis, names in users.items()]

    @property
    def latency_chart(self) -> Chart:
        marks = [
            Mark(
                label=result.name,
                colour=self.results.colours[result.key],
                value=latency.median.value,
                low=latency.median.value,
                high=latency.p95.value,
                figure=duration(latency.median.value),
                range=duration(latency.p95.value),
            )
            for result in self.results.timed
            if (latency := result.usage.latency)
        ]
        in_seconds = max(mark.high for mark in marks) > 1_000
        return amount_chart([Group(marks)], lambda ms: f"{ms / 1_000:g} s" if in_seconds else f"{ms:g} ms")

    @property
    def is_metered(self) -> bool:
        usages = [result.usage for result in self.results.ranked]
        return any(total is not None for u in usages for total in (u.input_tokens, u.output_tokens, u.cost))

    @cached_property
    def facts(self) -> list[tuple[str, list[str]]]:
        """Each candidate's declared facts in words, empty where it declares none. No rows if nobody declares any."""
        if all(row.running.facts == Facts() for row in self.rows):
            return []
        return [(row.name, [*_in_words(row.running.facts), row.running.facts.data_location]) for row in self.rows]


def _in_words(facts: Facts) -> list[str]:
    return ["" if (value := getattr(facts, kind)) is None else wording.fact(kind, value) for kind in Fact]


def cost_axis(costs: Collection[float]) -> tuple[Callable[[float], float], list[tuple[float, str]], str]:
    """How far across a cost lies, the ticks, and what to add to the axis's title."""
    least, most = min(costs), max(costs) or 1
    if least and most / least > _WIDEST_PLAIN_RATIO:
        start, end = math.floor(math.log10(least)), math.ceil(math.log10(most))
        powers = range(start, end + 1, math.ceil((end - start) / 5))
        ticks = [((power - start) / (end - start), _short(10.0**power)) for power in powers]
        return lambda cost: (math.log10(cost) - start) / (end - start), ticks, " (logarithmic scale)"
    step = round_step(most)
    top = step * math.ceil(most / step - 1e-9)
    return lambda cost: cost / top, [(cost / top, _short(cost)) for cost in steps(0, top, step)], ""


def _short(cost: float) -> str:
    return f"{wording.number(cost / 1e6)}m" if cost >= 1e6 else wording.number(cost)
