"""MTEB: one file for each task. The model is named only in `model_meta.json`."""

from collections.abc import Iterator

from evidencepack.core.imports import metrics, settings
from evidencepack.core.imports.files import File
from evidencepack.core.imports.formats import Format
from evidencepack.core.imports.nodes import Node
from evidencepack.core.imports.results import ImportedResult

_MAIN = "main_score"
_NOT_SCORES = ("evaluation_time", "_stderr", "_std", "_threshold", "kg_co2_emissions")
_ON_TRAINING_DATA = "This score is on the training split, which the model may have learnt from."


def recognises(file: File) -> bool:
    return file.data.has("task_name", "scores") or file.data.has("mteb_dataset_name") or file.data.has("mteb_version")


def is_model_meta(file: File) -> bool:
    data = file.data
    return data.has("name", "revision") and any(map(data.has, ("release_date", "languages", "embed_dim")))


def read(file: File) -> Iterator[ImportedResult]:
    data, meta = file.data, file.companion(is_model_meta)
    if not meta:
        file.notes.append(f"{file.path} names no model. Send it with its model_meta.json, in one folder.")
    for split, subset, metric, scores in _scores(data):
        yield ImportedResult(
            **metrics.SHARE.fields(),
            place=settings.phrases(split, subset),
            model=meta["name"].text,
            benchmark=(data["task_name"] or data["mteb_dataset_name"]).text,
            version=data["dataset_revision"].text,
            task="" if subset == "default" else subset,
            split=split,
            model_version=settings.exact_model(meta["name"].text, meta["revision"].text),
            metric=metric,
            value=scores[metric].number,
            warnings=[_ON_TRAINING_DATA] if split == "train" else [],
        )


def _scores(data: Node) -> Iterator[tuple[str, str, str, Node]]:
    """Split, subset, metric, and the object that holds it."""
    if not data.has("scores"):
        for split, scores in data.fields().items():
            yield from ((split, *found) for found in _old_scores(scores, ""))
    for split, subsets in data["scores"].fields().items():
        yield from ((split, scores["hf_subset"].text, _MAIN, scores) for scores in subsets if scores[_MAIN].is_figure)


def _old_scores(scores: Node, subset: str) -> Iterator[tuple[str, str, Node]]:
    """The old layout nests by language and similarity function. Where it names no main score, all are offered."""
    if scores[_MAIN].is_figure:
        yield subset, _MAIN, scores
        return
    for name, inside in scores.fields().items():
        if inside.is_figure and not name.endswith(_NOT_SCORES):
            yield subset, name, scores
        yield from _old_scores(inside, f"{subset} {name[:100]}".strip())


FORMAT = Format(
    "MTEB",
    recognises,
    read,
    {is_model_meta: "it is MTEB's description of a model. Send it with the task files from the same folder."},
)
