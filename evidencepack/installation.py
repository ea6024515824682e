"""The data folder: an installation's database, files, queue, secrets and signing keys."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

DATA_VARIABLE = "EVIDENCEPACK_DATA"


def data_folder() -> Path:
    folder = Path(os.environ.get(DATA_VARIABLE, "data")).resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret(name: str) -> str:
    """Read a secret from the data folder, generating it on first use."""
    path = data_folder() / "secrets" / name
    if not path.exists():
        path.parent.mkdir(mode=0o700, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            # Linking fails if another process got there first, so all processes agree on one whole secret.
            os.link(draft.name, path)
    return path.read_text()
