"""The description of every candidate, from the tables that the analysis has already built."""

from collections.abc import Mapping

from evidencepack.core.analysis.details.results import Details
from evidencepack.core.analysis.details.slices import critical_slices, weak_slices
from evidencepack.core.analysis.evidence import Evidence
from evidencepack.core.analysis.item_scores import ItemScores
from evidencepack.core.analysis.layout import Layout


def describe(evidence: Evidence, layout: Layout, scores: Mapping[str, ItemScores]) -> Details:
    """`scores` holds each candidate's item scores under the main prompt, by key."""
    comparisons, weak = weak_slices(scores, layout, is_binary=evidence.scoring.is_binary)
    return Details(
        slice_comparisons=comparisons,
        weak_slices=weak,
        critical_slices=critical_slices(evidence.rules.traffic, scores, layout),
    )
