"""One file as a reader sees it, and the folder that holds its companions."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from evidencepack.core.errors import InputError
from evidencepack.core.imports.limits import MAX_COMPANION_BYTES
from evidencepack.core.imports.nodes import Node
from evidencepack.core.imports.parsing import parse_json

_JSON_OPENING = re.compile(r'\s*(?:\{\s*(?:["}]|\Z)|\[\s*[\[{\]])')

Recogniser = Callable[["File"], bool]


@dataclass
class File:
    path: str
    content: bytes
    bundle: "Bundle"
    notes: list[str] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        return self.content.decode(json.detect_encoding(self.content), errors="replace")

    @cached_property
    def data(self) -> Node:
        """The file's JSON. Empty for any other kind of file."""
        return Node(parse_json(self.text, self.path) if _JSON_OPENING.match(self.text) else None)

    def companion(self, recognises: Recogniser) -> Node:
        """The one file of its kind in the same folder. Of several, none can be trusted to belong to this one."""
        paths = self.bundle.find(PurePosixPath(self.path).parent, recognises)
        return self.bundle.use(paths[0]) if len(paths) == 1 else Node()

    def companion_at(self, path: PurePosixPath, recognises: Recogniser) -> Node:
        found = (known for known in self.bundle.find(path.parent, recognises) if PurePosixPath(known) == path)
        return next(map(self.bundle.use, found), Node())


class Bundle:
    """Files that came together. Each is loaded when needed and not kept, so that only one is in memory at a time."""

    def __init__(self, loaders: Mapping[str, Callable[[], bytes]]) -> None:
        self.loaders = loaders
        self.used: set[str] = set()
        self._found: dict[tuple[PurePosixPath, Recogniser], list[str]] = {}
        self._folders: dict[PurePosixPath, list[str]] = {}
        for path in loaders:
            self._folders.setdefault(PurePosixPath(path).parent, []).append(path)

    def open(self, path: str) -> File:
        return File(path, self.loaders[path](), self)

    def find(self, folder: PurePosixPath, recognises: Recogniser) -> list[str]:
        if (folder, recognises) not in self._found:
            found = self._found[folder, recognises] = []
            for path in self._folders.get(folder, ()):
                # A damaged file is reported when its own turn comes.
                with suppress(InputError):
                    file = self.open(path)
                    if len(file.content) <= MAX_COMPANION_BYTES and recognises(file):
                        found.append(path)
        return self._found[folder, recognises]

    def use(self, path: str) -> Node:
        self.used.add(path)
        return self.open(path).data
