"""Comparing what a pack states with what its record gives, as JSON."""

import math
from typing import Any

from evidencepack.core.placement.findings import WITHHELD

TOLERANCE = 1e-9


def difference(stated: Any, found: Any, path: str = "") -> str | None:
    """The first place where they differ, in words."""
    if isinstance(stated, dict) and isinstance(found, dict):
        places = [(f"{path}.{key}".lstrip("."), stated.get(key), found.get(key)) for key in stated | found]
    elif isinstance(stated, list) and isinstance(found, list):
        if len(stated) != len(found):
            return f"{path} has {len(stated):,} entries, where it should have {len(found):,}"
        places = [(f"{path}[{n}]", *pair) for n, pair in enumerate(zip(stated, found, strict=True))]
    else:
        return None if _agree(stated, found) else f"{path} is {stated!r:.200}, where it should be {found!r:.200}"
    return next(filter(None, (difference(one, other, place) for place, one, other in places)), None)


def departure(stated: Any, committed: Any) -> str | None:
    """As `difference`, but a pack may withhold a benchmark's score, and have fields that are newer than the record."""
    return difference(_as_recorded(stated, committed), committed)


def _as_recorded(stated: Any, committed: Any) -> Any:
    if isinstance(stated, dict) and isinstance(committed, dict):
        return {key: _as_recorded(stated.get(key), value) for key, value in committed.items()}
    if isinstance(stated, list) and isinstance(committed, list) and len(stated) == len(committed):
        return [_as_recorded(*pair) for pair in zip(stated, committed, strict=True)]
    if isinstance(stated, str) and isinstance(committed, str) and WITHHELD in stated:
        return committed if _fits(stated.split(WITHHELD), committed) else stated
    return stated


def _agree(stated: Any, found: Any) -> bool:
    if type(stated) in (int, float) and type(found) in (int, float):
        return math.isclose(stated, found, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    return bool(stated == found)


def _fits(pieces: list[str], text: str) -> bool:
    first, *middle, last = (piece.strip() for piece in pieces)
    rest = iter(text.removeprefix(first).removesuffix(last))
    return text.startswith(first) and text.endswith(last) and all(letter in rest for letter in "".join(middle))
