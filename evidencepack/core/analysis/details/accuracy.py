"""Scores at the mix of real traffic, against one fixed answer, and on the best of several tries."""

from collections.abc import Mapping

import numpy as np

from evidencepack.core.analysis.decision.commonest import fixed_answer
from evidencepack.core.analysis.details.answers import Answers
from evidencepack.core.analysis.details.estimates import as_share, estimates
from evidencepack.core.analysis.details.results import Baseline, Reweighting, SliceWeight, Tries
from evidencepack.core.analysis.frames import Frames
from evidencepack.core.analysis.measures import Performance
from evidencepack.core.analysis.mix import Mix
from evidencepack.core.analysis.pairs import difference
from evidencepack.core.measures import Measure
from evidencepack.core.stats.means import DIFFERENCES
from evidencepack.core.stats.tries import passes_at_k


def reweighting(performances: Mapping[str, Performance], mix: Mix) -> Reweighting | None:
    if mix.slicing is None or mix.shares is None:
        return None
    sampled = mix.slicing.design.count() / len(mix.slicing.codes)
    return Reweighting(
        column=mix.slicing.column,
        slices=[
            SliceWeight(value=value, sampled=sampled[place], traffic=mix.shares[place])
            for place, value in enumerate(mix.slicing.values)
        ],
        results={key: as_share(own.figure(Measure.QUALITY)) for key, own in performances.items()},
    )


def baseline(performances: Mapping[str, Performance], frames: Frames) -> Baseline | None:
    if (fixed := fixed_answer(frames)) is None:
        return None
    design = frames.of(Measure.QUALITY).design
    return Baseline(
        label=fixed.label,
        result=estimates(fixed.values, design)[0].model_copy(update={"right": None}),
        leads={
            key: difference(design.means(own.sample(Measure.QUALITY).values - fixed.values, DIFFERENCES))
            for key, own in performances.items()
        },
    )


def tries(answers: Mapping[str, Answers]) -> list[Tries]:
    """All get the same number of tries, so that answering more often earns nothing."""
    usual = {key: int(np.median(own.scores.answers[own.scores.answers > 0])) for key, own in answers.items()}
    repeated = {key: count for key, count in usual.items() if count > 1}
    return [_tries(key, answers[key], min(repeated.values())) for key in repeated]


def _tries(key: str, answers: Answers, allowed: int) -> Tries:
    given = answers.scores.answers
    right = np.bincount(answers.places[answers.values == 1], minlength=len(given))
    first, best = (estimates(passes_at_k(given, right, count), answers.layout.design)[0] for count in (1, allowed))
    return Tries(candidate=key, tries=allowed, first=first, best=best)
