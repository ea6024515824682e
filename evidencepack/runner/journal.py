"""A run's answers as a JSON Lines file that is only appended to, so that the run can resume after any crash."""

import fcntl
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from evidencepack.core.endpoints import Endpoint
from evidencepack.core.errors import InputError
from evidencepack.core.items import Answer, Item
from evidencepack.core.prompts import Prompting, render_prompt

_LINE_OPENING = b'{"id":'


class Journal:
    """Each line carries fingerprints of its set-up and its prompt, so that answers of another run never mix in."""

    def __init__(self, endpoint: Endpoint, items: Sequence[Item], prompting: Prompting, *, lettered: bool) -> None:
        self._items = {item.id: item for item in items}
        self._prompting = prompting
        self._lettered = lettered
        setup = endpoint.answering_settings | {"system": prompting.system}
        self._setup = _fingerprint(orjson.dumps(setup, option=orjson.OPT_SORT_KEYS))
        self._file: BinaryIO
        self.done: set[tuple[str, int, str]] = set()
        self.models: Counter[str] = Counter()
        self.failed = 0
        self.cut_off = 0
        self.first_error = ""
        self.spent = 0.0
        self.unpriced = 0

    @contextmanager
    def kept_in(self, path: Path) -> Iterator[None]:
        """Take the file for this run alone, and read what it already holds."""
        try:
            self._file = path.open("a+b")
        except OSError as error:
            raise InputError(f"{path} cannot be written: {error.strerror or error}.") from None
        with self._file:
            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(f"Another run is writing to {path}. Wait for it, or choose another file.") from None
            self._read(path)
            yield

    def append(self, answers: Sequence[Answer]) -> None:
        rows = [self._row(answer) for answer in answers]
        if rows:
            self._file.write(b"".join(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows))
            self._file.flush()
            os.fsync(self._file.fileno())
        for row in rows:
            self._count(row)

    def _read(self, path: Path) -> None:
        self._file.seek(0)
        for number, line in enumerate(self._file, 1):
            is_whole = line.endswith(b"\n")
            try:
                row = orjson.loads(line)
            except orjson.JSONDecodeError:
                row = None
            if row is None and not is_whole and _is_half_written(line):
                self._file.truncate(self._file.tell() - len(line))
            elif line.strip():
                self._admit(row, f"{path}, line {number}")
                if not is_whole:
                    self._file.write(b"\n")

    def _admit(self, row: Any, place: str) -> None:
        try:
            if not (refusal := self._refusal(row)):
                self._count(row)
                return
        except (KeyError, TypeError):
            refusal = "this is not an answer as this command writes them"
        raise InputError(f"{place}: {refusal}. Nothing was changed. To start afresh, choose another file.")

    def _refusal(self, row: dict[str, Any]) -> str | None:
        item_id, variant = row["id"], row["variant"]
        if row["setup_digest"] != self._setup:
            return "this answer was made with another endpoint, model, token cap, temperature or system prompt"
        if item_id not in self._items:
            return f"item “{item_id}” is not in the test set"
        if variant not in self._prompting.templates:
            return f"this answer is to the prompt variant “{variant}”, which was not given this time"
        if row["prompt_digest"] != self._prompt_digest(item_id, variant):
            return f"item “{item_id}” was asked in other words: its question or the prompt template has changed"
        if (item_id, row["repeat"], variant) in self.done:
            return f"item “{item_id}” is answered twice"
        return None

    def _count(self, row: dict[str, Any]) -> None:
        self.done.add((row["id"], row["repeat"], row["variant"]))
        self.models[row["model"]] += 1
        self.failed += bool(row["error"])
        self.first_error = self.first_error or row["error"]
        self.cut_off += row["cut_off"]
        self.spent += row["cost"] or 0
        self.unpriced += row["cost"] is None and not row["error"]

    def _prompt_digest(self, item_id: str, variant: str) -> str:
        prompt = render_prompt(self._prompting, self._items[item_id], variant=variant, lettered=self._lettered)
        return _fingerprint(prompt.encode())

    def _row(self, answer: Answer) -> dict[str, Any]:
        return {
            "id": answer.item_id,
            "output": answer.output,
            "repeat": answer.repeat,
            "variant": answer.variant,
            "error": answer.error,
            "cut_off": answer.cut_off,
            "finish_reason": answer.finish_reason,
            "latency_ms": answer.latency_ms,
            "input_tokens": answer.input_tokens,
            "output_tokens": answer.output_tokens,
            "cost": answer.cost,
            "model": answer.model,
            "settings": answer.settings,
            "setup_digest": self._setup,
            "prompt_digest": self._prompt_digest(answer.item_id, answer.variant),
        }


def _is_half_written(line: bytes) -> bool:
    # A power cut can leave zeros in place of what was being written.
    return _LINE_OPENING.startswith(line.rstrip(b"\0")[: len(_LINE_OPENING)])


def _fingerprint(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]
