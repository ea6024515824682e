"""The charts and tables of local results, as plain data for the templates of the closed sections."""

from dataclasses import dataclass
from functools import cached_property

from evidencepack.core import wording
from evidencepack.core.analysis.results import Analysis, CandidateResult, Pair, SliceResult
from evidencepack.core.items import Outcome
from evidencepack.core.pack import findings, stability
from evidencepack.core.pack.local import Local
from evidencepack.rendering.charts import Chart, Group, Mark, colour, difference_chart, score_chart


@dataclass(frozen=True)
class Results:
    """Each part is worked out when a template first asks for it."""

    local: Local
    analysis: Analysis

    @cached_property
    def names(self) -> dict[str, str]:
        return self.analysis.names

    @cached_property
    def colours(self) -> dict[str, str]:
        return {candidate.key: colour(candidate.colour) for candidate in self.local.candidates}

    @cached_property
    def ranked(self) -> list[CandidateResult]:
        return findings.ranked(self.analysis)

    @property
    def unmeasured(self) -> list[str]:
        return [name for key, name in self.local.names.items() if key not in self.names]

    @property
    def cautions(self) -> list[str]:
        return [caution for result in self.ranked for caution in wording.cautions(result)]

    @property
    def score_chart(self) -> Chart:
        return score_chart([Group([Mark.of_score(r.name, self.colours[r.key], r) for r in self.ranked])])

    @cached_property
    def leads(self) -> list[Pair]:
        return findings.leads(self.analysis)

    @cached_property
    def charted_leads(self) -> list[Pair]:
        return findings.charted_leads(self.analysis)

    @property
    def lead_chart(self) -> Chart:
        groups: dict[str, list[Mark]] = {}
        for pair in self.charted_leads:
            label, note = f"over {self.names[pair.b]}", "Separated" if pair.separated else "Not separated"
            groups.setdefault(pair.a, []).append(Mark.of_difference(label, self.colours[pair.a], pair, note))
        return difference_chart([Group(marks, self.names[key]) for key, marks in groups.items()])

    @property
    def lead_findings(self) -> list[str]:
        """The highest scorer's leads, and any other pair on which the test and the interval disagree."""
        top = findings.top_leads(self.analysis)
        pairs = top + [pair for pair in self.charted_leads[len(top) :] if pair.test_and_interval_disagree]
        return [wording.pair_sentence(pair, self.names) for pair in pairs]

    @cached_property
    def _slice_columns(self) -> list[findings.SliceColumn]:
        return findings.slice_columns(self.analysis)

    @property
    def slice_charts(self) -> list[tuple[findings.SliceColumn, Chart]]:
        return [
            (column, score_chart([self._slice_group(value, results) for value, results in column.largest.items()]))
            for column in self._slice_columns[: findings.MOST_SLICE_COLUMNS]
        ]

    @property
    def uncharted_columns(self) -> int:
        return len(self._slice_columns[findings.MOST_SLICE_COLUMNS :])

    def _slice_group(self, value: str, results: dict[str, SliceResult]) -> Group:
        marks = [Mark.of_score(self.names[key], self.colours[key], part) for key, part in results.items()]
        return Group(marks, value, wording.count(next(iter(results.values())).items, "item"))

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """The outcomes worth a column: those that occurred."""
        return [outcome for outcome in Outcome if any(result.outcomes[outcome] for result in self.ranked)]

    @property
    def outcome_rows(self) -> list[tuple[str, list[int]]]:
        return [(result.name, [result.outcomes[outcome] for outcome in self.outcomes]) for result in self.ranked]

    @property
    def failure_sentences(self) -> list[str]:
        return [findings.failure_sentence(result) for result in self.ranked]

    @cached_property
    def weakest(self) -> list[tuple[CandidateResult, list[SliceResult]]]:
        return [(result, parts) for result in self.ranked if (parts := findings.weakest_slices(result))]

    @property
    def weak_spots(self) -> list[str]:
        return findings.weak_spots(self.analysis)

    @property
    def weakest_chart(self) -> Chart:
        return score_chart(
            [
                Group(
                    [Mark.of_score(self._slice_label(p), self.colours[result.key], p, f"{p.items:,}") for p in parts],
                    result.name,
                    f"{wording.score(result)} overall",
                )
                for result, parts in self.weakest
            ]
        )

    def _slice_label(self, part: SliceResult) -> str:
        return part.value if len(self._slice_columns) == 1 else f"{part.column}: {part.value}"

    @cached_property
    def timed(self) -> list[CandidateResult]:
        """The candidates whose answers were timed, the quickest first."""
        waits = {r.key: r.usage.latency.median.value for r in self.ranked if r.usage.latency}
        return sorted((result for result in self.ranked if result.key in waits), key=lambda result: waits[result.key])

    @property
    def is_metered(self) -> bool:
        usages = [result.usage for result in self.ranked]
        return any(total is not None for u in usages for total in (u.input_tokens, u.output_tokens, u.cost))

    @property
    def lead_sentence(self) -> str:
        return stability.lead_sentence(self.analysis)

    @property
    def closest_lead_sentence(self) -> str:
        return stability.closest_lead_sentence(self.analysis)

    @property
    def variant_sentences(self) -> list[str]:
        return stability.variant_sentences(self.analysis)

    @property
    def variant_chart(self) -> Chart:
        return difference_chart(
            [
                Group([Mark.of_difference(self.names[k], self.colours[k], v.change) for k, v in results.items()], name)
                for name, results in stability.variants(self.analysis).items()
            ]
        )

    @property
    def repeat_sentence(self) -> str:
        return stability.repeat_sentence(self.analysis)
