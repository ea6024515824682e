"""A file-based Celery broker for a single machine. Every step is a rename, so no one reads half a message."""

import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads


class Channel(virtual.Channel):
    connection: Any

    def _folder(self, queue: str) -> Path:
        folder = Path(self.connection.client.transport_options["folder"]) / queue
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _messages(self, queue: str) -> list[Path]:
        return sorted(self._folder(queue).glob("*.message"))

    def _put(self, queue: str, message: dict[str, Any], **_: Any) -> None:
        draft = self._folder(queue) / f"{time.time_ns()}-{uuid.uuid4().hex}.draft"
        draft.write_text(dumps(message))
        draft.rename(draft.with_suffix(".message"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in self._messages(queue):
            # Another worker may take it first, or a power cut may have emptied it. The sweep resends lost messages.
            with suppress(FileNotFoundError, ValueError):
                taken = path.rename(path.with_suffix(".taken"))
                text = taken.read_text()
                taken.unlink()
                return loads(text)
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._messages(queue))

    def _purge(self, queue: str) -> int:
        messages = self._messages(queue)
        for path in messages:
            path.unlink(missing_ok=True)
        return len(messages)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "folder"
