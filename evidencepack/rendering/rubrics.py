"""Section 4's judged measures: each rubric before and after correction, and each judge against people."""

from dataclasses import dataclass
from typing import NamedTuple

from evidencepack.core import wording
from evidencepack.core.analysis.figures import Estimate, GradedBy
from evidencepack.core.analysis.rubric_results import MORE_REVIEWS, Agreement, JudgedResult, RubricResult
from evidencepack.core.pack.local import Local
from evidencepack.rendering.charts import NEUTRAL, Chart, Group, Mark, candidate_colours, score_chart

_LABELS = {
    GradedBy.UNCHECKED_JUDGE: "Unchecked judge",
    GradedBy.CHECKED_JUDGE: "Corrected",
    GradedBy.PEOPLE: "People",
}


class AgreementRow(NamedTuple):
    name: str
    agreement: Agreement | None
    failures: int


@dataclass(frozen=True)
class RubricView:
    local: Local
    rubric: RubricResult

    @property
    def _graded(self) -> list[tuple[JudgedResult, Estimate]]:
        """The highest score first."""
        graded = [(each, each.result) for each in self.rubric.results if each.result]
        return sorted(graded, key=lambda pair: (-pair[1].score, self._name(pair[0])))

    def _name(self, each: JudgedResult) -> str:
        return self.local.names[each.candidate]

    @property
    def sentences(self) -> list[str]:
        sentences = [self._sentence(each, result) for each, result in self._graded]
        if waiting := [self._name(each) for each in self.rubric.results if each.result is None]:
            sentences.append(f"There is no figure yet for {wording.listed(waiting, 'or')}.")
        return sentences

    def _sentence(self, each: JudgedResult, result: Estimate) -> str:
        if each.raw is None or each.is_unchecked:
            return f"{self._name(each)} was {wording.result_phrase(result)}."
        checked = "every answer" if result.reviewed == result.items else f"{result.reviewed:,} of its answers"
        return (
            f"The judge gave {self._name(each)} {wording.score(each.raw)}. People reviewed {checked}, which puts it "
            f"at {wording.score(result)}, plausibly {wording.interval(result)}."
        )

    @property
    def chart(self) -> Chart | None:
        colours = candidate_colours(self.local)
        groups = []
        for each, result in self._graded:
            marks = [Mark.of_score("Judge alone", NEUTRAL, each.raw)] if each.raw and not each.is_unchecked else []
            marks.append(Mark.of_score(_LABELS[result.graded_by], colours[each.candidate], result))
            groups.append(Group(marks, self._name(each)))
        return score_chart(groups) if groups else None

    @property
    def more_reviews(self) -> str:
        if not (gains := sorted(round(each.narrowing, 2) for each, _ in self._graded if each.narrowing is not None)):
            return ""
        gain = " to ".join(dict.fromkeys(map(wording.percent, (gains[0], gains[-1]))))
        return f"Reviewing up to {MORE_REVIEWS} more items would make these ranges about {gain} narrower."

    @property
    def agreements(self) -> list[tuple[str, list[AgreementRow]]]:
        """Each judge that people have checked or that has failed, with a row for each candidate."""
        rows: dict[str, list[AgreementRow]] = {}
        for each, _ in self._graded:
            for judge in each.judges:
                row = AgreementRow(self._name(each), judge.agreement, judge.failures)
                rows.setdefault(judge.judge, []).append(row)
        return [(judge, own) for judge, own in rows.items() if any(row.agreement or row.failures for row in own)]


def rubric_views(local: Local) -> list[RubricView]:
    return [RubricView(local, rubric) for rubric in local.analysis.rubrics] if local.analysis else []
