"""Finding a test set's column from the name that a person typed."""

from collections.abc import Sequence

from evidencepack.core import wording
from evidencepack.core.errors import InputError


def find_column(typed: str, columns: Sequence[str]) -> str:
    """Letter case matters only where two columns differ in nothing else."""
    alike = [column for column in columns if column.strip().casefold() == typed.strip().casefold()]
    if typed in alike:
        return typed
    if len(alike) == 1:
        return alike[0]
    quoted = wording.listed([f"“{column}”" for column in alike or columns], "or")
    advice = f"Choose {quoted}." if quoted else "It has no columns besides the questions and their answers."
    raise InputError(f"The test set has no column “{typed}” to group its items by. {advice}")
