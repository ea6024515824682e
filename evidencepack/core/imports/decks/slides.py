"""A slide, whichever kind of file it came in: text in boxes, and tables."""

from dataclasses import dataclass, field
from functools import cached_property

MAX_SLIDES = 500
MAX_CHARACTERS = 500_000
MAX_BOXES = 1_000
"""On one slide."""
PASSWORD = "is protected by a password. Send a copy without one."

Grid = list[list[str]]


@dataclass(frozen=True)
class Box:
    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def across(self, other: "Box") -> float:
        """The horizontal gap between the two, which is negative where one is over the other."""
        return max(self.left, other.left) - min(self.right, other.right)

    def down(self, other: "Box") -> float:
        return max(self.top, other.top) - min(self.bottom, other.bottom)


@dataclass
class Slide:
    title: str = ""
    boxes: list[Box] = field(default_factory=list)
    grids: list[tuple[str, Grid]] = field(default_factory=list)
    """Tables and charts' data, each with its own title if it has one."""

    @cached_property
    def text(self) -> str:
        cells = [cell for title, grid in self.grids for row in ([title], *grid) for cell in row]
        return "\n".join([*(box.text for box in self.boxes), *cells])
