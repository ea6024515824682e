"""promptfoo. It states no score, so each provider and prompt gets the share of its tests that passed."""

from collections.abc import Iterator

from evidencepack.core.imports import metrics, settings
from evidencepack.core.imports.files import File
from evidencepack.core.imports.formats import Format
from evidencepack.core.imports.nodes import Node
from evidencepack.core.imports.results import ImportedResult

_PASS_RATE = metrics.Definition("A test earns a point when its answer passes the assertions that the author set.")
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
    providers = {(given["label"] or given["id"]).text: given["config"] for given in config["providers"]}
    groups: dict[tuple[str, str, str], list[Node]] = {}
    for row in _rows(file.data):
        if row["success"].truth is not None:
            # Old files number no prompts, so their labels tell them apart.
            prompt = row["promptIdx"] or row["prompt"]["label"] or row["prompt"]["display"]
            groups.setdefault((row["provider"]["id"].text, row["provider"]["label"].text, prompt.text), []).append(row)
    prompts: dict[str, int] = {}
    for (provider, label, prompt), rows in groups.items():
        index = rows[0]["promptIdx"].count
        number = prompts.setdefault(prompt, len(prompts) if index is None else index) + 1
        # An address may hold a key anywhere, even in its path.
        model = label if "://" in provider else provider
        yield ImportedResult(
            **_PASS_RATE.fields(),
            place=settings.phrases(label, f"prompt {number}"),
            model=model,
            benchmark=config["description"].text,
            items=len(rows),
            model_version=model,
            decoding=settings.decoding(providers.get(label or provider, Node())),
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
