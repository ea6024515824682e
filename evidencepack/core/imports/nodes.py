"""A way through parsed JSON or YAML that never fails: whatever is absent or of the wrong kind is empty."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from evidencepack.core.documents import PROSE_LIMIT

_FEW = 50
_TRUTHS = {"true": True, "false": False}


class Node:
    __slots__ = ("raw",)

    def __init__(self, raw: Any = None) -> None:
        self.raw = raw

    def __getitem__(self, name: str) -> "Node":
        return Node(self.raw.get(name) if isinstance(self.raw, dict) else None)

    def __iter__(self) -> Iterator["Node"]:
        return map(Node, self.raw if isinstance(self.raw, list) else ())

    def __bool__(self) -> bool:
        """Zero and false are statements, so they count as present."""
        return self.raw not in (None, "", [], {})

    def has(self, *names: str) -> bool:
        return isinstance(self.raw, dict) and all(name in self.raw for name in names)

    def fields(self) -> dict[str, "Node"]:
        return {name: Node(value) for name, value in self.raw.items()} if isinstance(self.raw, dict) else {}

    @property
    def few(self) -> list["Node"]:
        """A list that is short in any real file. Cutting it keeps the work from growing with the square of the size."""
        return list(islice(self, _FEW))

    @property
    def first(self) -> "Node":
        return next(iter(self), Node())

    @property
    def text(self) -> str:
        if isinstance(self.raw, bool):
            return str(self.raw).lower()
        return str(self.raw)[:PROSE_LIMIT].strip() if isinstance(self.raw, str | int | float) else ""

    @property
    def number(self) -> float | None:
        """It may be infinite or NaN."""
        try:
            return float(self.text)
        except ValueError:
            return None

    @property
    def count(self) -> int | None:
        number = self.number
        return int(number) if number is not None and number.is_integer() and 0 <= number < 2**53 else None

    @property
    def truth(self) -> bool | None:
        return _TRUTHS.get(self.text.lower())

    @property
    def is_figure(self) -> bool:
        return self.number is not None
