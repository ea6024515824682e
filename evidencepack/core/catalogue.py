"""Well-known benchmarks: their spellings, and a start for those who rate their fit."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from evidencepack.core.documents import Document
from evidencepack.core.spelling import spelling_key

_HARNESS_NAME = re.compile(r"(?:(?P<owner>[\w.-]+)/)?(?P<name>[\w.+-]+?)(?:_\d{1,2}_?shots?)?")


class Entry(Document):
    name: str
    spellings: tuple[str, ...] = ()
    """Other names for the same benchmark. Letter case, spaces and hyphens never matter."""
    short_names: tuple[str, ...] = ()
    """What prose may call it. Too loose to tell it from its relatives, so `look_up` ignores them."""
    to_score: str
    """What a system must do to score."""
    cannot_see: str
    """What the score cannot see."""


@cache
def entries() -> tuple[Entry, ...]:
    tables = tomllib.loads(files(__package__).joinpath("catalogue.toml").read_text(encoding="utf-8"))
    return tuple(Entry(name=name, **table) for name, table in tables.items())


@cache
def _by_spelling() -> dict[str, Entry]:
    return {spelling_key(spelling): entry for entry in entries() for spelling in (entry.name, *entry.spellings)}


def look_up(name: str) -> Entry | None:
    """Sees through a harness's owner and number of shots, as in `openai/gsm8k` and `inspect_evals/mmlu_0_shot`."""
    known = _by_spelling()
    if entry := known.get(spelling_key(name)):
        return entry
    parts = _HARNESS_NAME.fullmatch(name.strip())
    if not parts:
        return None
    entry = known.get(spelling_key(parts["name"]))
    # "MMLU/GSM8K" names two benchmarks, and "MMLU/math" a part of one.
    return entry if known.get(spelling_key(parts["owner"] or "")) in (None, entry) else None
