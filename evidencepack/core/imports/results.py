"""The one type that every reader yields: what a file states of a claim, and nothing more."""

import math
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Annotated, Any

from pydantic import BeforeValidator, ValidationError, model_validator

from evidencepack.core.claims import Conditions, Direction, RunBy, Scale, Statement, is_filler
from evidencepack.core.documents import LINE_LIMIT, PROSE_LIMIT, Document, Line, Prose
from evidencepack.core.imports.redaction import redacted
from evidencepack.core.readers.problems import shortened

_SCALE_TOPS = {Scale.PERCENT: 100, Scale.FRACTION: 1}
_MOST_ITEMS = 10**9
DISCLOSURES = {
    "version": "Benchmark version",
    **{name: str(field.title) for name, field in Conditions.model_fields.items()},
    "relevance": "Relevance statement",
}


@lru_cache(maxsize=1024)
def _fitted(text: str, limit: int) -> str:
    # JSON may hold half an emoji, which no database can.
    return shortened(redacted(text.encode(errors="replace").decode()), limit)


def _line(text: str) -> str:
    return _fitted(text[: 2 * LINE_LIMIT], LINE_LIMIT)


def _prose(text: str) -> str:
    return _fitted(text[: 2 * PROSE_LIMIT], PROSE_LIMIT)


@lru_cache(maxsize=1024)
def _if_disclosed(text: str) -> str:
    try:
        return text if Statement.model_validate(text).is_disclosed else ""
    except ValidationError:
        return ""


CutLine = Annotated[Line, BeforeValidator(_line)]
CutProse = Annotated[Prose, BeforeValidator(_prose)]
Disclosed = Annotated[Prose, BeforeValidator(_if_disclosed), BeforeValidator(_prose)]
"""Filler such as “N/A” discloses nothing, so it becomes empty."""


class ImportedResult(Document):
    """A field is empty or None where the file is silent."""

    file: str = ""
    """The path, which runs through any zip: `results.zip/gsm8k/results.json`."""
    upload: str = ""
    """Which of the files given to `read_results` holds it."""
    place: CutLine = ""
    model: CutLine = ""

    benchmark: CutLine = ""
    version: Disclosed = ""
    task: CutLine = ""
    split: CutLine = ""
    items: int | None = None

    model_version: Disclosed = ""
    configuration: Disclosed = ""
    quantisation: Disclosed = ""
    decoding: Disclosed = ""
    hardware: Disclosed = ""

    metric: CutLine = ""
    scoring_rule: CutProse = ""
    scale: Scale | None = None
    direction: Direction | None = None
    value: float | None = None
    stderr: float | None = None
    uncertainty: CutLine = ""
    """Any other statement of it, such as a confidence interval."""

    relevance: Disclosed = ""
    source: CutLine = ""
    run_by: RunBy | None = None
    warnings: list[CutProse] = []

    @model_validator(mode="before")
    @classmethod
    def _drop_impossible_numbers(cls, given: dict[str, Any]) -> dict[str, Any]:
        data = dict(given)
        value, stderr, items = data.get("value"), data.get("stderr"), data.get("items")
        if value is not None and not math.isfinite(value):
            warning = f"The file gives {value} as the value, which is not a finite number."
            data |= {"value": None, "warnings": [*data.get("warnings", ()), warning]}
        elif value is not None and data.get("scale") in _SCALE_TOPS and not 0 <= value <= _SCALE_TOPS[data["scale"]]:
            data["scale"] = None
        if stderr is not None and not 0 <= stderr < math.inf:
            data["stderr"] = None
        if items is not None and not 1 <= items <= _MOST_ITEMS:
            data["items"] = None
        return data

    @property
    def undisclosed(self) -> list[str]:
        """Which of the seven things that count toward strength the file leaves out, named as a claim names them."""
        return [title for name, title in DISCLOSURES.items() if not getattr(self, name)]

    def parts(self) -> dict[str, dict[str, Any]]:
        """The stated fields in the shape of a claim's JSON. All five parts are there, even when empty."""
        where = ", ".join(filter(None, (PurePosixPath(self.file).name, self.place)))
        parts: dict[str, dict[str, Any]] = {
            "tested": {
                "benchmark": _answer(self.benchmark),
                "version": _statement(self.version),
                "task": _answer(self.task),
                "split": self.split,
                "items": self.items,
            },
            "conditions": {name: _statement(getattr(self, name)) for name in Conditions.model_fields},
            "metric": {
                "name": _answer(self.metric),
                "scoring_rule": _answer(self.scoring_rule),
                "scale": self.scale and self.scale.value,
                "direction": self.direction and self.direction.value,
                "value": self.value,
                "stderr": self.stderr,
                "uncertainty": self.uncertainty,
            },
            "relevance": {"statement": _statement(self.relevance)},
            "origin": {
                "source": _answer(self.source) or _line(where),
                "run_by": self.run_by and self.run_by.value,
            },
        }
        return {
            name: {field: stated for field, stated in part.items() if stated not in (None, "")}
            for name, part in parts.items()
        }


def _answer(text: str) -> str:
    return "" if is_filler(text) else text


def _statement(text: str) -> dict[str, Any] | None:
    return Statement.model_validate(text).as_json() if text else None
