"""Signs that the server did not run the test as it was sent."""

from collections import Counter
from collections.abc import Sequence

from evidencepack.core.analysis.layout import Layout
from evidencepack.core.items import Answer, Item

# Every server has room for this many letters, and ordinary English has about 4 letters to a token.
_SMALLEST_WINDOW = 1_000
_MOST_LETTERS_TO_A_TOKEN = 6


def models_returned(answers: Sequence[Answer]) -> dict[str, int]:
    counts = Counter([answer.model for answer in answers if answer.model])
    return dict(sorted(counts.items(), key=lambda model: (-model[1], model[0])))


def prompts_cut_short(answers: Sequence[Answer], layout: Layout) -> int:
    """Some servers drop part of a long prompt and still report success. Only the token count gives them away."""
    return sum(
        _overflows(layout.items[layout.places[answer.item_id]], answer.input_tokens)
        for answer in answers
        if answer.input_tokens
    )


def _overflows(item: Item, tokens: int) -> bool:
    room = max(_SMALLEST_WINDOW, tokens * _MOST_LETTERS_TO_A_TOKEN)
    # Padding and ruled lines take hardly any tokens, so only letters and digits count. The length is a shortcut.
    return len(item.input) + len(item.context) > room and sum(map(str.isalnum, item.input + item.context)) > room
