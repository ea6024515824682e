"""Endpoint keys at rest. The secret that opens them is in the data folder, never in the database."""

import base64
import hashlib

from cryptography.fernet import Fernet, InvalidToken

from evidencepack.core.errors import InputError
from evidencepack.installation import secret


def _cipher() -> Fernet:
    return Fernet(base64.urlsafe_b64encode(hashlib.sha256(secret("endpoint-keys").encode()).digest()))


def encrypt(key: str) -> str:
    return _cipher().encrypt(key.encode()).decode() if key else ""


def decrypt(encrypted: str) -> str:
    try:
        return _cipher().decrypt(encrypted).decode() if encrypted else ""
    except InvalidToken:
        raise InputError("The stored key cannot be opened with this installation's secret. Enter it again.") from None
