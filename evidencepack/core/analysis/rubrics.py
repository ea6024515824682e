"""Each rubric's figures before and after correction, and how well each judge agrees with people."""

from collections.abc import Mapping

import numpy as np

from evidencepack.core.analysis.accuracy import overall
from evidencepack.core.analysis.figures import Estimate
from evidencepack.core.analysis.frames import ELSEWHERE, Frames, NotReviewedError
from evidencepack.core.analysis.item_scores import ItemScores
from evidencepack.core.analysis.judged import Judged
from evidencepack.core.analysis.layout import Layout
from evidencepack.core.analysis.rubric_results import (
    MORE_REVIEWS,
    Agreement,
    JudgedResult,
    JudgeResult,
    RubricResult,
)
from evidencepack.core.stats.agreement import cohen_kappa, confusion
from evidencepack.core.stats.arrays import Floats

PASS_MARK = 0.5


def rubric_results(candidates: Mapping[str, Judged], frames: Frames) -> list[RubricResult]:
    names = [ELSEWHERE] * (frames.scoring.is_judged_elsewhere) + [each.name for each in frames.rules.rubrics]
    return [
        RubricResult(
            name=name,
            is_quality=name == frames.quality_rubric,
            results=[_result(key, judged, name, frames.layout) for key, judged in candidates.items()],
        )
        for name in names
    ]


def _result(key: str, judged: Judged, rubric: str, layout: Layout) -> JudgedResult:
    judges = [_judge(judged, rubric, judge, layout) for judge in judged.judges(rubric)]
    try:
        scores = judged.scores(rubric)
    except NotReviewedError:
        return JudgedResult(candidate=key, result=None, judges=judges, narrowing=None)
    result = Estimate(**overall(scores, layout))
    return JudgedResult(candidate=key, result=result, judges=judges, narrowing=_narrowing(scores, result, layout))


def _judge(judged: Judged, rubric: str, judge: str, layout: Layout) -> JudgeResult:
    verdicts, sample = judged.verdicts(rubric, judge), judged.labels(rubric, True)
    raw, compared = judged.unchecked(rubric, judge), judged.has_reply & verdicts.is_given & sample.is_given
    return JudgeResult(
        judge=judge,
        raw=None if raw is None else Estimate(**overall(raw, layout)),
        failures=np.count_nonzero(verdicts.was_asked & ~verdicts.is_given),
        agreement=_agreement(sample.values[compared], verdicts.values[compared]) if compared.any() else None,
    )


def _agreement(labels: Floats, verdicts: Floats) -> Agreement:
    table = confusion((labels >= PASS_MARK).astype(np.intp), (verdicts >= PASS_MARK).astype(np.intp), 2)
    (both_fail, judge_alone), (people_alone, both_pass) = table.tolist()
    return Agreement(
        both_pass=both_pass,
        judge_alone_passes=judge_alone,
        people_alone_pass=people_alone,
        both_fail=both_fail,
        kappa=cohen_kappa(table),
    )


def _narrowing(scores: ItemScores, now: Estimate, layout: Layout) -> float | None:
    if scores.correction is None:
        return None
    hoped = scores.correction.on(layout.design, more_labels=MORE_REVIEWS).means(layout.design)
    return max(0.0, 1 - (hoped.high - hoped.low).item() / (now.high - now.low))
