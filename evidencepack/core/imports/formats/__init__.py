"""One small reader for each format. Each module ends with its `FORMAT`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from evidencepack.core.imports.files import File, Recogniser
from evidencepack.core.imports.results import ImportedResult


@dataclass(frozen=True)
class Format:
    name: str
    recognises: Recogniser
    read: Callable[[File], Iterable[ImportedResult]]
    companions: Mapping[Recogniser, str] = field(default_factory=dict)
    """The format's other files, each with what it holds and what to send with it."""
