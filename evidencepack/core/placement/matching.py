"""Whether a figure is a claimed score or a local result, on either scale and to the digits written."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum, auto
from functools import cached_property
from itertools import combinations
from math import comb

from evidencepack.core.placement.figures import Figure, Unit
from evidencepack.core.placement.findings import KnownScore
from evidencepack.core.placement.numerals import Value

_SPEED = re.compile(r"throughput|speed|per sec|/ ?s|\b[tqr]ps\b", re.IGNORECASE)
_TIME = re.compile(r"latency|\btime\b|\bms\b|seconds|ttft", re.IGNORECASE)
_SLACK = 1e-9
# Among more gaps than this, a local difference would too often match one by chance.
_MOST_GAPS = 30


class Match(IntEnum):
    NONE = auto()
    ROUGH = auto()
    """It could be a score rounded, or chance: 92% for 92.4."""
    PRECISE = auto()


def _holds(amounts: list[float], value: Value, *, above: float = 0.5) -> bool:
    """Whether one of the sorted amounts rounds to the value."""
    place = bisect_left(amounts, value.amount - value.step / 2 - _SLACK)
    return place < len(amounts) and amounts[place] <= value.amount + value.step * above + _SLACK


def _as_percent(figure: Figure) -> list[Value]:
    """Each way of reading the figure, with fractions brought to 0..100."""
    scales = figure.unit is Unit.NONE
    return [value.times(100) if scales and value.amount < 1 else value for value in figure.values]


class LocalResults:
    def __init__(self, fractions: Iterable[float]) -> None:
        self._percentages = sorted(100 * abs(fraction) for fraction in fractions if abs(fraction) <= 1)

    def __bool__(self) -> bool:
        return bool(self._percentages)

    def include(self, figure: Figure) -> bool:
        is_share = figure.unit not in {Unit.SPEED, Unit.TIME}
        return is_share and any(_holds(self._percentages, value) for value in _as_percent(figure))


class ClaimedScores:
    def __init__(self, claims: Iterable[KnownScore], unscored: Iterable[str] = ()) -> None:
        self._by_benchmark: dict[str, set[float]] = defaultdict(set, {benchmark: set() for benchmark in unscored})
        amounts: dict[Unit, list[float]] = {unit: [] for unit in Unit}
        for claim in claims:
            amount = abs(claim.value)
            if _SPEED.search(claim.metric):
                units = [Unit.SPEED, Unit.NONE]
            elif _TIME.search(claim.metric):
                units = [Unit.TIME]
            elif amount > 100:
                units = [Unit.SPEED, Unit.POINTS, Unit.NONE]
            else:
                units = [Unit.PERCENT, Unit.POINTS, Unit.RATIO, Unit.NONE]
                if amount < 1:
                    amount *= 100
            self._by_benchmark[claim.benchmark].add(amount)
            for unit in units:
                amounts[unit].append(amount)
        self._in_small_letters = {benchmark.lower() for benchmark in self._by_benchmark}
        self._amounts = {unit: sorted(each) for unit, each in amounts.items()}

    @property
    def benchmarks(self) -> Iterable[str]:
        return self._by_benchmark.keys()

    def has_benchmark(self, word: str) -> bool:
        return word in self._in_small_letters

    def match(self, figure: Figure) -> Match:
        amounts, values = self._amounts[figure.unit], _as_percent(figure)
        if any(value.is_precise and _holds(amounts, value) for value in values):
            return Match.PRECISE
        # People cut 88.7 down to 88 as well as rounding it up.
        is_rough = any(_holds(amounts, value, above=0.99) for value in values[:1] if not value.is_precise)
        return Match.ROUGH if is_rough else Match.NONE

    def is_gap(self, figure: Figure) -> bool:
        """Whether the figure is the difference between two scores on one benchmark, to a decimal place."""
        return figure.unit is Unit.POINTS and figure.values[0].step < 1 and _holds(self._gaps, figure.values[0])

    @cached_property
    def _gaps(self) -> list[float]:
        groups = self._by_benchmark.values()
        if sum(comb(len(amounts), 2) for amounts in groups) > _MOST_GAPS:
            return []
        return sorted(abs(first - second) for amounts in groups for first, second in combinations(amounts, 2))
