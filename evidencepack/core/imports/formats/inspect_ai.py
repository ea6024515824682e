"""Inspect AI. A `.eval` log is a zip whose header has the shape of a `.json` log without its samples."""

import re
from collections.abc import Collection, Iterator

from evidencepack.core.imports import metrics, settings
from evidencepack.core.imports.cautions import best_of, limited_run, partial_run
from evidencepack.core.imports.files import File
from evidencepack.core.imports.formats import Format
from evidencepack.core.imports.nodes import Node
from evidencepack.core.imports.results import ImportedResult

_START = "_journal/start.json"
_SPREAD = re.compile(r"(^|[_/])(stderr|std|var)$|^ci(_|$)")
_STANDARD_ERRORS = ("stderr", "bootstrap_stderr", "bootstrap_std")
_RULES = {
    "choice": "An item earns a point when the model picks the right option.",
    "match": "An item earns a point when the answer holds the target in the place that the task sets.",
    "includes": "An item earns a point when the target appears anywhere in the answer.",
    "exact": "An item earns a point when the answer, once normalised, is exactly the target.",
    "pattern": "An item earns a point when the text that a pattern extracts from the answer is the target.",
    "answer": "An item earns a point when the text after “ANSWER:” is the target.",
    "model_graded_qa": "Another model judges each answer against the target's guidance.",
    "model_graded_fact": "Another model judges whether each answer holds the target fact.",
}
_TASK_SETTINGS = ("fewshot", "few_shot", "num_fewshot", "shots", "cot", "max_attempts", "subset", "language")
_ENDINGS = {"cancelled": "was cancelled", "error": "stopped with an error", "started": "had not finished"}


def header_path(zipped: Collection[str]) -> str | None:
    """Which entry describes the run, if this zip is a log. A run that was killed has only its start."""
    if "header.json" in zipped and (_START in zipped or "summaries.json" in zipped):
        return "header.json"
    return _START if _START in zipped else None


def recognises(file: File) -> bool:
    return file.data["eval"].has("task", "model")


def read(file: File) -> Iterator[ImportedResult]:
    run, plan, results = file.data["eval"], file.data["plan"], file.data["results"]
    epochs = run["config"]["epochs"].count or 1
    answers = results["completed_samples"].count
    items = None if answers is None else -(-answers // epochs)
    configuration = settings.phrases(
        settings.labelled("solvers", ", ".join(step["solver"].text for step in plan["steps"])),
        settings.named_settings(_TASK_SETTINGS, run["task_args"]),
        f"{epochs:,} attempts at each item" if epochs > 1 else "",
    )
    decoding = settings.decoding(plan["config"], run["model_generate_config"])
    quantisation = settings.quantisation(run["model_args"])
    warnings = list(_run_warnings(file.data, epochs))
    # The first logs had one scorer, with its metrics beside it.
    for score in results["scores"] or [
        Node({"name": results["scorer"]["name"].raw, "metrics": results["metrics"].raw})
    ]:
        reducer = (score["reducer"] or run["config"]["epochs_reducer"].first).text if epochs > 1 else ""
        scorer = settings.phrases(
            settings.labelled("scorer", score["name"].text), settings.labelled("reducer", reducer)
        )
        stated = score["metrics"]
        stderr = next(filter(None, (stated[name]["value"] for name in _STANDARD_ERRORS)), Node())
        for name, metric in stated.fields().items():
            if _SPREAD.search(name) or not metric["value"].is_figure:
                continue
            rule = _RULES.get(score["scorer"].text or score["name"].text, "")
            yield ImportedResult(
                **(metrics.Definition(rule) if name == "accuracy" else metrics.UNDEFINED).fields(),
                place=scorer,
                model=run["model"].text,
                benchmark=run["task"].text,
                version=settings.labelled("Inspect task", run["task_version"].text),
                items=items,
                model_version=run["model"].text,
                configuration=settings.phrases(configuration, scorer),
                quantisation=quantisation,
                decoding=decoding,
                metric=name,
                value=metric["value"].number,
                stderr=stderr.number if name in ("accuracy", "mean") else None,
                warnings=[*warnings, *_score_warnings(score, reducer, epochs)],
            )


def _run_warnings(log: Node, epochs: int) -> Iterator[str]:
    if ending := _ENDINGS.get(log["status"].text):
        yield f"The run {ending}, so its score may rest on only some of the items."
    if log["invalidated"].truth:
        yield "The log marks some of its answers as invalid."
    planned, completed = log["results"]["total_samples"].count, log["results"]["completed_samples"].count
    if planned and completed is not None and completed < planned:
        yield f"Only {completed:,} of {planned:,} answers were completed. The score leaves out the rest."
    total = log["eval"]["dataset"]["samples"].count
    yield from (
        partial_run(planned // epochs, total) if planned and total else limited_run(log["eval"]["config"]["limit"].text)
    )


def _score_warnings(score: Node, reducer: str, epochs: int) -> Iterator[str]:
    if reducer in ("max", "at_least_1"):
        yield best_of(epochs)
    if unscored := score["unscored_samples"].count:
        yield f"The scorer gave no score for {unscored:,} of the items. The result leaves those out."


FORMAT = Format("Inspect AI", recognises, read)
