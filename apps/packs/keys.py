from functools import cache

from django.conf import settings
from django.utils import timezone

from evidencepack.core.signing.keys import SigningKeys


@cache
def signing_keys() -> SigningKeys:
    return SigningKeys.load_or_create(settings.KEYS_DIR, timezone.now())
