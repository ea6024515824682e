"""Geometry for the interval charts. Places are percentages of the plot's width, so a chart fits any page or screen.

Every mark has its name and figures beside it, so no chart depends on colour.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

from evidencepack.core import wording
from evidencepack.core.analysis.results import Difference, Estimate
from evidencepack.core.pack.local import Local

_PALETTE = (
    *("#0b6e80", "#c4560c", "#5b4ba8", "#4f7d1f", "#b0306a", "#1f5fbf"),
    *("#8a6a00", "#3d4852", "#a8231b", "#0c8a62", "#8f3fb0", "#7a4a2b"),
)
NEUTRAL = "#7b8794"
"""For a mark that is no candidate's."""

# Room at each end for half a tick label.
_MARGIN = 7
_MOST_STEPS = 5
_MOST_UNBROKEN_ROWS = 8


def colour(index: int) -> str:
    return _PALETTE[index % len(_PALETTE)]


def candidate_colours(local: Local) -> dict[str, str]:
    return {candidate.key: colour(candidate.colour) for candidate in local.candidates}


@dataclass(frozen=True)
class Mark:
    label: str
    colour: str
    value: float
    low: float
    high: float
    figure: str
    range: str
    note: str = ""

    @classmethod
    def of_score(cls, label: str, colour: str, result: Estimate, note: str = "") -> Self:
        figures = wording.score(result), wording.interval(result)
        return cls(label, colour, result.score, result.low, result.high, *figures, note)

    @classmethod
    def of_difference(cls, label: str, colour: str, change: Difference, note: str = "") -> Self:
        figures = wording.signed(change.difference), wording.difference_interval(change)
        return cls(label, colour, change.difference, change.low, change.high, *figures, note)


@dataclass(frozen=True)
class Group:
    marks: Sequence[Mark]
    title: str = ""
    detail: str = ""


@dataclass(frozen=True)
class Tick:
    x: str
    label: str


@dataclass(frozen=True)
class Chart:
    groups: Sequence[Group]
    start: float
    end: float
    ticks: Sequence[Tick]
    zero: str = ""
    """Where the line of no difference stands, in a chart of differences."""

    @property
    def is_short(self) -> bool:
        """Whether to keep it on one page."""
        return sum(len(group.marks) for group in self.groups) <= _MOST_UNBROKEN_ROWS

    @property
    def grid(self) -> list[str]:
        return [tick.x for tick in self.ticks]

    @property
    def placed(self) -> list[tuple[Group, list[tuple[Mark, str, str, str]]]]:
        """Each group's marks, with the places of the lower limit, the value and the upper limit."""
        return [
            (group, [(m, self._x(m.low), self._x(m.value), self._x(m.high)) for m in group.marks])
            for group in self.groups
        ]

    def _x(self, value: float) -> str:
        return _place(value, self.start, self.end)


def score_chart(groups: Sequence[Group]) -> Chart:
    """The axis always ends at 100%, so that the room left for error shows."""
    start, step = score_axis(min(mark.low for group in groups for mark in group.marks))
    return Chart(groups, start, 1, _ticks(start, 1, step, wording.percent))


def score_axis(lowest: float) -> tuple[float, float]:
    """The start and the step of an axis that ends at 100%."""
    step = round_step(max(1 - lowest, 0.04))
    return max(0.0, 1 - step * max(1, math.ceil((1 - lowest) / step - 1e-9))), step


def steps(start: float, end: float, step: float) -> list[float]:
    return [round(start + step * place, 12) for place in range(round((end - start) / step) + 1)]


def difference_chart(groups: Sequence[Group]) -> Chart:
    limits = [0, *(limit for group in groups for mark in group.marks for limit in (mark.low, mark.high))]
    step = round_step(max(max(limits) - min(limits), 0.04))
    start, end = step * math.floor(min(limits) / step), step * max(1, math.ceil(max(limits) / step))
    ticks = _ticks(start, end, step, lambda value: wording.signed(value, 0))
    return Chart(groups, start, end, ticks, zero=_place(0, start, end))


def amount_chart(groups: Sequence[Group], write: Callable[[float], str], least_step: float = 0) -> Chart:
    """For times, counts and errors. The axis starts at 0."""
    highest = max(mark.high for group in groups for mark in group.marks) or 1
    step = max(round_step(highest, most_steps=4), least_step)
    end = step * math.ceil(highest / step - 1e-9)
    return Chart(groups, 0, end, _ticks(0, end, step, write))


def round_step(span: float, most_steps: int = _MOST_STEPS) -> float:
    """The smallest 1, 2 or 5 times a power of ten that covers the span in so many steps."""
    power = math.floor(math.log10(span / most_steps))
    return next(step for first in (1, 2, 5, 10) if span / (step := float(f"{first}e{power}")) <= most_steps)


def _ticks(start: float, end: float, step: float, write: Callable[[float], str]) -> list[Tick]:
    return [Tick(_place(value, start, end), write(value)) for value in steps(start, end, step)]


def _place(value: float, start: float, end: float) -> str:
    return f"{_MARGIN + (100 - 2 * _MARGIN) * (value - start) / (end - start):.2f}%"
