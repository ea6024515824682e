"""A Hugging Face model card: the `model-index` in the YAML at its top."""

import re
from collections.abc import Iterator

from evidencepack.core.catalogue import look_up
from evidencepack.core.errors import InputError
from evidencepack.core.imports import settings
from evidencepack.core.imports.figures import figure_fields, without_shots
from evidencepack.core.imports.files import File
from evidencepack.core.imports.formats import Format
from evidencepack.core.imports.nodes import Node
from evidencepack.core.imports.parsing import parse_yaml
from evidencepack.core.imports.results import ImportedResult

_OPENING = re.compile(r"\s*---[ \t]*\r?\n")
_CLOSING = re.compile(r"\n---[ \t]*\r?$", re.MULTILINE)
_CARD_FIELD = re.compile(r"^(?:model[-_]index|license|base_model|pipeline_tag|library_name):", re.MULTILINE)


def recognises(file: File) -> bool:
    return bool(_OPENING.match(file.text) and _CARD_FIELD.search(file.text))


def read(file: File) -> Iterator[ImportedResult]:
    closing = _CLOSING.search(file.text, file.text.index("---"))
    if not closing:
        raise InputError(f"{file.path} is a model card that is cut short: the YAML at its top has no closing “---”.")
    card = Node(parse_yaml(file.text[: closing.start()], file.path))
    models = card["model-index"] or card["model_index"]
    if not any(model["results"] for model in models):
        raise InputError(
            f"{file.path} is a model card with no scores in a “model-index”. Copy any in its text into a spreadsheet."
        )
    for model in models:
        for number, result in enumerate(model["results"], 1):
            for metric in result["metrics"]:
                if metric["value"].text:
                    yield _result(model["name"].text, result, metric, f"result {number}")


def _result(model: str, result: Node, metric: Node, place: str) -> ImportedResult:
    dataset, task = result["dataset"], result["task"]
    benchmark, shots_in_name = without_shots((dataset["name"] or dataset["type"]).text)
    name = (metric["type"] or metric["name"]).text
    bare_name, shots_in_metric = without_shots(name)
    shots = settings.shots((dataset["args"]["num_few_shot"] or metric["args"]["num_few_shot"]).count)
    subset = "" if dataset["config"].text in ("default", "main") else dataset["config"].text
    figure = figure_fields(metric["value"].text)
    if (other := look_up(bare_name)) and other is not look_up(benchmark):
        figure["warnings"].append(
            f"The card names {other.name} as the metric. Check which benchmark this score is for."
        )
    return ImportedResult(
        **figure,
        place=place,
        model=model,
        benchmark=benchmark,
        version=dataset["revision"].text,
        task=", ".join(filter(None, ((task["name"] or task["type"]).text, subset))),
        split=dataset["split"].text,
        model_version=model,
        configuration=shots or shots_in_name or shots_in_metric,
        metric=name,
        source=(result["source"]["url"] or result["source"]["name"]).text,
    )


FORMAT = Format("Hugging Face model card", recognises, read)
