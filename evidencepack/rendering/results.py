"""The charts and tables of local results, as plain data for the templates of the closed sections."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, TypeVar

from evidencepack.core import wording
from evidencepack.core.analysis.details.results import Details
from evidencepack.core.analysis.figures import Estimate, GradedBy
from evidencepack.core.analysis.results import Analysis, CandidateResult, Pair
from evidencepack.core.pack import findings, stability
from evidencepack.core.pack.local import Local
from evidencepack.rendering.charts import Chart, Group, Mark, candidate_colours, difference_chart, score_chart


class AboutCandidate(Protocol):
    @property
    def candidate(self) -> str: ...


Part = TypeVar("Part", bound=AboutCandidate)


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
        return candidate_colours(self.local)

    @cached_property
    def ranked(self) -> list[CandidateResult]:
        return findings.ranked(self.analysis)

    @property
    def details(self) -> Details:
        return self.analysis.details

    def in_order(self, parts: Iterable[Part]) -> list[Part]:
        """Findings about candidates, in the order of their scores."""
        places = {result.key: place for place, result in enumerate(self.ranked)}
        return sorted(parts, key=lambda part: places[part.candidate])

    def mark(self, key: str, result: Estimate, note: str = "") -> Mark:
        return Mark.of_score(self.names[key], self.colours[key], result, note)

    @property
    def unmeasured(self) -> list[str]:
        return [each.name for each in self.local.shortlisted if each.key not in self.names]

    @property
    def unchecked(self) -> list[str]:
        return [result.name for result in self.ranked if result.graded_by is GradedBy.UNCHECKED_JUDGE]

    @property
    def is_corrected(self) -> bool:
        return any(result.graded_by is GradedBy.CHECKED_JUDGE for result in self.ranked)

    @property
    def cautions(self) -> list[str]:
        return [caution for result in self.ranked for caution in wording.cautions(result)]

    @property
    def score_chart(self) -> Chart:
        return score_chart([Group([self.mark(result.key, result) for result in self.ranked])])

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
    def timed(self) -> list[CandidateResult]:
        """The candidates whose answers were timed, the quickest first."""
        waits = {r.key: r.usage.latency.median.value for r in self.ranked if r.usage.latency}
        return sorted((result for result in self.ranked if result.key in waits), key=lambda result: waits[result.key])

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
