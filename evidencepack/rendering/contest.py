"""Gates, points and stability, as plain data for the templates of sections 1 and 7."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from evidencepack.core import wording
from evidencepack.core.analysis.decision.results import CriterionResult, GateResult, Scorecard, Tally
from evidencepack.core.analysis.results import Analysis, Estimate
from evidencepack.core.pack import stability, verdict
from evidencepack.core.pack.local import Local
from evidencepack.core.plan import Rules
from evidencepack.rendering.charts import Chart, Group, Mark, candidate_colours, difference_chart, score_chart


@dataclass(frozen=True)
class ContestView:
    local: Local
    analysis: Analysis

    @cached_property
    def _names(self) -> dict[str, str]:
        return self.analysis.names

    @cached_property
    def _colours(self) -> dict[str, str]:
        return candidate_colours(self.local)

    @cached_property
    def _ranked(self) -> list[Scorecard]:
        return sorted(
            self.analysis.standings,
            key=lambda each: (
                -round(each.points, 9),
                -round(each.quality.value, 9) * self.points_are_scores,
                self._names[each.candidate],
            ),
        )

    @property
    def points_are_scores(self) -> bool:
        return wording.points_are_scores(self.local.plan.plan if self.local.plan else Rules())

    @property
    def is_reweighted(self) -> bool:
        return bool(self.analysis.details.reweighting)

    @property
    def has_gates(self) -> bool:
        return bool(self._ranked[0].gates)

    @property
    def verdict_reasons(self) -> list[str]:
        return verdict.reasons_that_fit(self.local, self.analysis)

    @property
    def further_reasons(self) -> list[str]:
        return self.analysis.recommendation.reasons[len(self.verdict_reasons) :]

    @property
    def caption(self) -> str:
        if not self.points_are_scores:
            return "Total points out of 100, under the plan’s criteria"
        return f"Scores on the buyer’s own test set{', reweighted to real traffic' if self.is_reweighted else ''}"

    @property
    def points_chart(self) -> Chart:
        if not self.points_are_scores:
            return _points_chart([Group([self._mark(each, each, each.status.label) for each in self._ranked])])
        marks = [
            Mark.of_score(self._names[s.candidate], self._colours[s.candidate], _as_score(s), s.status.label)
            for s in self._ranked
        ]
        return score_chart([Group(marks)])

    @property
    def criteria_chart(self) -> Chart:
        totals = [self._mark(each, each, "Some unknown" if each.unknown else "All criteria") for each in self._ranked]
        groups = [Group(totals, "Total")]
        for results in zip(*(each.criteria for each in self._ranked), strict=True):
            marks = [
                self._mark(standing, result, "Unknown" if result.points is None else result.basis)
                for standing, result in zip(self._ranked, results, strict=True)
            ]
            groups.append(Group(marks, results[0].name, f"{wording.percent(results[0].share)} of the total"))
        return _points_chart(groups)

    def _mark(self, standing: Scorecard, part: Scorecard | CriterionResult, note: str) -> Mark:
        # An unknown has no dot: it is placed off the scale, so that only its bar shows.
        value, figure = (-100, "?") if part.points is None else (part.points / 100, f"{part.points:.1f}")
        reach = f"{part.low:.1f} to {part.high:.1f}" if part.high > part.low else "exactly"
        key = standing.candidate
        return Mark(self._names[key], self._colours[key], value, part.low / 100, part.high / 100, figure, reach, note)

    @property
    def points_sentence(self) -> str:
        top = self._ranked[0]
        return f"Gates aside, the highest total is that of {self._names[top.candidate]}: {wording.total_phrase(top)}."

    @property
    def unknowns(self) -> list[str]:
        causes: dict[tuple[str, str], list[str]] = {}
        for standing in self._ranked:
            for criterion in standing.unknown:
                causes.setdefault((criterion.name, criterion.basis), []).append(self._names[standing.candidate])
        return [f"“{name}” is unknown for {wording.listed(who)}: {cause}." for (name, cause), who in causes.items()]

    @property
    def gates_sentence(self) -> str:
        return stability.gates_sentence(self.analysis)

    @property
    def gates(self) -> list[tuple[str, list[tuple[str, GateResult]]]]:
        """Each gate's name, with every candidate's name and result."""
        names = [self._names[each.candidate] for each in self._ranked]
        by_gate = zip(*(each.gates for each in self._ranked), strict=True)
        return [(results[0].name, list(zip(names, results, strict=True))) for results in by_gate]

    @property
    def lead_chart(self) -> Chart:
        advice = self.analysis.recommendation
        leader = advice.leader or ""
        marks = [
            Mark.of_difference(f"over {self._names[lead.rival]}", self._colours[leader], lead.as_difference)
            for lead in advice.leads
        ]
        return difference_chart([Group(marks, self._names[leader])])

    @property
    def tallies(self) -> list[tuple[str, Tally]]:
        found = self.analysis.stability
        return [*((kind.label, each) for kind, each in found.by_kind), ("In all", found.overall)] if found else []

    @property
    def weakest_kind_sentence(self) -> str:
        found = self.analysis.stability
        return stability.weakest_kind_sentence(found, self._names) if found else ""


def _as_score(standing: Scorecard) -> Estimate:
    score, low, high = standing.quality.figures
    return Estimate(items=standing.quality.items, score=score, low=low, high=high, right=None)


def _points_chart(groups: Sequence[Group]) -> Chart:
    chart = score_chart(groups)
    return replace(chart, ticks=[replace(tick, label=tick.label.removesuffix("%")) for tick in chart.ticks])
