"""What `evidencepack claims` prints for a person to read. Plain columns, as rich takes seconds over a leaderboard."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

import click

from evidencepack.core.claims import Scale
from evidencepack.core.imports.results import DISCLOSURES, ImportedResult
from evidencepack.core.readers.problems import counted, shortened

_UNCLEAR_SCALE = "The file does not settle the scale. You will be asked: out of 1, out of 100, or another scale?"
_WIDTH = 110
_CELL_WIDTH = 50
_ROWS_NAMED = 12


def warnings(result: ImportedResult) -> list[str]:
    is_unclear = result.scale is None and result.value is not None
    return [*result.warnings, _UNCLEAR_SCALE] if is_unclear else result.warnings


def _value(result: ImportedResult) -> str:
    if result.value is None:
        return "no value"
    figure = f"{result.value:,.0f}" if abs(result.value) >= 10**6 else f"{result.value:,.6g}"
    return figure + ("%" if result.scale is Scale.PERCENT else "")


_FIGURES: dict[str, Callable[[ImportedResult], str]] = {
    "Benchmark": lambda result: result.benchmark or "not stated",
    "Metric": lambda result: result.metric or "not stated",
    "Value": _value,
    "Std. error": lambda result: "" if result.stderr is None else f"{result.stderr:.2g}",
    "Items": lambda result: f"{result.items:,}" if result.items else "",
}
_DETAILS = {"model": "Model", "task": "Task", "split": "Split", **DISCLOSURES}
_RIGHT_ALIGNED = {"#", "Value", "Std. error", "Items"}


def summary(results: Sequence[ImportedResult]) -> Iterator[str]:
    for file, group in groupby(results, lambda result: result.file):
        own = list(group)
        yield click.style(f"{_printable(file)}: {counted(len(own), 'result', 'results')}", bold=True)
        yield from _file_summary(own)
        yield ""


def _file_summary(results: list[ImportedResult]) -> Iterator[str]:
    columns = {"#": [str(number) for number in range(1, len(results) + 1)]}
    columns |= {title: list(map(cell, results)) for title, cell in _FIGURES.items()}
    for name, title in _DETAILS.items():
        cells = [getattr(result, name) for result in results]
        if len(set(cells)) > 1:
            columns[title] = _differences(cells)
        elif cells[0]:
            yield _paragraph(f"{title}: {cells[0]}")
    yield ""
    yield from _table({title: cells for title, cells in columns.items() if any(cells)})
    yield ""
    remarks: dict[str, list[int]] = {}
    for number, result in enumerate(results, 1):
        gaps = [f"Not disclosed: {', '.join(result.undisclosed).lower()}."] if result.undisclosed else []
        for remark in (*gaps, *(f"Warning: {warning}" for warning in warnings(result))):
            remarks.setdefault(remark, []).append(number)
    for remark, numbers in remarks.items():
        yield _paragraph(remark if len(numbers) == len(results) else f"{remark} ({_which(numbers)})")


def _differences(cells: list[str]) -> list[str]:
    """What a cell shares with all the others goes last, where a cut costs least."""
    phrases = [cell.split("; ") for cell in cells]
    shared = set(phrases[0]).intersection(*phrases)
    return ["; ".join(sorted(own, key=shared.__contains__)) for own in phrases]


def _table(columns: dict[str, list[str]]) -> Iterator[str]:
    padded = []
    for title, cells in columns.items():
        texts = [title, *(shortened(_printable(cell), _CELL_WIDTH) for cell in cells)]
        width = max(map(len, texts))
        padded.append([text.rjust(width) if title in _RIGHT_ALIGNED else text.ljust(width) for text in texts])
    heading, *rows = ("  " + "  ".join(row).rstrip() for row in zip(*padded, strict=True))
    yield click.style(heading, dim=True)
    yield from rows


def _which(numbers: list[int]) -> str:
    more = f" and {len(numbers) - _ROWS_NAMED:,} more" if len(numbers) > _ROWS_NAMED else ""
    return ", ".join(f"#{number}" for number in numbers[:_ROWS_NAMED]) + more


def _paragraph(text: str) -> str:
    return textwrap.fill(_printable(text), _WIDTH, initial_indent="  ", subsequent_indent="    ")


def _printable(text: str) -> str:
    """A file must not be able to send commands to the terminal."""
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)
