"""Figures and names as people type them into spreadsheets and model cards."""

import re
import unicodedata
from typing import Any

from evidencepack.core.claims import Scale
from evidencepack.core.readers.problems import quoted
from evidencepack.core.readers.values import NOTHING, amount

_LONGEST = 100
_PLACEHOLDERS = NOTHING | {"–", "—", "--", "/", "?", "n.a.", "tbd", "tbc", "#n/a"}
_NOT_FINITE = re.compile(r"[+-]?\.?(inf(inity)?|nan)", re.IGNORECASE)
_PLUS_OR_MINUS = re.compile(r"±|\+/?-")
_SHOTS = re.compile(r"[(\[]?\b(\d{1,4})[ -]?shots?\b[)\]]?$", re.IGNORECASE)


def is_placeholder(text: str) -> bool:
    return text.lower() in _PLACEHOLDERS


def typed_figure(typed: str) -> dict[str, Any]:
    """The value, scale and uncertainty in `85,3 %` or `0.853 ± 0.01`. A ValueError holds the rest of a sentence."""
    if len(typed) > _LONGEST:
        raise ValueError("is not a number.")
    text, *spread = _PLUS_OR_MINUS.split(unicodedata.normalize("NFKC", typed).replace("−", "-"), maxsplit=1)
    digits = text.strip(" *†‡'").removesuffix("%").strip()
    if _NOT_FINITE.fullmatch(digits):
        return {"value": float(digits.replace(".", ""))}
    size = amount(digits.removeprefix("-"))
    if size is None:
        raise ValueError("is not a number.")
    return {
        "value": -size if digits.startswith("-") else size,
        "scale": Scale.PERCENT if "%" in typed else None,
        "uncertainty": f"± {spread[0].strip(' )*')}" if spread else "",
    }


def figure_fields(typed: str) -> dict[str, Any]:
    """As `typed_figure`, but what cannot be read becomes a warning, so that one odd cell costs only itself."""
    try:
        return {**typed_figure(typed), "warnings": []}
    except ValueError as error:
        return {"warnings": [f"The value {quoted(typed)} {error}" if typed else "The value is empty."]}


def without_shots(name: str) -> tuple[str, str]:
    """`HellaSwag (10-shot)` is a name and a condition."""
    found = _SHOTS.search(name)
    bare = name[: found.start()].rstrip(" ,-") if found else ""
    return (bare, f"{int(found[1])}-shot") if found and bare else (name, "")
