"""The two ways in which a request is turned down. Pages, the API and commands each present them their own way."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    message: str
    field: str = ""
    """A dotted path such as `metric.value`; empty when the input as a whole is at fault."""


class InputError(Exception):
    """The input is wrong. Each problem names its cause and, where there is one, its field or row."""

    def __init__(self, problems: str | Iterable[Problem], *, field: str = "") -> None:
        self.problems = [Problem(problems, field)] if isinstance(problems, str) else list(problems)
        super().__init__("\n".join(problem.message for problem in self.problems))


class NotAllowedError(Exception):
    """This person may not do this now. The message says why."""


def require(refusal: str | None) -> None:
    """Enforce a permission. Permissions return their reason for refusing, or None."""
    if refusal:
        raise NotAllowedError(refusal)
