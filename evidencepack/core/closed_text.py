"""The prose rule, applied to every piece of text in a document that a closed section prints."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from evidencepack.core.documents import Document
from evidencepack.core.errors import Problem
from evidencepack.core.placement import (
    Finding,
    KnownScore,
    PlacementError,
    Section,
    check_passage,
    find_scores,
    withhold,
)

Value = TypeVar("Value")


@dataclass(frozen=True)
class ProseRule:
    """What a check may know. With nothing given it knows only the catalogue, so a refusal reveals no bid."""

    claims: Sequence[KnownScore] = ()
    local_figures: Sequence[float] = ()
    names: Sequence[str] = ()
    named_only: bool = False

    def find(self, text: str) -> list[Finding]:
        return find_scores(
            text, self.claims, local_figures=self.local_figures, names=self.names, named_only=self.named_only
        )

    def check_text(self, section: Section, text: str, citations: Sequence[str] = (), *, field: str = "text") -> None:
        check_passage(
            section,
            text,
            citations,
            self.claims,
            field=field,
            local_figures=self.local_figures,
            names=self.names,
            named_only=self.named_only,
        )

    def check(self, section: Section, document: Document) -> None:
        problems: list[Problem] = []
        for path, text in _texts(document.as_json(), ()):
            try:
                self.check_text(section, text, field=path)
            except PlacementError as error:
                problems += error.problems
        if problems:
            raise PlacementError(problems)

    def withheld(self, value: Value) -> Value:
        """A copy without benchmark scores, for text that nobody can edit any more."""
        copy: Any = value
        if isinstance(value, Document):
            copy = value.model_copy(update={name: self.withheld(field) for name, field in value})
        elif isinstance(value, list):
            copy = [self.withheld(member) for member in value]
        elif type(value) is str and value:
            copy = withhold(copy, self.find(copy))
        return copy  # type: ignore[no-any-return]


NAMED_BENCHMARKS_ONLY = ProseRule(named_only=True)


def _texts(value: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield ".".join(path), value
    elif isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(member, (*path, str(key)))
