"""The description of every candidate, from the tables that the analysis has already built."""

from collections.abc import Mapping

from evidencepack.core.analysis.details.accuracy import baseline, reweighting, tries
from evidencepack.core.analysis.details.answers import Answers
from evidencepack.core.analysis.details.classes import by_class
from evidencepack.core.analysis.details.confidence import calibration
from evidencepack.core.analysis.details.results import Details, WeakSlice
from evidencepack.core.analysis.details.running import costs
from evidencepack.core.analysis.details.side_sets import side_set
from evidencepack.core.analysis.details.slices import critical_slices
from evidencepack.core.analysis.evidence import Evidence
from evidencepack.core.analysis.frames import Frames
from evidencepack.core.analysis.measures import Performance


def describe(
    evidence: Evidence, frames: Frames, performances: Mapping[str, Performance], comparisons: int, weak: list[WeakSlice]
) -> Details:
    """`performances` holds each candidate on the main test set, under the main prompt, by key."""
    if not performances:
        return Details()
    scores = {key: own.scores for key, own in performances.items()}
    scored = {key: own.scored for key, own in performances.items()} if frames.scoring.scorer.needs_key else {}
    answers = {key: Answers(own, frames.layout) for key, own in scored.items()}
    confusions, costly_class = by_class(frames, performances, answers) if answers else ([], None)
    # These need the quality of each single answer, which a judge does not give.
    one_by_one = answers if frames.quality_rubric is None else {}
    calibrations = (calibration(key, own, performances[key].calls.answers) for key, own in one_by_one.items())
    sides = [side for side in evidence.side_sets if side.items and side.scoring.scorer.needs_key]
    return Details(
        reweighting=reweighting(performances, frames.mix),
        mix_problems=frames.mix.problems,
        tries=tries(one_by_one),
        fixed_answer=baseline(performances, frames),
        confusions=confusions,
        costly_class=costly_class,
        calibrations=list(filter(None, calibrations)),
        slice_comparisons=comparisons,
        weak_slices=weak,
        critical_slices=critical_slices(scores, frames.mix),
        side_sets=[
            side_set(side, scored or scores, frames.layout) for side in sides if scored or not side.purpose.is_probe
        ],
        costs=costs(
            [each for each in evidence.candidates if each.key in performances], performances, evidence.rules.volume
        ),
    )
