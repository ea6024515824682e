"""promptfoo. It states no score, so each provider and prompt gets the share of its tests that passed."""

import re
from collections.abc import Iterator

from evidencepack.core.imports import metrics, settings
from evidencepack.core.imports.files import File
from evidencepack.core.imports.formats import Format
from evidencepack.core.imports.nodes import Node
from evidencepack.core.imports.results import ImportedResult

_PASS_RATE = metrics.Definition("A test earns a point when its answer passes the assertions that the author set.")
_ADDRESS_OR_COMMAND = re.compile(r"://|^exec:")
"""Either may hold a key anywhere."""
_ERROR = 2
"""A `failureReason`. Failed assertions have error text too, so that proves nothing."""


def _summary(data: Node) -> Node:
    return data["results"] if data["results"].has("results") else data


def _rows(data: Node) -> Node:
    """Written as JSON Lines, the file is its rows."""
    return _summary(data)["results"] or data


def recognises(file: File) -> bool:
    return _summary(file.data)["stats"].has("successes", "failures") or _rows(file.data).first.has(
        "success", "prompt", "vars"
    )


def read(file: File) -> Iterator[ImportedResult]:
    config = file.data["config"]
    declared: dict[str, list[Node]] = {}
    for given in config["providers"]:
        declared.setdefault((given["label"] or given["id"]).text, []).append(given["config"])
    groups: dict[tuple[str, str, int | None], list[Node]] = {}
    for row in _rows(file.data):
        if row["success"].truth is not None:
            key = (row["provider"]["id"].text, row["provider"]["label"].text, row["promptIdx"].count)
            groups.setdefault(key, []).append(row)
    for (provider, label, index), rows in groups.items():
        model = label if _ADDRESS_OR_COMMAND.search(provider) else provider
        # Old files do not number their prompts, so a provider's prompts are counted together.
        prompts = {(row["prompt"]["label"] or row["prompt"]["display"]).text for row in rows}
        own_settings = declared.get(label or provider, [])
        yield ImportedResult(
            **_PASS_RATE.fields(),
            place=settings.phrases(label, "" if index is None else f"prompt {index + 1}"),
            model=model,
            benchmark=config["description"].text,
            items=len(rows),
            model_version=model,
            configuration=f"{len(prompts):,} prompts counted together" if index is None and len(prompts) > 1 else "",
            decoding=settings.decoding(*own_settings) if len(own_settings) == 1 else "",
            metric="pass rate",
            value=sum(bool(row["success"].truth) for row in rows) / len(rows),
            warnings=list(_warnings(rows)),
        )


def _warnings(rows: list[Node]) -> Iterator[str]:
    unchecked = sum(
        bool(row["success"].truth)
        and (not row["gradingResult"] or row["gradingResult"]["reason"].text == "No assertions")
        for row in rows
    )
    if unchecked:
        yield f"{unchecked:,} of the {len(rows):,} tests had no assertions, so any answer passed them."
    if errors := sum(row["failureReason"].count == _ERROR for row in rows):
        yield f"{errors:,} of the {len(rows):,} tests ended in an error, and count as failed."


FORMAT = Format("promptfoo", recognises, read)
