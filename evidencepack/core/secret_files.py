"""Secrets that are generated once, on first use, and are readable by their owner alone."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def read_or_create(path: Path, generate: Callable[[], bytes]) -> bytes:
    """Linking is atomic and never overwrites, so racing or killed processes leave one whole file or none."""
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(generate())
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_bytes()
