"""Messages about a file, gathered so that one upload shows what is wrong without burying the reader."""

from collections.abc import Iterable, Sequence

from evidencepack.core.errors import InputError, Problem

MAX_PROBLEMS = 20


class Problems:
    def __init__(self) -> None:
        self._shown: list[Problem] = []
        self._count = 0

    def add(self, message: str) -> None:
        self._count += 1
        if self._count <= MAX_PROBLEMS:
            self._shown.append(Problem(message))

    def raise_any(self) -> None:
        if self._count > MAX_PROBLEMS:
            raise InputError([*self._shown, Problem(f"… and {self._count - MAX_PROBLEMS:,} more.")])
        if self._count:
            raise InputError(self._shown)


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quoted(text: str) -> str:
    return "“" + "".join(letter if letter.isprintable() else " " for letter in shortened(text, 60)) + "”"


def listed(texts: Iterable[str], most: int = 8) -> str:
    """For example “a”, “b” and 3 more."""
    everything = list(texts)
    parts = [quoted(text) for text in everything[:most]]
    if len(everything) > most:
        parts.append(f"{len(everything) - most:,} more")
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def named_items(ids: Sequence[str]) -> str:
    return f"{'item' if len(ids) == 1 else 'items'} {listed(ids, 5)}"


def counted(number: int, singular: str, plural: str) -> str:
    return f"{number:,} {singular if number == 1 else plural}"
