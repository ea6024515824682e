"""Well-known benchmarks: their spellings, and a start for those who rate their fit."""

import tomllib
from functools import cache
from importlib.resources import files

from evidencepack.core.documents import Document
from evidencepack.core.spelling import spelling_key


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
    return _by_spelling().get(spelling_key(name))
