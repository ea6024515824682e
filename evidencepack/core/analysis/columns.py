"""Finding a test set's column, or a slice, from the name that a person typed."""

from collections.abc import Sequence

from evidencepack.core import wording
from evidencepack.core.errors import InputError


def _alike(typed: str, names: Sequence[str]) -> list[str]:
    return [name for name in names if name.casefold().split() == typed.casefold().split()]


def find_name(typed: str, names: Sequence[str]) -> str | None:
    """Letter case and spacing matter only where two names differ in nothing else."""
    if typed in names:
        return typed
    alike = _alike(typed, names)
    return alike[0] if len(alike) == 1 else None


def find_column(typed: str, columns: Sequence[str]) -> str:
    if (column := find_name(typed, columns)) is not None:
        return column
    quoted = wording.listed([f"“{column}”" for column in _alike(typed, columns) or columns], "or")
    advice = f"Choose {quoted}." if quoted else "It has no columns besides the questions and their answers."
    raise InputError(f"The test set has no column “{typed}” to group its items by. {advice}")
