"""A file from a Hugging Face model's `.eval_results` folder. It names no model, metric or scale."""

import re
from collections.abc import Iterator

from evidencepack.core.imports.figures import figure_fields
from evidencepack.core.imports.files import File
from evidencepack.core.imports.formats import Format
from evidencepack.core.imports.nodes import Node
from evidencepack.core.imports.parsing import parse_yaml
from evidencepack.core.imports.results import ImportedResult

_FIRST_ENTRY = re.compile(r"(?:[ \t]*(?:#[^\n]*|---)?\r?\n)*+[ \t]*-\s+\w+:")
_DATASET = re.compile(r"^[ -]{1,8}dataset:", re.MULTILINE)


def recognises(file: File) -> bool:
    return bool(_FIRST_ENTRY.match(file.text) and _DATASET.search(file.text))


def read(file: File) -> Iterator[ImportedResult]:
    for number, entry in enumerate(Node(parse_yaml(file.text, file.path)), 1):
        dataset = entry["dataset"]
        if entry["value"].text:
            yield ImportedResult(
                **figure_fields(entry["value"].text),
                place=f"result {number}",
                benchmark=dataset["id"].text,
                version=dataset["revision"].text,
                task=dataset["task_id"].text,
                source=(entry["source"]["url"] or entry["source"]["name"]).text,
            )


FORMAT = Format("Hugging Face .eval_results", recognises, read)
