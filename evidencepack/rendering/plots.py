"""Geometry for charts with two axes. Places are percentages across and pixels down, so text keeps its size."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from evidencepack.core import wording
from evidencepack.core.analysis.figures import Estimate
from evidencepack.rendering.charts import steps

_TOP = 26
_FOOT = 36


@dataclass(frozen=True)
class Point:
    across: float
    """From 0 at the left end of the axis to 1 at the right."""
    result: Estimate
    colour: str
    label: str = ""
    is_hollow: bool = False


class Placed(NamedTuple):
    colour: str
    label: str
    is_hollow: bool
    x: str
    y: str
    low: str
    high: str


@dataclass(frozen=True)
class Plot:
    """Scores, with their ranges, against something else. The axis of scores runs from `start` to 100%."""

    description: str
    x_title: str
    y_title: str
    x_ticks: Sequence[tuple[float, str]]
    points: Sequence[Point]
    start: float = 0
    step: float = 0.5
    height: int = 160
    margin: int = 23
    """The percentage of the width that is kept for the labels at the left. Half as much is kept at the right."""
    is_joined: bool = False
    has_diagonal: bool = False

    @cached_property
    def frame(self) -> dict[str, str]:
        return {
            "labels": f"{0.85 * self.margin:.1f}%",
            "left": self._x(0),
            "middle": self._x(0.5),
            "right": self._x(1),
            "top": self._y(1),
            "bottom": self._y(self.start),
            "ticks": str(self.height - _FOOT + 15),
            "title": str(self.height - 5),
        }

    @property
    def columns(self) -> list[tuple[str, str]]:
        return [(self._x(across), label) for across, label in self.x_ticks]

    @property
    def rows(self) -> list[tuple[str, str]]:
        return [(self._y(value), wording.percent(value)) for value in steps(self.start, 1, self.step)]

    @cached_property
    def placed(self) -> list[Placed]:
        return [
            Placed(each.colour, each.label, each.is_hollow, self._x(each.across), *map(self._y, each.result.figures))
            for each in self.points
        ]

    @property
    def segments(self) -> list[tuple[Placed, Placed]]:
        return list(pairwise(self.placed)) if self.is_joined else []

    def _x(self, across: float) -> str:
        return f"{self.margin + (100 - 1.5 * self.margin) * across:.1f}%"

    def _y(self, score: float) -> str:
        return f"{_TOP + (self.height - _TOP - _FOOT) * (1 - score) / (1 - self.start):.1f}"
