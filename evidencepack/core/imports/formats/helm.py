"""HELM. The scores are in `stats.json`; `run_spec.json` says what was run."""

import re
from collections.abc import Iterator

from evidencepack.core.imports import metrics, settings
from evidencepack.core.imports.cautions import limited_run
from evidencepack.core.imports.files import File
from evidencepack.core.imports.formats import Format
from evidencepack.core.imports.nodes import Node
from evidencepack.core.imports.results import ImportedResult

_BOOKKEEPING = re.compile(
    r"num_|finish_reason_|training_|inference_|logprob|(batch_size|max_prob|prompt_truncated)$|.*_runtime$"
)
_DEFINITIONS = {
    "exact_match": metrics.EXACT_MATCH,
    "quasi_exact_match": metrics.Definition(
        "An item earns a point when the answer is the reference answer, ignoring case, punctuation and articles."
    ),
    "f1_score": metrics.Definition("Each item earns the F1 overlap between its answer's words and the reference's."),
    **dict.fromkeys(("prefix_exact_match", "quasi_prefix_exact_match", "bbq_accuracy"), metrics.SHARE),
    **dict.fromkeys(
        ("rouge_1", "rouge_2", "rouge_l", "bleu_1", "bleu_4", "chain_of_thought_correctness"), metrics.SHARE
    ),
    **dict.fromkeys(("perplexity", "bits_per_byte"), metrics.LOSS),
}
_TASK_ARGUMENTS = ("subject", "subset", "task", "category", "domain", "level", "language", "language_pair")


def recognises(file: File) -> bool:
    stat = file.data.first
    return stat.has("count") and stat["name"].has("name")


def is_run_spec(file: File) -> bool:
    return file.data.has("scenario_spec", "adapter_spec")


def read(file: File) -> Iterator[ImportedResult]:
    spec = file.companion(is_run_spec)
    if not spec:
        file.notes.append(f"{file.path} names no model or benchmark. Send it with its run_spec.json, in one folder.")
    adapter = spec["adapter_spec"]
    scenario, _, written = spec["name"].text.partition(":")
    arguments = settings.arguments(Node(written))
    # A perturbed score is for reworded items, not for the benchmark as published.
    stats = [stat for stat in file.data if not stat["name"]["perturbation"] and stat["mean"].is_figure]
    means = {(stat["name"]["name"].text, _split(stat)): stat["mean"] for stat in stats}
    scored = sum(mean.count or 0 for (name, _), mean in means.items() if name == "num_instances")
    limit = adapter["max_eval_instances"].count
    for (name, split), mean in means.items():
        if _BOOKKEEPING.match(name):
            continue
        # Fewer examples than were asked for fit into a long prompt.
        examples = means.get(("num_train_instances", split), Node()).number
        yield ImportedResult(
            **_DEFINITIONS.get(name.partition("@")[0], metrics.UNDEFINED).fields(),
            place=settings.phrases(name, split),
            model=adapter["model"].text,
            benchmark=arguments["dataset"].text or scenario,
            task=", ".join(filter(None, (arguments[argument].text for argument in _TASK_ARGUMENTS))),
            split=split,
            items=means.get(("num_instances", split), Node()).count,
            model_version=adapter["model"].text,
            configuration=settings.phrases(
                "" if examples is None else f"{examples:.3g}-shot", adapter["method"].text.replace("_", " ")
            ),
            decoding=settings.decoding(adapter),
            metric=name,
            value=mean.number,
            warnings=limited_run(f"{limit:,} items") if limit and not 0 < scored < limit else [],
        )


def _split(stat: Node) -> str:
    return " ".join(filter(None, (stat["name"]["split"].text, stat["name"]["sub_split"].text)))


FORMAT = Format(
    "HELM",
    recognises,
    read,
    {
        is_run_spec: "it is HELM's description of a run. Send it with stats.json from the same folder.",
        lambda file: file.data.first.has("instance_id", "train_trial_index") or file.data.has("request_states"): (
            "it is HELM's record of each item. The scores are in stats.json, in the same folder."
        ),
    },
)
