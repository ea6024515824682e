"""The figures in a table or chart, whichever way round it has its models and benchmarks."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from evidencepack.core.claims import Scale
from evidencepack.core.imports.decks.labels import (
    METRIC,
    NO_BENCHMARK,
    bare_name,
    benchmarks_in,
    details,
    figure_fields,
    is_figure,
)
from evidencepack.core.imports.decks.slides import Grid

_BENCHMARKS = re.compile(r"benchmarks?|evals?|evaluations?|data ?sets?", re.IGNORECASE)
_MODELS = re.compile(r"models?|systems?", re.IGNORECASE)
_SHOTS = re.compile(r"#? ?(?:n[ -])?shots?", re.IGNORECASE)
_VERSION = re.compile(r"version", re.IGNORECASE)
_NO_MODEL = re.compile(r"(?:scores?|results?|values?|series \d+|)", re.IGNORECASE)
_NO_SCORE = re.compile(r"\b(?:items|questions|samples|n|change|diff\w*|lead|vs|std\w*|error(?! rate))\b|[Δ±]", re.I)


def grid_figures(grid: Grid, title: str, known: frozenset[str]) -> Iterator[dict[str, object]]:
    rows = [[" ".join(cell.split()) for cell in row] for row in grid]
    # A row with one cell is a heading.
    rows = [row for row in rows if sum(map(bool, row)) > 1 or not row[0]] if all(rows) else []
    if not rows:
        return
    columns = [list(column) for column in zip_longest(*rows, fillvalue="")]
    rows = [list(row) for row in zip(*columns, strict=True)]

    def likeness(labels: list[str]) -> int:
        named = sum(bool(benchmarks_in(label, known)) for label in labels[1:] if label and not is_figure(label))
        return named + len(labels) * bool(_BENCHMARKS.fullmatch(labels[0]))

    best = max(range(len(columns)), key=lambda place: likeness(columns[place]))
    if likeness(columns[best]) and (likeness(columns[best]) >= likeness(["", *rows[0][1:]])):
        yield from _by_row(rows, best, title, known)
    elif likeness(rows[0]):
        yield from _by_row(columns, 0, title, known)
    elif len(benchmarks_in(title, known)) == 1:
        yield from _on_one_benchmark(rows if len(rows) > 2 or _MODELS.fullmatch(rows[0][0]) else columns, title, known)
    elif _BENCHMARKS.search(title) and _MODELS.fullmatch(rows[0][0]):
        yield from _by_row(columns, 0, title, known)


def _by_row(rows: Grid, named_in: int, title: str, known: frozenset[str]) -> Iterator[dict[str, object]]:
    """Each row is a benchmark. A column is a model or a score, or it describes the row."""
    header = rows[0]
    for row in rows[1:]:
        label = row[named_in]
        names = benchmarks_in(label, known)
        if not names and (NO_BENCHMARK.search(label) or not bare_name(label) or is_figure(label)):
            continue
        benchmark = names[0] if names else bare_name(label)
        words, model, scores = [label], "", []
        for heading, cell in zip(header, row, strict=True):
            if _MODELS.fullmatch(heading):
                model = "" if cell is label else cell
            elif _SHOTS.fullmatch(heading):
                words.append(f"{cell}-shot" if cell.isdigit() else cell)
            elif _VERSION.fullmatch(heading):
                words.append(f"{benchmark} v{cell.removeprefix('v')}")
            elif is_figure(cell):
                scores.append((heading, cell))
            else:
                words.append(cell)
        for heading, cell in scores:
            if not (NO_BENCHMARK.search(heading) or _NO_SCORE.search(heading)):
                yield _figure(cell, benchmark, [*words, heading], title) | {"model": model or _model(heading)}


def _on_one_benchmark(rows: Grid, title: str, known: frozenset[str]) -> Iterator[dict[str, object]]:
    """Each row is a model, and the title names the benchmark."""
    [benchmark] = benchmarks_in(title, known)
    for label, *cells in rows[1:]:
        for heading, cell in zip(rows[0][1:], cells, strict=True):
            if is_figure(cell) and not (NO_BENCHMARK.search(f"{heading} {label}") or _NO_SCORE.search(heading)):
                yield _figure(cell, benchmark, [title, heading], title) | {"model": label}


def _model(heading: str) -> str:
    return "" if _NO_MODEL.fullmatch(bare_name(heading)) or METRIC.fullmatch(heading) else heading


def _figure(cell: str, benchmark: str, words: list[str], title: str) -> dict[str, object]:
    stated = " | ".join([*words, cell])
    is_percent = re.search(r"(?<![\d ]) ?%", f"{stated} {title}")
    return details(stated, benchmark) | ({"scale": Scale.PERCENT} if is_percent else {}) | figure_fields(cell)
