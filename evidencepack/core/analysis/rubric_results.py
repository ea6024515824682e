"""What judges and people found under each rubric. Pages load these, so no numerical library is imported."""

from evidencepack.core.analysis.figures import Estimate, Finding, GradedBy

MORE_REVIEWS = 50


class Agreement(Finding):
    """A judge against people, on the random sample's answers that it gave a verdict on. From 0.5 up is a pass."""

    both_pass: int
    judge_alone_passes: int
    people_alone_pass: int
    both_fail: int
    kappa: float | None
    """None when both gave one and the same verdict throughout."""

    @property
    def answers(self) -> int:
        return self.both_pass + self.judge_alone_passes + self.people_alone_pass + self.both_fail

    @property
    def share(self) -> float:
        return (self.both_pass + self.both_fail) / self.answers


class JudgeResult(Finding):
    judge: str
    raw: Estimate | None
    """None until the judge has seen every answer."""
    failures: int
    """Answers on which it gave no usable verdict."""
    agreement: Agreement | None
    """None until people have checked it."""


class JudgedResult(Finding):
    """One candidate under one rubric, on the whole test set as it was sampled."""

    candidate: str
    result: Estimate | None
    """The figure that counts: corrected where it can be. None when there is nothing to go on."""
    judges: list[JudgeResult]
    """The first gives `result`."""
    narrowing: float | None
    """The share of the interval's width that MORE_REVIEWS more items would remove. None without a partial sample."""

    @property
    def raw(self) -> Estimate | None:
        return self.judges[0].raw if self.judges else None

    @property
    def is_unchecked(self) -> bool:
        return self.result is not None and self.result.graded_by is GradedBy.UNCHECKED_JUDGE


class RubricResult(Finding):
    name: str
    """Empty for verdicts made elsewhere."""
    is_quality: bool
    results: list[JudgedResult]

    @property
    def title(self) -> str:
        return self.name or "Verdicts made elsewhere"

    @property
    def figures(self) -> list[float]:
        judges = [judge for each in self.results for judge in each.judges]
        estimates = [*(each.result for each in self.results), *(judge.raw for judge in judges)]
        agreements = [judge.agreement for judge in judges if judge.agreement]
        return [
            *(figure for estimate in estimates if estimate for figure in estimate.figures),
            *(each.share for each in agreements),
            *(abs(each.kappa) for each in agreements if each.kappa is not None),
            *(each.narrowing for each in self.results if each.narrowing is not None),
        ]
