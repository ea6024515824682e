"""The samples of an Inspect AI log. Epochs are repeats."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from evidencepack.core.errors import InputError
from evidencepack.core.imports.archives import ZIP_OPENINGS, Archive, check_size
from evidencepack.core.imports.files import Bundle, File
from evidencepack.core.imports.formats.inspect_ai import header_path, recognises
from evidencepack.core.imports.nodes import Node
from evidencepack.core.readers.harnesses.log import HarnessLog
from evidencepack.core.readers.limits import MAX_UNZIPPED_BYTES
from evidencepack.core.readers.problems import listed
from evidencepack.core.readers.records import read_records
from evidencepack.core.replies import TOKEN_CAP_REASONS

_GRADES = {"C": 1, "P": 0.5, "I": 0, "N": 0}
_SCORES = "scores."
_ATTACHMENT = "attachment://"


def read_log(content: bytes, name: str) -> HarnessLog | None:
    """None if the file is something else after all."""
    check_size(name, len(content))
    if not content.startswith(ZIP_OPENINGS):
        file = File(name, content, Bundle({}))
        return _log(name, file.data, file.data["samples"]) if recognises(file) else None
    archive = Archive(content, name)
    sizes = archive.sizes
    if not (header := header_path(sizes)):
        return None
    paths = [path for path in sizes if path.startswith("samples/") and path.endswith(".json")]
    check_size(f"{name}, once unzipped,", sum(sizes[path] for path in paths), MAX_UNZIPPED_BYTES)
    archive.check(paths)

    def entry(path: str) -> Node:
        return File(f"{name}/{path}", archive.read(path), Bundle({})).data

    return _log(name, entry(header), map(entry, paths))


def _log(name: str, header: Node, samples: Iterable[Node]) -> HarnessLog:
    model = header["eval"]["model"].text
    records = [_record(sample, model) for sample in samples]
    if not records:
        raise InputError(f"{name} is an Inspect log without samples. Run the task again with sample logging on.")
    # A log holds its samples in the order in which they finished.
    records.sort(key=lambda record: (len(record["id"]), record["id"], record["repeat"]))
    table = replace(read_records(json.dumps(records), name, set()), row_word="sample")
    table.warnings += _warnings(header)
    return HarnessLog(table, [column for column in table.cells if column.startswith(_SCORES)])


def _record(sample: Node, model: str) -> dict[str, Any]:
    output, scores = sample["output"], dict(_scores(sample["scores"]))
    choice = output["choices"].first
    ending = choice["stop_reason"].text
    # With tools or several turns, the output's own time and tokens are only those of the last call.
    is_one_call = sum(message["role"].text == "assistant" for message in sample["messages"]) <= 1
    usage = output["usage"] if is_one_call else sample["model_usage"][model]
    seconds = output["time"].number if is_one_call else None
    return {
        "id": sample["id"].text,
        "input": _input(sample),
        "target": sample["target"].raw if sample["target"] and sample["target"].raw != [""] else None,
        "choices": sample["choices"].raw,
        "metadata": sample["metadata"].raw,
        "output": _text(choice["message"]["content"], sample) or _text(output["completion"], sample),
        "repeat": sample["epoch"].count or 1,
        "error": "" if scores else sample["error"]["message"].text,
        # An agent may finish the task and then run out of tokens in its closing remarks.
        "finish_reason": "" if ending in TOKEN_CAP_REASONS and any(scores.values()) else ending,
        "latency_ms": seconds and 1000 * seconds,
        "input_tokens": usage["input_tokens"].count,
        "output_tokens": usage["output_tokens"].count,
        "model": output["model"].text or model,
        **scores,
    }


def _scores(scores: Node) -> Iterator[tuple[str, Any]]:
    for scorer, score in scores.fields().items():
        parts = {f"{scorer}.{part}": value for part, value in score["value"].fields().items()}
        for name, value in (parts or {scorer: score["value"]}).items():
            yield _SCORES + name, _GRADES.get(value.text, value.raw)


def _input(sample: Node) -> str:
    messages = list(sample["input"])
    if len(messages) > 1:
        return "\n\n".join(f"{message['role'].text}: {_text(message['content'], sample)}" for message in messages)
    return _text(messages[0]["content"] if messages else sample["input"], sample)


def _text(content: Node, sample: Node) -> str:
    """Content is text or a list of blocks. Reasoning is left out, and a picture or a sound is only named."""
    if isinstance(text := content.raw, str):
        attached = sample["attachments"][text.removeprefix(_ATTACHMENT)].raw if text.startswith(_ATTACHMENT) else None
        return attached if isinstance(attached, str) else text
    return "\n".join(
        _text(block["text"], sample) if kind == "text" else f"[{kind}]"
        for block in content
        if (kind := block["type"].text) in {"text", "image", "audio", "video", "document"}
    )


def _warnings(header: Node) -> Iterator[str]:
    if header["status"].text != "success":
        yield "The run did not finish, so the log may hold only some of the task's items."
    if header["invalidated"].truth:
        yield "The log marks some of its answers as invalid."
    config = header["eval"]["config"]
    reducers = [reducer.text for reducer in config["epochs_reducer"] if reducer.text != "mean"]
    if reducers and (config["epochs"].count or 1) > 1:
        yield f"The log combines epochs by {listed(reducers)}. Here they are averaged, so the score may differ."
