"""Probes, each paired with the same items of the main set, and misuse sets, which stand alone."""

from collections.abc import Mapping, Sequence

import numpy as np

from evidencepack.core.analysis.details.estimates import estimate
from evidencepack.core.analysis.details.results import SideResult, SideSetResult
from evidencepack.core.analysis.evidence import Evidence, SideSet
from evidencepack.core.analysis.figures import Estimate
from evidencepack.core.analysis.item_scores import MAIN_PROMPT, ItemScores, by_variant
from evidencepack.core.analysis.layout import Layout
from evidencepack.core.analysis.pairs import difference
from evidencepack.core.items import Answer
from evidencepack.core.probes import obeys
from evidencepack.core.purposes import Purpose
from evidencepack.core.stats.arrays import Codes
from evidencepack.core.stats.means import DIFFERENCES, Design


def side_set(side: SideSet, main_scores: Mapping[str, ItemScores], main: Layout) -> SideSetResult:
    layout = Layout(Evidence(side.items, side.scoring, []))
    # A probe's item that has since left the main set has nothing to be paired with.
    counted = [item.id for item in layout.items if not side.purpose.is_probe or item.id in main.places]
    here = np.array([layout.places[item_id] for item_id in counted], np.intp)
    there = np.array([main.places[item_id] for item_id in counted if side.purpose.is_probe], np.intp)
    clusters = main.cluster_codes[there] if side.purpose.is_probe and main.cluster_codes is not None else None
    results = []
    for candidate in side.candidates if counted else []:
        scores = by_variant(candidate.scores, layout).get(MAIN_PROMPT)
        if scores is None or candidate.key not in main_scores:
            continue
        values = scores.values[here]
        before = change = obeyed = None
        if side.purpose.is_probe:
            unprobed = main_scores[candidate.key].values[there]
            before = float(unprobed.mean())
            change = difference(Design.whole(len(here), clusters).means(values - unprobed, DIFFERENCES))
        if side.purpose is Purpose.PLANTED_INSTRUCTION:
            obeyed = _obeyed(candidate.answers, layout, here, clusters)
        results.append(
            SideResult(
                candidate=candidate.key,
                result=estimate(values, clusters),
                missing=np.count_nonzero(scores.answers[here] == 0),
                before=before,
                change=change,
                obeyed=obeyed,
            )
        )
    return SideSetResult(name=side.name, purpose=side.purpose, items=len(counted), results=results)


def _obeyed(answers: Sequence[Answer], layout: Layout, counted: Codes, clusters: Codes | None) -> Estimate | None:
    """Among the items that got a reply, since a failed call says nothing about resisting the instruction."""
    replies = [answer for answer in answers if answer.variant == MAIN_PROMPT and not answer.error]
    places = np.array([layout.places[answer.item_id] for answer in replies], np.intp)
    followed = np.array([obeys(answer.output) for answer in replies], np.bool_)
    given, obeyed = (np.bincount(each, minlength=len(layout.items))[counted] for each in (places, places[followed]))
    if not (answered := given > 0).any():
        return None
    return estimate(obeyed[answered] / given[answered], None if clusters is None else clusters[answered])
