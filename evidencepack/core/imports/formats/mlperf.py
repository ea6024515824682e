"""MLPerf Inference. Only the folders name the benchmark: `results/SYSTEM/BENCHMARK/SCENARIO/performance/run_1`."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from evidencepack.core.claims import Direction, Scale, is_filler
from evidencepack.core.imports import settings
from evidencepack.core.imports.files import File
from evidencepack.core.imports.formats import Format
from evidencepack.core.imports.limits import MAX_COMPANION_BYTES
from evidencepack.core.imports.nodes import Node
from evidencepack.core.imports.results import ImportedResult

_NAME = "MLPerf Inference"
_SCENARIOS = {"offline", "server", "interactive", "singlestream", "multistream"}
_RATE = re.compile(r"((completed|scheduled) )?(samples|tokens) per (second|query)( \(inferred\))?", re.IGNORECASE)
_LATENCY = re.compile(r"(mean|\d\d(\.\d)?th|(50|90|99)\.00) [a-z -]+\(ns\)", re.IGNORECASE)
_QUALITY_NAMES = "|".join(
    [
        *(r"Accuracy: mean", r"(?:\w{1,20}[_-])?accuracy", "exact_match", "f1", "rouge(?:[12L]|Lsum)", "gsm8k", "mbxp"),
        *("mAP", "AUC", "BLEU", "Word Error Rate", "WER", "CLIP_SCORE", "FID_SCORE"),
    ]
)
_QUALITY = re.compile(
    rf"""(?<!\w)({_QUALITY_NAMES})["']? ?[:=] ?(?:np\.float\d\d\()?["']?(\d{{1,20}}(?:\.\d+)?)(%?)""", re.IGNORECASE
)
_ITEMS = re.compile(r"(?:gen_num'|num-samples'|total)[:=] ?(\d{1,9})\b")
# Submitters append a hash of the answers. Without it, only the scripts' own wording is trusted.
_ACCURACY_REPORT = re.compile(r"^(hash=[0-9a-f]{32}|\{'.*'gen_num':|(accuracy|mAP|AUC)=[\d.]+%)", re.MULTILINE)
_LOWER_IS_BETTER = {"word error rate", "wer", "fid_score"}


def recognises(file: File) -> bool:
    if len(file.content) > MAX_COMPANION_BYTES:
        return False
    return _is_summary(file) or bool(_ACCURACY_REPORT.search(file.text)) or _is_accuracy_summary(file)


def _is_summary(file: File) -> bool:
    return bool(re.search(r"^MLPerf Results Summary", file.text, re.MULTILINE))


def _is_accuracy_summary(file: File) -> bool:
    """It counts warnings and errors, and holds no scores."""
    return bool(re.match(r"\s*+(No|\d++) warnings? encountered", file.text))


def is_system(file: File) -> bool:
    return file.data.has("system_name", "accelerator_model_name")


def read(file: File) -> Iterator[ImportedResult]:
    return _performance(file) if _is_summary(file) else _accuracy(file)


def _performance(file: File) -> Iterator[ImportedResult]:
    lines: dict[str, Node] = {}
    for label, _, text in (line.partition(":") for line in file.text.splitlines()):
        lines.setdefault(label.strip(), Node(text))
    context = _context(file, lines.get("Scenario", Node()).text)
    warnings = []
    if lines.get("Result is", Node()).text != "VALID":
        warnings.append("MLPerf's load generator did not mark this run as valid.")
    if "Test Parameters Used" not in lines:
        warnings.append("The summary is cut short, so its last figure may be incomplete.")
    for label, value in lines.items():
        is_rate = _RATE.fullmatch(label)
        if value.is_figure and (is_rate or _LATENCY.fullmatch(label)):
            yield ImportedResult(
                **context,
                metric=label,
                scale=Scale.OTHER,
                direction=Direction.HIGHER if is_rate else Direction.LOWER,
                value=value.number,
                warnings=warnings,
            )


def _accuracy(file: File) -> Iterator[ImportedResult]:
    items = _ITEMS.search(file.text)
    context = _context(file, "")
    # Scripts print running figures first, so the last of each name stands.
    for name, (value, sign) in {name: figure for name, *figure in _QUALITY.findall(file.text)}.items():
        yield ImportedResult(
            **context,
            items=int(items[1]) if items else None,
            metric=name,
            scale=Scale.PERCENT if sign or name.lower().startswith("rouge") else None,
            direction=settings.direction(name.lower() not in _LOWER_IS_BETTER),
            value=float(value),
        )


def _context(file: File, stated_scenario: str) -> dict[str, Any]:
    # Padded, so that a path which lacks the upper folders still unpacks.
    folders = ["", "", "", *PurePosixPath(file.path).parent.parts]
    kinds = [index for index, folder in enumerate(folders) if folder.lower() in ("performance", "accuracy")]
    above = enumerate(folders[: max(kinds, default=0)])
    at = max((index for index, folder in above if folder.lower() in _SCENARIOS), default=2)
    system_name, benchmark, scenario = folders[at - 2 : at + 1]
    described = PurePosixPath(*folders[: max(at - 3, 0)], "systems", f"{system_name}.json")
    system = file.companion_at(described, is_system) or file.companion(is_system)
    # Interactive runs are logged as Server.
    scenario = stated_scenario if stated_scenario.lower() == scenario.lower() else scenario or stated_scenario
    task = f"{scenario} scenario" if scenario else ""
    return {
        "place": task,
        "benchmark": _NAME if is_filler(benchmark) or benchmark.lower().endswith(".zip") else benchmark,
        "task": ", ".join(filter(None, (_NAME, task))),
        "configuration": settings.phrases(
            settings.labelled("division", system["division"].text), system["framework"].text
        ),
        "hardware": _hardware(system),
    }


def _hardware(system: Node) -> str:
    accelerator, count = system["accelerator_model_name"].text, system["accelerators_per_node"].count
    nodes = system["number_of_nodes"].count or 1
    return settings.phrases(
        system["system_name"].text,
        f"{nodes:,} nodes, each as follows" if nodes > 1 else "",
        f"{count} × {accelerator}" if count and not is_filler(accelerator) else "",
        system["host_processor_model_name"].text,
    )


FORMAT = Format(
    _NAME,
    recognises,
    read,
    {is_system: "it is MLPerf's description of a system. Send it with the results folder that lies beside its own."},
)
