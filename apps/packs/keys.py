from functools import cache

from django.conf import settings
from django.utils import timezone

from evidencepack.core.signing.keys import SigningKeys


@cache
def signing_keys() -> SigningKeys:
    return SigningKeys.load_or_create(settings.KEYS_DIR, timezone.now())


def sign(pdf: bytes, *, reason: str) -> bytes:
    # Only the pack worker needs pyHanko.
    from evidencepack.core.signing.sign import sign_pdf

    return sign_pdf(pdf, signing_keys(), reason=reason)
