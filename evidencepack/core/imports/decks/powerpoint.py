"""The slides of a PowerPoint file."""

import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from pptx import Presentation
from pptx.exc import PythonPptxError
from pptx.shapes.group import GroupShape

from evidencepack.core.errors import InputError
from evidencepack.core.imports.archives import Archive, check_size
from evidencepack.core.imports.decks.slides import MAX_BOXES, MAX_SLIDES, Box, Grid, Slide
from evidencepack.core.readers.limits import MEGABYTE, check_count

MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_XML_BYTES = 25 * MEGABYTE
MAX_CHART_POINTS = 200
# python-pptx has no error of its own for a malformed part. lxml's is a SyntaxError.
_DAMAGE = (PythonPptxError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError)
_MALFORMED = (SyntaxError, LookupError, ValueError, AttributeError, TypeError)


def powerpoint_slides(content: bytes, name: str) -> list[Slide]:
    archive = Archive(content, name)
    sizes = archive.sizes
    archive.check(list(sizes))
    check_size(f"{name}, once unpacked,", sum(sizes.values()), MAX_UNPACKED_BYTES)
    markup = sum(size for path, size in sizes.items() if not path.startswith(("ppt/media/", "ppt/embeddings/")))
    check_size(f"{name}, without its pictures,", markup, MAX_XML_BYTES)
    try:
        slides = Presentation(BytesIO(content)).slides
        check_count(name, len(slides), MAX_SLIDES, "slides")
        return [_slide(slide, name) for slide in slides]
    except (*_DAMAGE, *_MALFORMED):
        raise InputError(f"{name} is a damaged or unusual deck. Save it again as .pptx or as a PDF.") from None


def _slide(source: Any, name: str) -> Slide:
    title = source.shapes.title
    slide = Slide(title=title.text if title is not None and title.has_text_frame else "")
    for shape in _ungrouped(source.shapes):
        if shape.has_text_frame and (text := shape.text_frame.text.replace("\v", "\n").strip()):
            left, top = shape.left or 0, shape.top or 0
            slide.boxes.append(Box(text, left, top, left + (shape.width or 0), top + (shape.height or 0)))
        elif getattr(shape, "has_table", False):
            slide.grids.append(("", [[cell.text for cell in row.cells] for row in shape.table.rows]))
        elif getattr(shape, "has_chart", False):
            slide.grids += _chart(shape.chart)
        check_count(name, len(slide.boxes), MAX_BOXES, "pieces of text on one slide")
    if slide.boxes and not slide.title:
        slide.title = min(slide.boxes, key=lambda box: box.top).text
    return slide


def _ungrouped(shapes: Iterable[Any]) -> Iterator[Any]:
    for shape in shapes:
        yield from _ungrouped(shape.shapes) if isinstance(shape, GroupShape) else [shape]


def _chart(chart: Any) -> list[tuple[str, Grid]]:
    # A series this long is a curve, and no list of results.
    if chart.element.xpath(f".//c:ptCount[@val > {MAX_CHART_POINTS}]"):
        return []
    title = chart.chart_title.text_frame.text if chart.has_title else ""
    formats = " ".join(chart.element.xpath(".//c:formatCode/text() | .//c:numFmt/@formatCode"))
    try:
        return [
            (title, [["", *plot.categories], *([each.name, *_shown(each.values, formats)] for each in plot.series)])
            for plot in chart.plots
        ]
    except (ValueError, NotImplementedError):
        return []  # A kind of chart that the library cannot read, such as one in three dimensions.


def _shown(values: Iterable[float | None], formats: str) -> list[str]:
    """As the chart shows them: the format 0% multiplies by 100, and 0"%" does not."""
    factor = 100 if re.search(r"[0#]%", formats) else 1
    return ["" if value is None else f"{value * factor:.10g}{'%' if '%' in formats else ''}" for value in values]
