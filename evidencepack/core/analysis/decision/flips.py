"""The smallest changes that alter who comes first."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from evidencepack.core import wording
from evidencepack.core.analysis.decision import variations
from evidencepack.core.analysis.decision.contest import NOBODY, NONE_QUALIFIES, Contest, Entry, Sheet
from evidencepack.core.analysis.decision.results import Flip
from evidencepack.core.analysis.decision.versions import AS_MEASURED, MarkedDown, Versions
from evidencepack.core.analysis.layout import Slicing
from evidencepack.core.stats.arrays import Codes, Floats

MOST_SLICES = 20
_SHARES = np.arange(100) / 100


class Flips:
    def __init__(self, entries: Sequence[Entry], first: int) -> None:
        self._entries, self._first = entries, first
        self._frames = entries[0].entrant.performance.frames

    def find(self, already_run: Iterable[tuple[str, Contest]]) -> list[Flip]:
        kinds = [self._among(already_run)]
        if self._first != NOBODY:
            slices = (flip for column in variations.slicings(self._frames) for flip in self._of_traffic(*column))
            kinds += [self._of_weights(), slices, self._of_answers()]
        smallest = (min(flips, key=_size, default=None) for flips in kinds)
        return sorted(filter(None, smallest), key=_size)

    def _flip(self, change: str, first: int, size: float) -> Flip:
        effects = {NOBODY: "leave no candidate ahead of the rest", NONE_QUALIFIES: "leave no candidate qualifying"}
        return Flip(change=change, effect=effects.get(first) or f"put {self._entries[first].name} first", size=size)

    def _among(self, contests: Iterable[tuple[str, Contest]]) -> Iterator[Flip]:
        for change, contest in contests:
            if (first := contest.first.item()) != self._first:
                yield self._flip(change, first, 0)

    def _of_weights(self) -> Iterator[Flip]:
        rules = self._frames.rules
        if len(rules.criteria) > 1:
            yield from self._of_shares(
                {place: f"the weight of “{each.name}”" for place, each in enumerate(rules.criteria)},
                np.array([each.share for each in self._entries[0].standing.criteria]),
                lambda criteria, factors: variations.other_criterion_weights(rules, criteria, factors),
            )

    def _of_traffic(self, slicing: Slicing, shares: Floats) -> Iterator[Flip]:
        largest = np.argsort(-shares.round(12), kind="stable")[:MOST_SLICES].tolist()
        yield from self._of_shares(
            {place: f"the share of {slicing.column} “{slicing.values[place]}”" for place in largest if shares[place]},
            shares,
            lambda slices, factors: variations.reweighted(slicing, slices, factors),
        )

    def _of_shares(
        self, subjects: dict[int, str], shares: Floats, vary: Callable[[Codes, Floats], Versions]
    ) -> Iterator[Flip]:
        """Moves one share at a time to each whole percent. The others keep their proportions."""
        places, new = variations.each_with(np.array(list(subjects)), _SHARES.tolist())
        old = shares[places]
        firsts = Contest.of(self._entries, vary(places, new / (1 - new) * (1 - old) / old)).first
        sizes = abs(new - old).round(9)
        if (at := self._nearest(firsts, sizes)) is not None:
            change = (
                f"{'raising' if new[at] > old[at] else 'cutting'} {subjects[places[at]]} "
                f"from {wording.percent(old[at], int(sizes[at] < 0.01))} to {wording.percent(new[at])}"
            )
            yield self._flip(change, int(firsts[at]), float(sizes[at]))

    def _of_answers(self) -> Iterator[Flip]:
        if self._first < 0:
            return
        leader = self._entries[self._first]
        right = round(leader.entrant.performance.scores.on(self._frames.layout.design).values.sum())
        lost = np.unique(np.ceil(np.arange(1, 1_000) * right / 1_000))
        if not len(lost := lost[(lost > 0) & (lost < right)]):
            return
        marked = MarkedDown(lost / right)
        firsts = Contest([Sheet(entry, marked if entry is leader else AS_MEASURED) for entry in self._entries]).first
        if (at := self._nearest(firsts, lost)) is not None:
            change = f"marking {int(lost[at]):,} of {leader.name}’s {right:,} right answers wrong"
            yield self._flip(change, int(firsts[at]), float(lost[at] / right))

    def _nearest(self, firsts: Codes, sizes: Floats) -> int | None:
        flipped = np.flatnonzero(firsts != self._first)
        return int(flipped[sizes[flipped].argmin()]) if len(flipped) else None


def _size(flip: Flip) -> float:
    return flip.size
