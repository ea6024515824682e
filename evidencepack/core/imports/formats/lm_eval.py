"""lm-evaluation-harness. Version 0.3 names a score `metric`; 0.4 names it `metric,filter`."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from evidencepack.core.imports import metrics, settings
from evidencepack.core.imports.cautions import limited_run, partial_run
from evidencepack.core.imports.files import File
from evidencepack.core.imports.formats import Format
from evidencepack.core.imports.nodes import Node
from evidencepack.core.imports.results import ImportedResult
from evidencepack.core.readers.limits import check_count

_DEFINITIONS = {
    "exact_match": metrics.Definition("An item earns a point when the extracted answer is the reference answer."),
    "acc_norm": metrics.LIKELIEST_FOR_ITS_LENGTH,
    **dict.fromkeys(("acc", "em", "mc1", "mc2", "pass@1", "pass_at_1", "math_verify"), metrics.SHARE),
    **{f"{level}_level_{rule}_acc": metrics.SHARE for level in ("prompt", "inst") for rule in ("strict", "loose")},
    **dict.fromkeys(("ppl", "perplexity", "word_perplexity", "byte_perplexity", "bits_per_byte"), metrics.LOSS),
}
_TASKS = {
    "multiple_choice": "multiple choice",
    "generate_until": "text generation",
    "loglikelihood": "predicting a continuation",
    "loglikelihood_rolling": "language modelling",
}
_NOT_SCORES = {"alias", "name", "samples", "sample_len", "sample_count"}
# With any other backend, the machine that the log describes only sent the requests.
_LOCAL_BACKENDS = {"hf", "hf-auto", "huggingface", "hf-multimodal", "vllm", "vllm-vlm", "sglang", "mamba_ssm"}
_GPU = re.compile(r"GPU \d+: ([^\n(]+)")
_VERY_DIFFERENT = 0.05
_MOST_MEMBERS = 100_000


def recognises(file: File) -> bool:
    data = file.data
    tasks = data["results"].fields().values()
    return any("," in key or key.endswith("_stderr") for task in tasks for key in task.fields()) or (
        data.has("results", "versions") or (bool(tasks) and data["config"].has("model"))
    )


def read(file: File) -> Iterator[ImportedResult]:
    data = file.data
    arguments = settings.arguments(data["config"]["model_args"])
    overrides = settings.arguments(data["config"]["gen_kwargs"])
    system = _system(data, arguments)
    groups = _Groups(file)
    for name, row in data["results"].fields().items():
        scores = _scores(row)
        if not scores:
            continue
        task, members = data["configs"][name], groups.members(name)
        kinds = {data["configs"][member]["output_type"].text for member in members}
        kind = kinds.pop() if len(kinds) == 1 else ""
        decoding = settings.decoding(overrides, task["generation_kwargs"], arguments)
        configuration, coverage = _configuration(data, name, members), _coverage(data, members)
        for metric, by_filter in scores.items():
            disagreement = _disagreement(by_filter)
            stated_direction = settings.direction(data["higher_is_better"][name][metric].truth)
            for filter_name, value in by_filter.items():
                chosen_filter = settings.labelled("filter", "" if filter_name == "none" else filter_name)
                yield ImportedResult(
                    **system,
                    **_definition(name, metric, kind).fields(stated_direction),
                    place=settings.phrases(name, chosen_filter),
                    benchmark=name,
                    version=settings.labelled("lm-eval task", data["versions"][name].text.replace("Yaml", "")),
                    task=_TASKS.get(kind, ""),
                    split=(task["test_split"] or task["validation_split"]).text,
                    items=data["n-samples"][name]["effective"].count,
                    configuration=settings.phrases(configuration, chosen_filter),
                    decoding=settings.NOTHING_GENERATED if kind in _TASKS.keys() - {"generate_until"} else decoding,
                    metric=metric,
                    value=value,
                    stderr=row[f"{metric}_stderr,{filter_name}".removesuffix(",")].number,
                    warnings=[*coverage, *disagreement],
                )


def _system(data: Node, arguments: Node) -> dict[str, Any]:
    config = data["config"]
    named = [data["model_name"], *(arguments[name] for name in ("peft", "pretrained", "model", "engine", "path"))]
    # `config.model` normally names the backend, which never has an owner.
    named += [data["model"], config["model_name"], config["model"] if "/" in config["model"].text else Node()]
    model = next(filter(None, (name.text for name in named)), "")
    gpus = Counter(_GPU.findall(data["pretty_env_info"].text) if config["model"].text in _LOCAL_BACKENDS else ())
    return {
        "model": model,
        "model_version": settings.exact_model(
            model, (config["model_sha"] or config["model_revision"] or arguments["revision"]).text
        ),
        "quantisation": settings.quantisation(arguments, config),
        "hardware": settings.phrases(*(f"{count} × {gpu.strip()}" for gpu, count in gpus.items())),
    }


def _scores(row: Node) -> dict[str, dict[str, float]]:
    """By metric, then by filter."""
    scores: dict[str, dict[str, float]] = {}
    for key, cell in row.fields().items():
        metric, _, filter_name = key.partition(",")
        if key not in _NOT_SCORES and not metric.endswith("_stderr") and cell.number is not None:
            scores.setdefault(metric, {})[filter_name] = cell.number
    return scores


class _Groups:
    def __init__(self, file: File) -> None:
        self._path = file.path
        self._steps = 0
        self._children = {
            name: {child.text for child in children} for name, children in file.data["group_subtasks"].fields().items()
        }

    def members(self, name: str) -> list[str]:
        """The tasks behind a group's score. A task is its own only member."""
        seen, waiting = {name}, [name]
        while waiting:
            children = self._children.get(waiting.pop(), set())
            self._steps += len(children)
            check_count(self._path, self._steps, _MOST_MEMBERS, "tasks in its groups")
            waiting += children - seen
            seen |= children
        return [member for member in seen if not self._children.get(member)]


def _definition(name: str, metric: str, kind: str) -> metrics.Definition:
    # TruthfulQA's second form calls its share of probability `acc` too.
    if metric == "acc" and kind == "multiple_choice" and "mc2" not in name:
        return metrics.LIKELIEST_OPTION
    return _DEFINITIONS.get(metric, metrics.UNDEFINED)


def _configuration(data: Node, name: str, members: list[str]) -> str:
    # Some versions write 0 shots for every group, so its tasks are asked first.
    counts = {data["n-shot"][member].count for member in members} - {None}
    counts = counts or {(data["n-shot"][name] or data["config"]["num_fewshot"] or data["num_fewshot"]).count}
    repeats = data["configs"][name]["repeats"].count or 1
    return settings.phrases(
        *sorted(map(settings.shots, counts)),
        "chat template" if data["chat_template"].text else "",
        "examples as chat turns" if data["fewshot_as_multiturn"].truth and any(counts) else "",
        "a system prompt" if data["system_instruction"].text else "",
        f"{repeats:,} attempts at each item" if repeats > 1 else "",
    )


def _coverage(data: Node, members: list[str]) -> list[str]:
    sizes = [data["n-samples"][member] for member in members]
    scored, total = (sum(size[which].count or 0 for size in sizes) for which in ("effective", "original"))
    return partial_run(scored, total) if scored and total else limited_run(data["config"]["limit"].text)


def _disagreement(by_filter: dict[str, float]) -> list[str]:
    lowest, highest = (pick(by_filter, key=by_filter.__getitem__) for pick in (min, max))
    low, high = by_filter[lowest], by_filter[highest]
    if high - low > _VERY_DIFFERENT * max(1, abs(high)):
        return [
            "The filters that extract the answer give very different scores: "
            f"{low:.3g} with “{lowest[:60]}” and {high:.3g} with “{highest[:60]}”."
        ]
    return []


FORMAT = Format(
    "lm-evaluation-harness",
    recognises,
    read,
    {
        lambda file: (file.data.first or file.data).has("doc_id", "doc"): (
            "it is lm-evaluation-harness's record of each item. Send the results file from the same run."
        )
    },
)
