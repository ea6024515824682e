"""The output file of an OpenAI-style batch, turned into a table with the standard columns."""

from typing import Any

import orjson

from evidencepack.core.items import Answer
from evidencepack.core.readers.cells import Cell, Table, as_text
from evidencepack.core.replies import read_openai_reply

_FIELDS = ("output", "error", "cut_off", "finish_reason", "input_tokens", "output_tokens", "model")


def is_batch_output(table: Table) -> bool:
    if not {"custom_id", "response"} <= table.cells.keys() or not table.is_json:
        return False
    return all(
        response is None or (isinstance(response, dict) and response.keys() & {"body", "status_code"})
        for response in table.cells["response"]
    )


def batch_as_table(table: Table) -> Table:
    ids = table.trimmed("custom_id")
    errors = table.cells.get("error", [None] * len(table))
    answers = list(map(_answer, ids, table.cells["response"], errors))
    standard = Table(table.name, {"id": ids}, table.row_numbers, table.row_word, warnings=table.warnings)
    for name in _FIELDS:
        standard.cells[name] = ["" if (value := getattr(answer, name)) is None else str(value) for answer in answers]
    return standard


def _answer(item_id: str, response: Any, error: Cell) -> Answer:
    response = response or {}
    body, status = response.get("body"), as_text(response.get("status_code", "200"))
    if isinstance(body, dict):
        error = error or body.get("error")
        if not error and status == "200":
            return read_openai_reply(orjson.loads(as_text(body)), item_id=item_id)
    cause = as_text(error.get("message") or error) if isinstance(error, dict) else as_text(error)
    cause = cause or "The batch holds no reply."
    return Answer(item_id, "", error=cause if status == "200" else f"HTTP {status}: {cause}")
