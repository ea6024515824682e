"""Signs that the server did not run the test as it was sent."""

from collections import Counter
from collections.abc import Sequence

from evidencepack.core.analysis.layout import Layout
from evidencepack.core.items import Answer, Item

# No server's window is smaller than this, and ordinary text has at most 5 letters to a token.
_SHORTEST_CUT_TEXT = 1_000
_MOST_LETTERS_TO_A_TOKEN = 6


def models_returned(answers: Sequence[Answer]) -> dict[str, int]:
    counts = Counter([answer.model for answer in answers if answer.model])
    return dict(sorted(counts.items(), key=lambda model: (-model[1], model[0])))


def prompts_cut_short(answers: Sequence[Answer], layout: Layout) -> int:
    """Some servers drop part of a long prompt and still report success. Only the token count gives them away."""
    long_items = {item.id: item for item in layout.items if len(item.input) + len(item.context) >= _SHORTEST_CUT_TEXT}
    return sum(
        _overflows(long_items[answer.item_id], answer.input_tokens)
        for answer in answers
        if answer.input_tokens and answer.item_id in long_items
    )


def _overflows(item: Item, tokens: int) -> bool:
    room = tokens * _MOST_LETTERS_TO_A_TOKEN
    # Padding and ruled lines take hardly any tokens, so only letters and digits count. The length is a shortcut.
    return len(item.input) + len(item.context) > room and sum(map(str.isalnum, item.input + item.context)) > room
