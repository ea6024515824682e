"""The slides of a PDF. It holds only words and their places, so lines, tables and paragraphs are put together again."""

import json
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

from evidencepack.core.errors import InputError
from evidencepack.core.imports.decks.labels import is_figure
from evidencepack.core.imports.decks.slides import MAX_BOXES, MAX_CHARACTERS, MAX_SLIDES, PASSWORD, Box, Grid, Slide
from evidencepack.core.readers.limits import check_count

MAX_SECONDS = 20
_FAULTS = {
    "password": PASSWORD,
    "damaged": "is a PDF that is cut short or damaged. Save it again.",
    "pages": f"has more than {MAX_SLIDES} pages, which is the limit. Send only those with results.",
    "characters": f"has more than {MAX_CHARACTERS:,} characters, which is the limit. Send only the pages with results.",
}
# In heights of a line.
_WORD_GAP, _LINE_GAP, _ROW_GAP = 0.55, 0.5, 4


def pdf_slides(content: bytes, name: str) -> list[Slide]:
    command = [sys.executable, "-P", Path(__file__).with_name("pdf_words.py"), MAX_SLIDES, MAX_CHARACTERS]
    try:
        done = subprocess.run(
            list(map(str, command)), input=content, capture_output=True, timeout=MAX_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise InputError(f"{name} is damaged, or takes too much time or memory to read. Save it again.") from None
    read = json.loads(done.stdout)
    if "fault" in read:
        raise InputError(f"{name} {_FAULTS[read['fault']]}")
    pages = [_phrases([Box(*word) for word in words]) for words in read["pages"]]
    check_count(name, max(map(len, pages), default=0), MAX_BOXES, "pieces of text on one page")
    return list(map(_slide, pages))


def _joined(first: Box, second: Box, between: str) -> Box:
    left, right = min(first.left, second.left), max(first.right, second.right)
    return Box(
        first.text + between + second.text, left, min(first.top, second.top), right, max(first.bottom, second.bottom)
    )


def _share_a_line(first: Box, second: Box) -> bool:
    return first.down(second) < -min(first.height, second.height) / 2


def _phrases(words: list[Box]) -> list[Box]:
    phrases: list[Box] = []
    for word in words:
        if phrases and _share_a_line(phrases[-1], word) and phrases[-1].across(word) < _WORD_GAP * word.height:
            word = _joined(phrases.pop(), word, " ")
        phrases.append(word)
    return phrases


def _slide(phrases: list[Box]) -> Slide:
    lines: list[list[Box]] = []
    for phrase in sorted(phrases, key=lambda box: box.top + box.bottom):
        if not (lines and _share_a_line(lines[-1][0], phrase)):
            lines.append([])
        lines[-1].append(phrase)
    slide = Slide(title=" ".join(box.text for box in lines[0]) if lines else "")
    lines = [sorted(line, key=lambda box: box.left) for line in lines]
    loose: list[Box] = []
    while lines:
        rows = _table_rows(lines)
        if rows:
            slide.grids.append(("", _grid(lines[0], rows)))
        else:
            loose += lines[0]
        lines = lines[1 + len(rows) :]
    slide.boxes = _paragraphs(loose)
    return slide


def _is_a_row(line: list[Box]) -> bool:
    return not is_figure(line[0].text) and any(is_figure(box.text) for box in line[1:])


def _table_rows(lines: list[list[Box]]) -> list[list[Box]]:
    """The rows under the first line, if it heads a table."""
    header, rows = lines[0], list[list[Box]]()
    if len(header) < 2 or any(is_figure(box.text) for box in header):
        return []
    for above, line in pairwise(lines):
        if not _is_a_row(line) or above[0].down(line[0]) > _ROW_GAP * line[0].height:
            break
        rows.append(line)
    return rows


def _grid(header: list[Box], rows: list[list[Box]]) -> Grid:
    if rows[0][0].right < header[0].left and max(map(len, rows)) > len(header):
        header = [Box("", rows[0][0].left, 0, rows[0][0].right, 0), *header]
    grid = [[box.text for box in header]]
    for row in rows:
        cells = [box.text for box in row] if len(row) == len(header) else [""] * len(header)
        for box in row if len(row) != len(header) else ():
            column = min(range(len(header)), key=[box.across(heading) for heading in header].__getitem__)
            cells[column] = f"{cells[column]} {box.text}".strip()
        grid.append(cells)
    return grid


def _paragraphs(lines: list[Box]) -> list[Box]:
    """Joins each line to the one just above it in the same size."""
    paragraphs: dict[Box, Box] = {}
    for line in lines:
        for last in paragraphs:
            is_alike = abs(last.height - line.height) < line.height / 5
            if is_alike and last.across(line) < 0 and last.down(line) < _LINE_GAP * line.height:
                paragraphs[line] = _joined(paragraphs.pop(last), line, "\n")
                break
        else:
            paragraphs[line] = line
    return list(paragraphs.values())
