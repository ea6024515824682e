"""What a run has to ask."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from evidencepack.core.items import Item
from evidencepack.core.prompts import Prompting, render_prompt

MOST_REPEATS = 100


class Question(NamedTuple):
    item_id: str
    repeat: int
    variant: str
    prompt: str


HARMLESS_QUESTION = Question("", 0, "", "This is a connection test. Reply with the single word: ready")


def pending_questions(
    items: Iterable[Item],
    prompting: Prompting,
    *,
    repeats: int = 1,
    lettered: bool = True,
    done: Container[tuple[str, int, str]] = frozenset(),
) -> Iterator[Question]:
    """Every item, in every variant and repeat, except each (item id, repeat, variant) that is `done`."""
    variants = list(prompting.templates)
    for item in items:
        for variant in variants:
            prompt = None
            for repeat in range(repeats):
                if (item.id, repeat, variant) not in done:
                    prompt = prompt or render_prompt(prompting, item, variant=variant, lettered=lettered)
                    yield Question(item.id, repeat, variant, prompt)
