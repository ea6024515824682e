"""The samples file that lm-evaluation-harness writes with --log_samples. It has a line for each item and filter."""

from collections import Counter
from contextlib import suppress
from typing import Any

from evidencepack.core.readers.cells import Cell, Table, as_text
from evidencepack.core.readers.columns import ITEMS
from evidencepack.core.readers.harnesses.log import HarnessLog
from evidencepack.core.readers.headers import header_key
from evidencepack.core.readers.records import columns_of

_ALWAYS_THERE = {"doc_id", "doc", "resps", "filtered_resps"}
_NOT_METRICS = _ALWAYS_THERE | {"target", "arguments", "filter", "metrics", "doc_hash", "prompt_hash", "target_hash"}


def is_samples_file(table: Table) -> bool:
    return table.is_json and table.cells.keys() >= _ALWAYS_THERE


def read_samples(table: Table) -> HarnessLog:
    metrics = [column for column in table.cells if column not in _NOT_METRICS]
    question = _question_field(table)
    records: dict[tuple[str, int], dict[str, Any]] = {}
    scores: dict[str, None] = {}
    line_numbers = []
    seen: Counter[tuple[str, str]] = Counter()
    for number, cells in zip(table.row_numbers, zip(*table.cells.values(), strict=True), strict=True):
        line = dict(zip(table.cells, cells, strict=True))
        item_id, filter_name = as_text(line["doc_id"]), as_text(line.get("filter")) or "none"
        # A line that comes twice stays a row of its own, and is refused as any repeated answer is.
        key = item_id, seen[item_id, filter_name]
        seen[item_id, filter_name] += 1
        if key not in records:
            records[key] = _record(line, question)
            line_numbers.append(number)
        own = {f"{metric},{filter_name}": line[metric] for metric in metrics}
        records[key] |= own
        scores |= dict.fromkeys(own)
    columns = columns_of(list(records.values()), table.name)
    standard = Table(table.name, columns, line_numbers, table.row_word, is_json=True, warnings=table.warnings)
    return HarnessLog(standard, list(scores))


def _question_field(table: Table) -> str | None:
    """The one field of the task's own data that is named as a question. Unlike the prompt, it has no examples in it."""
    docs = [doc if isinstance(doc, dict) else {} for doc in table.cells["doc"]]
    named = [name for name in docs[0] if ITEMS.spellings.get(header_key(name)) == "input"]
    return named[0] if len(named) == 1 and all(doc.get(named[0]) for doc in docs) else None


def _record(line: dict[str, Any], question: str | None) -> dict[str, Cell]:
    requests = [_entries(request) for request in _entries(line.get("arguments"))]
    replies = [_first(replies) for replies in _entries(line["resps"])]
    is_generated = all(isinstance(reply, str) for reply in replies)
    return {
        "id": line["doc_id"],
        "input": line["doc"][question] if question else _prompt(_first(requests)),
        # For options ranked by likelihood, the target may be a position or a text, and the file does not say which.
        "target": line.get("target") if is_generated else None,
        "metadata": line["doc"],
        "output": _first(replies) if is_generated else _likeliest(requests, replies),
    }


def _prompt(request: Any) -> str:
    context, continuation, *_ = [*_entries(request), None, None]
    return as_text(_first(context)) or as_text(continuation)


def _likeliest(requests: list[list[Any]], replies: list[Any]) -> str:
    with suppress(ValueError, IndexError):
        likelihoods = [float(as_text(_first(reply))) for reply in replies]
        if len(likelihoods) > 1:
            return as_text(requests[likelihoods.index(max(likelihoods))][1]).strip()
    return ""


def _entries(value: Any) -> list[Any]:
    """Newer versions write a list as an object with numbered keys."""
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []


def _first(value: Any) -> Any:
    return next(iter(value), None) if isinstance(value, list) else value
