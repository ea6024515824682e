"""lighteval. A task's key is `suite|name:subset|shots`; newer versions leave out the suite."""

from collections.abc import Iterator

from evidencepack.core.imports import metrics, settings
from evidencepack.core.imports.cautions import limited_run, partial_run
from evidencepack.core.imports.files import File
from evidencepack.core.imports.formats import Format
from evidencepack.core.imports.nodes import Node
from evidencepack.core.imports.results import ImportedResult

_DEFINITIONS = {
    "acc": metrics.LIKELIEST_OPTION,
    "acc_norm": metrics.LIKELIEST_FOR_ITS_LENGTH,
    "em": metrics.EXACT_MATCH,
    "qem": metrics.Definition("An item earns a point when the answer, once normalised, is the reference answer."),
    "extractive_match": metrics.Definition(
        "An item earns a point when the answer extracted from the reply is equivalent to the reference answer."
    ),
}


def recognises(file: File) -> bool:
    return file.data.has("config_general", "results")


def read(file: File) -> Iterator[ImportedResult]:
    data, general = file.data, file.data["config_general"]
    loaded = general["model_config"]
    model = (general["model_name"] or loaded["model_name"]).text
    for key, row in data["results"].fields().items():
        # It averages unlike tasks.
        if key == "all":
            continue
        without_shots, _, shots = key.rpartition("|")
        if not shots.isdecimal():
            without_shots, shots = key, ""
        benchmark, _, subset = without_shots.rpartition("|")[2].partition(":")
        task = data["config_tasks"][key] or data["config_tasks"][without_shots]
        items, total = task["effective_num_docs"].count, task["original_num_docs"].count
        token_limit = Node({"max_new_tokens": task["generation_size"].count})
        for metric, value in row.fields().items():
            if metric.endswith("_stderr") or not value.is_figure:
                continue
            yield ImportedResult(
                **_definition(metric).fields(settings.direction(_higher_is_better(task, metric))),
                place=key,
                model=model,
                benchmark=benchmark,
                version=settings.labelled("lighteval task", (data["versions"][key] or task["version"]).text),
                task=subset.removeprefix("_"),
                split=", ".join(split.text for split in task["evaluation_splits"].few),
                items=items,
                model_version=settings.exact_model(model, (general["model_sha"] or loaded["revision"]).text),
                configuration=f"{shots}-shot" if shots else "",
                quantisation=settings.quantisation(loaded, general),
                decoding=settings.decoding(
                    loaded["generation_parameters"], general["generation_parameters"], token_limit
                ),
                metric=metric,
                value=value.number,
                stderr=row[f"{metric}_stderr"].number,
                warnings=partial_run(items, total) if items and total else limited_run(general["max_samples"].text),
            )


def _definition(metric: str) -> metrics.Definition:
    is_share = any(word in metric for word in ("pass@", "maj@", "avg@"))
    return metrics.SHARE if is_share else _DEFINITIONS.get(metric, metrics.UNDEFINED)


def _higher_is_better(task: Node, name: str) -> bool | None:
    for metric in (task["metrics"] or task["metric"]).few:
        # A group of metrics gives a direction for each of its names.
        stated = metric["higher_is_better"] if metric["metric_name"].text == name else metric["higher_is_better"][name]
        if stated.truth is not None:
            return stated.truth
    return None


FORMAT = Format("lighteval", recognises, read)
