"""Section 4's parts for labels: the fixed answer, the confusion matrices and the costly class."""

from dataclasses import dataclass
from functools import cached_property

from evidencepack.core import wording
from evidencepack.core.analysis.details.results import Confusion, CostlyResult
from evidencepack.rendering.charts import NEUTRAL, Chart, Group, Mark, amount_chart, score_chart
from evidencepack.rendering.matrices import Matrix, matrix
from evidencepack.rendering.results import Results

MOST_CLASSES = 24
MOST_MATRIX_ROWS = 110


@dataclass(frozen=True)
class Classes:
    results: Results

    @cached_property
    def confusions(self) -> list[Confusion]:
        return self.results.in_order(self.results.details.confusions)

    @property
    def baseline(self) -> tuple[str, Chart] | None:
        results = self.results
        if not (baseline := results.details.fixed_answer):
            return None
        doubted = [result.name for result in results.ranked if baseline.leads[result.key].low <= 0]
        verdict = (
            f"{wording.listed(doubted)} {'does' if len(doubted) == 1 else 'do'} not clearly score higher."
            if doubted
            else "Every candidate clearly scores higher."
        )
        mix = results.details.reweighting
        marks = [results.mark(each.key, mix.results[each.key] if mix else each) for each in results.ranked]
        return (
            f"Always answering “{baseline.label}”, without reading the item, would score "
            f"{wording.score(baseline.result)}{' at the mix of real traffic' if mix else ''}. {verdict}",
            score_chart([Group([*marks, Mark.of_score("One fixed answer", NEUTRAL, baseline.result)])]),
        )

    @property
    def mistakes(self) -> list[str]:
        return [_mistake(self.results.names[each.candidate], each) for each in self.confusions]

    @cached_property
    def labels(self) -> list[str]:
        """The classes that the matrices show: the commonest, and always the costly one."""
        labels, costly = [row.label for row in self.confusions[0].classes], self.results.details.costly_class
        if costly and costly.label in labels[MOST_CLASSES:]:
            return [*labels[: MOST_CLASSES - 1], costly.label]
        return labels[:MOST_CLASSES]

    @cached_property
    def matrices(self) -> list[Matrix]:
        """Where there is no room for all, the candidates that were chosen come before the highest scorers."""
        results = self.results
        decision = results.local.decision
        chosen = {decision and decision.decision.award, results.analysis.recommendation.candidate}
        kept = sorted(self.confusions, key=lambda each: each.candidate not in chosen)
        return [
            matrix(results.names[each.candidate], results.colours[each.candidate], each, self.labels)
            for each in results.in_order(kept[: MOST_MATRIX_ROWS // len(self.labels)])
        ]

    @property
    def omissions(self) -> str:
        """What there is no room for."""
        parts = {
            "rarer label": len(self.confusions[0].classes) - len(self.labels),
            "other candidate": len(self.confusions) - len(self.matrices),
        }
        return wording.listed([wording.count(size, noun) for noun, size in parts.items() if size])

    @cached_property
    def costly(self) -> list[CostlyResult]:
        costly = self.results.details.costly_class
        return self.results.in_order(costly.results) if costly else []

    @property
    def costly_sentences(self) -> list[str]:
        return [_caught(self.results.names[each.candidate], each) for each in self.costly]

    @property
    def costly_chart(self) -> Chart:
        return score_chart(
            [
                *self._group("sensitivity", "Sensitivity", "the share of the costly class that is caught"),
                *self._group("specificity", "Specificity", "the share of other items that is cleared"),
                *self._group("positive_value", "Positive predictive value", "the share of alarms that would be real"),
                *self._group("negative_value", "Negative predictive value", "the share of all-clears that would hold"),
            ]
        )

    @property
    def error_chart(self) -> Chart:
        return amount_chart(self._group("weighted_error"), wording.percent, least_step=0.01)

    def _group(self, measure: str, title: str = "", detail: str = "") -> list[Group]:
        marks = [self.results.mark(each.candidate, found) for each in self.costly if (found := getattr(each, measure))]
        return [Group(marks, title, detail)] if marks else []


def _mistake(name: str, confusion: Confusion) -> str:
    mistakes = [
        (items, row.label, given)
        for row in confusion.classes
        for given, items in (*row.given.items(), ("", row.unread))
        if items and given != row.label
    ]
    if not mistakes:
        return f"{name} made no mistake."
    items, label, given = max(mistakes, key=lambda mistake: mistake[0])
    slip = f"took “{label}” for “{given}”" if given else f"gave no label for “{label}”"
    size = wording.count(int(items), "item") if items.is_integer() else f"{items:,.1f} items, averaged over repeats"
    return f"Most often, {name} {slip}: {size}."


def _caught(name: str, result: CostlyResult) -> str:
    caught = result.sensitivity
    if result.positive_value is None:
        return f"{name} never named it, and so caught none of {wording.count(caught.items, 'item')}."
    share = wording.score(caught)
    amount = share if caught.right is None else f"{caught.right:,} of {caught.items:,} ({share})"
    return f"{name} caught {amount}. Of its alarms, {wording.score(result.positive_value)} would be real."
