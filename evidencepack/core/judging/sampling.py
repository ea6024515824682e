"""Which items people review. Hashes decide, so that no library upgrade changes a sample."""

from collections.abc import Iterable
from hashlib import sha256


def review_order(item_ids: Iterable[str], seed: str) -> list[str]:
    """The random sample is the first n of these. Dropping items leaves the others in their order."""
    return sorted(item_ids, key=lambda item_id: _draw("order", seed, item_id))


def is_double(item_id: str, seed: str, share_percent: float) -> bool:
    """Whether two people review this item's answers. It does not depend on the item's place in the order."""
    return 100 * int.from_bytes(_draw("double", seed, item_id)[:4]) < share_percent * 2**32


def _draw(purpose: str, seed: str, item_id: str) -> bytes:
    return sha256(f"{purpose}\n{seed}\n{item_id}".encode()).digest()
