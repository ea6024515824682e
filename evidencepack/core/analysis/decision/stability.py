"""In how many reasonable versions of this evaluation would the decision be the same?"""

from collections.abc import Sequence

import numpy as np

from evidencepack.core.analysis.decision import variations
from evidencepack.core.analysis.decision.contest import NOBODY, NONE_QUALIFIES, Contest, Entry
from evidencepack.core.analysis.decision.flips import Flips
from evidencepack.core.analysis.decision.results import Flip, Stability, Tally, Variation
from evidencepack.core.analysis.decision.versions import AS_MEASURED, Versions
from evidencepack.core.analysis.frames import Frames

SLICE_FACTORS = (0.5, 2)
CRITERION_FACTORS = (0.75, 1.25)


def stability(entries: Sequence[Entry], judges: Sequence[str]) -> Stability:
    entries = sorted(entries, key=lambda entry: entry.key)
    frames, actual = entries[0].entrant.performance.frames, Contest.of(entries, AS_MEASURED)
    run = {
        Variation.PROMPTS: dict(variations.prompts(entries)),
        Variation.REPEATS: dict(variations.tries(entries, frames.layout)),
        Variation.JUDGES: dict(variations.judges(entries, judges[1:])),
    }
    contests = {kind: [Contest.of(entries, each) for each in versions] for kind, versions in _imagined(frames).items()}
    contests |= {kind: list(named.values()) for kind, named in run.items()}
    overall = _tally([contest for kind in contests.values() for contest in kind], actual)
    flips = Flips(entries, actual.first.item()).find(each for named in run.values() for each in named.items())
    return Stability(
        overall=overall,
        kinds={kind: _tally(own, actual) for kind, own in contests.items() if own},
        flips=flips,
        sentence=_sentence(actual, overall, flips),
    )


def _imagined(frames: Frames) -> dict[Variation, list[Versions]]:
    def by_slice(factors: Sequence[float]) -> list[Versions]:
        return [
            variations.reweighted(slicing, *variations.each_with(np.flatnonzero(shares), factors))
            for slicing, shares in variations.slicings(frames)
        ]

    criteria = np.arange(len(frames.rules.criteria))
    weights = variations.other_criterion_weights(frames.rules, *variations.each_with(criteria, CRITERION_FACTORS))
    return {
        Variation.ITEMS: [variations.resampled(frames.layout)],
        Variation.SLICE_WEIGHTS: by_slice(SLICE_FACTORS),
        Variation.SLICE_LEFT_OUT: by_slice([0]),
        Variation.CRITERION_WEIGHTS: [weights] if len(criteria) > 1 else [],
    }


def _tally(contests: Sequence[Contest], actual: Contest) -> Tally:
    firsts = np.concatenate([contest.first for contest in contests])
    recommended = np.concatenate([contest.is_recommended for contest in contests])
    same = firsts == actual.first
    counts = {sheet.entry.key: int(np.count_nonzero(firsts == place)) for place, sheet in enumerate(actual.sheets)}
    return Tally(
        versions=len(firsts),
        same_first=int(np.count_nonzero(same)),
        same_outcome=int(np.count_nonzero(same & (recommended == actual.is_recommended))),
        firsts={key: count for key, count in counts.items() if count},
    )


def _sentence(actual: Contest, tally: Tally, flips: Sequence[Flip]) -> str:
    first = actual.first.item()
    if len(actual.sheets) == 1 and not actual.sheets[0].entry.checks:
        return "With one candidate and no gates, no version of this evaluation could decide otherwise."
    share = "all" if tally.same_first == tally.versions else f"{tally.same_first:,} of"
    versions = f"in {share} {tally.versions:,} reasonable versions of this evaluation"
    if first == NOBODY:
        opening = f"No candidate comes first {versions}"
    elif first == NONE_QUALIFIES:
        opening = f"No candidate qualifies {versions}"
    else:
        outright = tally.same_outcome if actual.is_recommended.item() else tally.same_first - tally.same_outcome
        opening = (
            f"{actual.sheets[first].entry.name} comes first {versions}, "
            f"with enough evidence to recommend it in {f'{outright:,}' if outright else 'none'}"
        )
    if not flips:
        return f"{opening}."
    return f"{opening}; the smallest change found to matter, {flips[0].change}, would {flips[0].effect}."
