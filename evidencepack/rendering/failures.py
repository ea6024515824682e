"""Section 5's weak and critical slices, outcomes, and the committee's tags and examples."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from evidencepack.core import wording
from evidencepack.core.analysis.results import CandidateResult, SliceResult
from evidencepack.core.items import Outcome
from evidencepack.core.pack import findings
from evidencepack.core.pack.local import PinnedExample, TagCount
from evidencepack.rendering.charts import Chart, Group, Mark, score_chart
from evidencepack.rendering.results import Results

MOST_EXAMPLES = 24


class TaggedKind(NamedTuple):
    kind: str
    answers: int
    severities: str
    width: str


class Tagged(NamedTuple):
    name: str
    colour: str
    sentence: str
    kinds: list[TaggedKind]


@dataclass(frozen=True)
class Failures:
    results: Results

    @cached_property
    def weak_spots(self) -> list[str]:
        return findings.weak_spots(self.results.analysis)

    @cached_property
    def weakest_chart(self) -> Chart | None:
        groups = [group for result in self.results.ranked if (group := self._weakest(result)).marks]
        return score_chart(groups) if groups else None

    def _weakest(self, result: CandidateResult) -> Group:
        colour = self.results.colours[result.key]
        marks = [
            Mark.of_score(self._slice_label(part), colour, part, "Shown" if is_shown else "Not shown")
            for part, is_shown in findings.weakest_slices(result, self.results.details)
        ]
        return Group(marks, result.name, f"{wording.score(result)} overall")

    def _slice_label(self, part: SliceResult) -> str:
        return f"{'' if self._columns == {part.column} else f'{part.column}: '}{part.value} ({part.items:,})"

    @cached_property
    def _columns(self) -> set[str]:
        return {part.column for part in self.results.ranked[0].slices}

    @cached_property
    def critical(self) -> tuple[list[str], Chart] | None:
        results = self.results
        if not (slices := results.details.critical_slices):
            return None
        groups = [
            Group(
                [results.mark(result.key, each.results[result.key]) for result in results.ranked],
                each.value,
                wording.count(each.results[results.ranked[0].key].items, "item"),
            )
            for each in slices
        ]
        return [findings.critical_sentence(each, results.analysis) for each in slices], score_chart(groups)

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """The outcomes worth a column: those that occurred."""
        return [outcome for outcome in Outcome if any(result.outcomes[outcome] for result in self.results.ranked)]

    @property
    def outcome_rows(self) -> list[tuple[str, list[int]]]:
        return [(each.name, [each.outcomes[outcome] for outcome in self.outcomes]) for each in self.results.ranked]

    @property
    def outcome_sentences(self) -> list[str]:
        return [findings.failure_sentence(result) for result in self.results.ranked]

    @cached_property
    def tagged(self) -> list[Tagged]:
        tags = [tag for tag in self.results.local.tags if tag.count and tag.candidate in self.results.names]
        totals: Counter[tuple[str, str]] = Counter()
        by_candidate: dict[str, dict[str, list[TagCount]]] = {}
        for tag in self.results.in_order(tags):
            totals[tag.candidate, tag.kind] += tag.count
            by_candidate.setdefault(tag.candidate, {}).setdefault(tag.kind, []).append(tag)
        return [self._tagged(key, kinds, max(totals.values())) for key, kinds in by_candidate.items()]

    def _tagged(self, key: str, by_kind: dict[str, list[TagCount]], most: int) -> Tagged:
        kinds = []
        for kind, tags in by_kind.items():
            total = sum(tag.count for tag in tags)
            severities = ", ".join(f"{tag.count:,} {tag.severity.lower()}" for tag in tags)
            kinds.append(TaggedKind(kind, total, severities, f"{100 * total / most:.1f}%"))
        kinds.sort(key=lambda each: -each.answers)
        name, total = self.results.names[key], sum(each.answers for each in kinds)
        commonest = wording.quoted([each.kind for each in kinds if each.answers == kinds[0].answers])
        sentence = f"{name} has {wording.count(total, 'tag')}, most often {commonest}."
        return Tagged(name, self.results.colours[key], sentence, kinds)

    @cached_property
    def examples(self) -> list[tuple[str, PinnedExample]]:
        names = self.results.local.names
        return [(names[each.candidate], each) for each in self.results.local.examples[:MOST_EXAMPLES]]
