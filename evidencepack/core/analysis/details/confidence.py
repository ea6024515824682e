"""Whether a candidate's stated confidence can be trusted."""

from collections.abc import Sequence

import numpy as np

from evidencepack.core.analysis.details.answers import Answers
from evidencepack.core.analysis.details.estimates import estimate, estimates
from evidencepack.core.analysis.details.results import Calibration, ConfidenceBin, Coverage
from evidencepack.core.items import Answer
from evidencepack.core.stats.arrays import Codes, Floats, totals_by
from evidencepack.core.stats.means import Design

STEPS = 10


def calibration(key: str, answers: Answers, given: Sequence[Answer]) -> Calibration | None:
    confidences = answers.confidences(given)
    stated = ~np.isnan(confidences)
    if not stated.any():
        return None
    asked = len(confidences) + answers.scores.missing
    confidences, values = confidences[stated], answers.values[stated]
    clusters = None if answers.clusters is None else answers.clusters[stated]
    return Calibration(
        candidate=key,
        without_confidence=asked - len(values),
        confidence=confidences.mean(),
        result=estimate(values, clusters),
        brier=estimate((confidences - values) ** 2, clusters),
        bins=_bins(confidences, values, clusters),
        coverage=_coverage(confidences, values, clusters, asked),
    )


def _bins(confidences: Floats, values: Floats, clusters: Codes | None) -> list[ConfidenceBin]:
    """Equal bands, each of which includes its upper edge. Empty ones are left out."""
    bands = np.searchsorted(np.arange(1, STEPS) / STEPS, confidences)
    codes = np.cumsum(np.bincount(bands) > 0)[bands] - 1
    means = totals_by(codes, confidences) / np.bincount(codes)
    return [
        ConfidenceBin(confidence=mean, result=result)
        for mean, result in zip(means.tolist(), estimates(values, Design(codes, clusters)), strict=True)
    ]


def _coverage(confidences: Floats, values: Floats, clusters: Codes | None, asked: int) -> list[Coverage]:
    """At each tenth of the answers. Equal confidences are kept or dropped together, as a threshold would."""
    ranks = -(-len(values) * np.arange(1, STEPS + 1) // STEPS)
    steps = []
    for least in np.unique(np.sort(confidences)[-ranks])[::-1].tolist():
        kept = confidences >= least
        result = estimate(values[kept], None if clusters is None else clusters[kept])
        steps.append(Coverage(confidence=least, share=result.items / asked, result=result))
    return steps
