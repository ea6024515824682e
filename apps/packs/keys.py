from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from evidencepack.core.errors import InputError
from evidencepack.core.signing.keys import KEY_FILE, SigningKeys


def signing_keys() -> SigningKeys:
    """Read again when the file changes, so that a new key needs no restart."""
    path = Path(settings.SIGNING_PKCS12 or settings.KEYS_DIR / KEY_FILE)
    found = path.stat() if path.exists() else None
    return _load(path, found and (found.st_ino, found.st_mtime_ns))


@lru_cache(maxsize=1)
def _load(path: Path, version: object) -> SigningKeys:
    if settings.SIGNING_PKCS12:
        return SigningKeys.load_pkcs12(path, settings.SIGNING_PASSWORD, settings.KEYS_DIR)
    return SigningKeys.load_or_create(settings.KEYS_DIR, timezone.now())


def sign(pdf: bytes, *, reason: str) -> bytes:
    # Only the pack worker needs pyHanko.
    from evidencepack.core.signing.sign import sign_pdf

    keys = signing_keys()
    start, end = keys.certificate.not_valid_before_utc, keys.certificate.not_valid_after_utc
    if not start <= timezone.now() <= end:
        raise InputError(f"The signing certificate is valid only from {start:%Y-%m-%d} to {end:%Y-%m-%d}. Replace it.")
    return sign_pdf(pdf, keys, reason=reason, timestamp_url=settings.TIMESTAMP_URL)
