"""Finds the benchmark figures on slides. Running text is read by the detector of the placement rule."""

import re
from collections.abc import Iterator, Sequence

from evidencepack.core.claims import Scale
from evidencepack.core.imports.decks.grids import grid_figures
from evidencepack.core.imports.decks.labels import (
    NO_BENCHMARK,
    bare_name,
    benchmarks_in,
    details,
    figure_fields,
    is_figure,
    own_names,
)
from evidencepack.core.imports.decks.slides import Box, Slide
from evidencepack.core.imports.results import ImportedResult
from evidencepack.core.placement.detector import named_scores
from evidencepack.core.placement.figures import Figure, Unit
from evidencepack.core.placement.reading import Reading
from evidencepack.core.placement.wording import BENCHMARK_NOUN

_BULLET = re.compile(r"^[\s•◦▪‣·-]+", re.MULTILINE)
_CHANGE_BEFORE = re.compile(r"(?:[+±]|\+/-|\b(?:by|up|down|top)) ?$")
_CHANGE_AFTER = re.compile(r" (?:above|ahead|better|faster|fewer|gain|higher|improvement|increase|less|lower|more)\b")
_MODEL = r"(?P<model>(?!(?:It|We|Our|The)\b)[A-Z][\w.-]*(?: [A-Z\d][\w.-]*){0,3})"
_MODEL_BEFORE = re.compile(rf"{_MODEL}(?::| (?:achieve[sd]|gets|hits|reache[sd]|score[sd]|at)) $")
_MODEL_AFTER = re.compile(rf" for {_MODEL}")
_LONGEST_CAPTION = 80


def figures_of(slides: Sequence[Slide]) -> list[ImportedResult]:
    known = frozenset(name for slide in slides for name in own_names(Reading(slide.text).text))
    results = []
    for number, slide in enumerate(slides, 1):
        found = [fields for box in slide.boxes for fields in _in_box(box, slide, known)]
        found += [fields for title, grid in slide.grids for fields in grid_figures(grid, title or slide.title, known)]
        # A title often repeats a figure from the table under it.
        attributed = {(fields["benchmark"], fields.get("value")) for fields in found if fields.get("model")}
        results += [
            ImportedResult.model_validate(fields | {"place": f"slide {number}"})
            for fields in {tuple(sorted(fields.items())): fields for fields in found}.values()
            if "value" in fields and (fields.get("model") or (fields["benchmark"], fields["value"]) not in attributed)
        ]
    return results


def _in_box(box: Box, slide: Slide, known: frozenset[str]) -> Iterator[dict[str, object]]:
    lines = [line.strip() for line in _BULLET.sub("", box.text).splitlines()]
    captions_follow = bool(lines) and is_figure(lines[0])
    for place, line in enumerate(lines):
        if is_figure(line):
            neighbour = lines[place + 1 : place + 2] if captions_follow else lines[place - 1 : place]
            yield from _captioned(line, neighbour[0] if neighbour else _caption_of(box, slide), slide, known)
    text = "\n".join(f"• {line}" if line[:1].isupper() else line for line in lines if line and not is_figure(line))
    if not any(map(str.isdigit, text)):
        return
    if not benchmarks_in(text, known) and len(titled := benchmarks_in(slide.title, known)) == 1:
        text = f"On {titled[0]}:\n{text}"
    reading = Reading(text)
    scores = named_scores(text, known)
    figures = [figure for figure, _ in scores]
    scored = {reading.sentences.number(figure.start) for figure in figures}
    for figure, topic in scores:
        # A line with a figure of its own heads no list.
        named_in = reading.sentences.number(topic.start)
        is_tied = named_in == reading.sentences.number(figure.start) or named_in not in scored
        if is_tied and _is_a_result(reading, figure):
            yield _in_sentence(reading, figure, topic.benchmark, figures)


def _is_a_result(reading: Reading, figure: Figure) -> bool:
    """The placement rule also refuses gaps, ranks and hints, which make no claim."""
    is_change = _CHANGE_BEFORE.search(reading.before(figure)) or _CHANGE_AFTER.match(reading.after(figure))
    return figure.unit not in {Unit.POINTS, Unit.RATIO} and not is_change


def _in_sentence(reading: Reading, figure: Figure, benchmark: str, figures: list[Figure]) -> dict[str, object]:
    sentence = reading.sentences.around(figure.start)
    is_alone = sum(sentence.holds(other) and _is_a_result(reading, other) for other in figures) == 1
    words = sentence if is_alone else reading.clauses.around(figure.start)
    named = _MODEL_BEFORE.search(reading.text, max(sentence.start, figure.start - 80), figure.start)
    named = _MODEL_AFTER.match(reading.text, figure.end) or named
    model = named["model"].rstrip(".") if named else ""
    is_a_model = model and bare_name(model) and not benchmarks_in(model, frozenset([benchmark]))
    fields = details(reading.text[words.start : words.end], benchmark)
    fields |= {"value": figure.values[0].amount, "model": model if is_a_model else ""}
    if figure.unit in {Unit.SPEED, Unit.TIME}:
        unit = reading.text[figure.start : figure.end].lstrip("0123456789.,- ")
        return fields | {"metric": unit, "scale": Scale.OTHER}
    return fields | ({"scale": Scale.PERCENT} if figure.unit is Unit.PERCENT else {})


def _caption_of(figure: Box, slide: Slide) -> str:
    """The nearest words over, under or beside a figure that stands alone."""
    nearby = [
        (max(figure.across(box), figure.down(box)), box.text)
        for box in slide.boxes
        if not is_figure(box.text) and min(figure.across(box), figure.down(box)) < 0
    ]
    distance, text = min(nearby, default=(0, ""))
    return text if distance < 3 * figure.height else ""


def _captioned(figure: str, caption: str, slide: Slide, known: frozenset[str]) -> Iterator[dict[str, object]]:
    caption = " ".join(caption.split())
    names, titled = benchmarks_in(caption, known), benchmarks_in(slide.title, known)
    is_page_number = figure.isdigit() and (len(figure) < 2 or not names)
    if is_page_number or len(caption) > _LONGEST_CAPTION or (not names and NO_BENCHMARK.search(caption)):
        return
    is_on_benchmarks = caption != slide.title and re.search(BENCHMARK_NOUN, slide.title.lower())
    if len(names) == 1:
        yield details(caption, names[0]) | figure_fields(figure)
    elif len(titled) == 1 and not names and not caption[:1].islower():
        model = caption if bare_name(caption) else ""
        yield details(f"{slide.title} | {caption}", titled[0]) | figure_fields(figure) | {"model": model}
    elif is_on_benchmarks and bare_name(caption)[:1].isupper() and not names:
        yield details(caption, bare_name(caption)) | figure_fields(figure)
