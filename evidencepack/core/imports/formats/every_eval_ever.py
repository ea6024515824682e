"""Every Eval Ever: one record of a model's results, gathered from a leaderboard or a run."""

from collections.abc import Iterator

from evidencepack.core.claims import RunBy, Scale
from evidencepack.core.imports import settings
from evidencepack.core.imports.cautions import best_of
from evidencepack.core.imports.files import File
from evidencepack.core.imports.formats import Format
from evidencepack.core.imports.nodes import Node
from evidencepack.core.imports.results import ImportedResult

_RUN_BY = {"first_party": RunBy.VENDOR, "third_party": RunBy.THIRD_PARTY}
_UNITS = {"proportion": Scale.FRACTION, "percent": Scale.PERCENT, "percentage": Scale.PERCENT}
_RANGES: dict[tuple[float | None, float | None], Scale] = {(0, 1): Scale.FRACTION, (0, 100): Scale.PERCENT}
_CONFIGURATION = ("num_fewshot", "use_few_shot", "use_chain_of_thought", "agent_scaffold", "max_attempts")


def recognises(file: File) -> bool:
    return (file.data.first or file.data).has("evaluation_results", "model_info")


def read(file: File) -> Iterator[ImportedResult]:
    for record in list(file.data) or [file.data]:
        for number, result in enumerate(record["evaluation_results"], 1):
            if result["score_details"]["score"].is_figure:
                yield _result(record, result, f"result {number}")


def _result(record: Node, result: Node, place: str) -> ImportedResult:
    model, origin, metric = record["model_info"], record["source_metadata"], result["metric_config"]
    generation, uncertainty = result["generation_config"], result["score_details"]["uncertainty"]
    # The first schema kept the settings directly in `generation_config`.
    sources = (generation["generation_args"], generation["additional_details"], generation)
    tools = ", ".join(tool["name"].text for tool in sources[0]["agentic_eval_config"]["available_tools"])
    attempts = sources[0]["max_attempts"].count or 1
    lower_is_better = metric["lower_is_better"].truth
    name = (model["id"] or model["name"]).text
    return ImportedResult(
        place=place,
        model=name,
        benchmark=result["evaluation_name"].text,
        task=generation["additional_details"]["subset"].text,
        split=result["source_data"]["hf_split"].text,
        items=(uncertainty["num_samples"] or result["source_data"]["samples_number"]).count,
        model_version=name,
        configuration=settings.phrases(
            settings.named_settings(_CONFIGURATION, *sources), settings.labelled("tools", tools)
        ),
        quantisation=settings.quantisation(model["additional_details"]),
        decoding=settings.decoding(*sources),
        metric=(metric["metric_name"] or metric["metric_id"] or metric["evaluation_description"]).text,
        scale=_scale(metric),
        direction=None if lower_is_better is None else settings.direction(not lower_is_better),
        value=result["score_details"]["score"].number,
        stderr=uncertainty["standard_error"]["value"].number,
        uncertainty=_interval(uncertainty["confidence_interval"]),
        source=(origin["source_name"] or origin["source_organization_name"]).text,
        run_by=_RUN_BY.get(origin["evaluator_relationship"].text),
        warnings=[best_of(attempts)] if attempts > 1 else [],
    )


def _scale(metric: Node) -> Scale | None:
    ends = (metric["min_score"].number, metric["max_score"].number)
    return _UNITS.get(metric["metric_unit"].text) or (None if None in ends else _RANGES.get(ends, Scale.OTHER))


def _interval(interval: Node) -> str:
    low, high = interval["lower"].number, interval["upper"].number
    return "" if low is None or high is None else f"confidence interval {low:g} to {high:g}"


FORMAT = Format(
    "Every Eval Ever",
    recognises,
    read,
    {
        lambda file: (file.data.first or file.data).has("evaluation_id", "sample_id"): (
            "it is Every Eval Ever's record of each item. Send the record that holds “evaluation_results”."
        )
    },
)
