"""Geometry for a confusion matrix. Only cells that hold something are drawn, and each shows its count."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from evidencepack.core import wording
from evidencepack.core.analysis.details.results import Confusion
from evidencepack.core.analysis.figures import Estimate

# About this many characters fit across the plot of a printed page.
_CHARACTERS = 44


class Cell(NamedTuple):
    left: str
    middle: str
    opacity: str
    ink: str
    text: str


class Row(NamedTuple):
    label: str
    description: str
    cells: list[Cell]
    recall: str
    recall_range: str
    precision: str
    precision_range: str


@dataclass(frozen=True)
class Matrix:
    name: str
    colour: str
    headings: list[tuple[str, str]]
    """Each column's place and heading."""
    rows: list[Row]
    cell_width: str
    font_size: str
    is_numbered: bool
    has_others: bool


def matrix(name: str, colour: str, confusion: Confusion, labels: Sequence[str]) -> Matrix:
    """A row and a column for each of these labels, then a column for any other labels and one for no label."""
    results = {row.label: row for row in confusion.classes}
    has_others = len(results) > len(labels)
    columns = len(labels) + has_others + 1
    room, width = _CHARACTERS // columns, 100 / columns
    is_numbered = has_others or max(map(len, [*labels, "No label"])) > room
    places = {label: place for place, label in enumerate(labels)}
    rows = []
    for number, label in enumerate(labels, 1):
        result, counts = results[label], {columns - 1: results[label].unread}
        for given, items in result.given.items():
            place = places.get(given, len(labels))
            counts[place] = counts.get(place, 0) + items
        total = sum(counts.values())
        cells = [_cell(place, width, items, total, room) for place, items in sorted(counts.items()) if items]
        named = [
            *((given, items) for given, items in result.given.items() if given in places),
            ("no label", result.unread),
        ]
        description = "; ".join(f"{given}: {_count(items)}" for given, items in named if items) or "No items"
        title = f"{number}. {label}" if is_numbered else label
        figures = *_figures(result.recall, "No items"), *_figures(result.precision, "Never given")
        rows.append(Row(title, description, cells, *figures))
    headings = [*map(str, range(1, len(labels) + 1)), *"+" * has_others, "?"] if is_numbered else [*labels, "No label"]
    return Matrix(
        name=name,
        colour=colour,
        headings=[(f"{(place + 0.5) * width:.2f}%", heading) for place, heading in enumerate(headings)],
        rows=rows,
        cell_width=f"{width:.2f}%",
        font_size="10.5" if room >= 4 else "7",
        is_numbered=is_numbered,
        has_others=has_others,
    )


def _cell(place: int, width: float, items: float, total: float, room: int) -> Cell:
    share = items / total
    # Neither black nor white text is easy to read on a middling tint, so the tints skip those.
    opacity = 0.7 + 0.3 * share if share > 0.5 else 0.08 + 0.6 * share
    count = _count(items) if room >= 6 or items < 1_000 else f"{items / 1_000:.0f}k"
    return Cell(
        f"{place * width:.2f}%",
        f"{(place + 0.5) * width:.2f}%",
        f"{opacity:.2f}",
        "#fff" if share > 0.5 else "#17232f",
        count,
    )


def _figures(result: Estimate | None, otherwise: str) -> tuple[str, str]:
    if result is None:
        return "", otherwise
    return wording.percent(result.score), f"{wording.percent(result.low)[:-1]} to {wording.percent(result.high)[:-1]}"


def _count(items: float) -> str:
    return f"{items:,.0f}" if items >= 10 else f"{items:.2g}"
