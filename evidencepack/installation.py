"""The data folder: an installation's database, files, queue, secrets and signing keys."""

import os
import secrets
from pathlib import Path

from evidencepack.core.secret_files import read_or_create

DATA_VARIABLE = "EVIDENCEPACK_DATA"
DEMO_VARIABLE = "EVIDENCEPACK_DEMO"
URL_VARIABLE = "EVIDENCEPACK_URL"
EXAMPLE_MARKER = "example"


def data_folder() -> Path:
    folder = Path(os.environ.get(DATA_VARIABLE, "data")).resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret(name: str) -> str:
    """Read a secret from the data folder, generating it on first use."""
    return read_or_create(data_folder() / "secrets" / name, lambda: secrets.token_urlsafe(48).encode()).decode()
