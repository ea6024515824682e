"""Character n-grams shared with a reference translation, as sacreBLEU computes them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import cycle, islice, zip_longest
from typing import TYPE_CHECKING, Any

from evidencepack.core.items import Answer, Item
from evidencepack.core.scorers.protocol import Mark, UnusableKeyError
from evidencepack.core.scorers.reasoning import visible_reply
from evidencepack.core.scorers.wrappers import unwrapped

if TYPE_CHECKING:
    from sacrebleu.metrics.chrf import CHRF

# A sentence such as "I cannot help you" may be the translation. Unrelated sentences score about half of this.
_CLEARLY_A_TRANSLATION = 0.3


@cache
def _metric() -> "CHRF":
    from sacrebleu.metrics.chrf import CHRF

    return CHRF()


class ChrfScorer:
    description = (
        "Gives part marks for runs of up to six characters shared with the reference translation (chrF); "
        "it cannot see meaning, so a good paraphrase loses marks and a wrong figure loses few."
    )
    version = 1
    is_binary = False

    def __init__(self, items: Sequence[Item], tolerance: float) -> None:
        pass

    def key(self, item: Item) -> tuple[str, ...]:
        if not all(map(str.strip, item.targets)):
            raise UnusableKeyError("is empty.")
        return item.targets

    def spell(self, key: tuple[str, ...]) -> str:
        return key[0].strip()

    def read(self, reply: str) -> str:
        return reply

    def mark(self, reading: str, key: tuple[str, ...]) -> Mark:
        translation = _translation(reading, key)
        value = _metric().sentence_score(translation, key).score / 100
        return Mark(value, translation, f"chrF {value:.3f} against the reference.", value >= _CLEARLY_A_TRANSLATION)


def _translation(reply: str, references: tuple[str, ...]) -> str:
    """Markup that the reference has too is part of the translation, not a wrapper."""
    inner = unwrapped(reply)
    return inner if inner == reply or unwrapped(references[0]) == references[0] else reply


def corpus_chrf(items: Sequence[Item], answers: Iterable[Answer]) -> float:
    """chrF over the whole set under the main prompt, as papers report it, from 0 to 1."""
    replies = defaultdict(list)
    for answer in answers:
        if not answer.variant:
            replies[answer.item_id].append("" if answer.error or answer.cut_off else visible_reply(answer.output) or "")
    # Every item weighs the same, however many of its repeats arrived.
    repeats = max(map(len, replies.values()), default=1)
    segments = [
        (_translation(reply, item.targets), item.targets)
        for item in items
        if item.targets
        for reply in islice(cycle(replies.get(item.id, [""])), repeats)
    ]
    if not segments:
        return 0.0
    translations, targets = zip(*segments, strict=True)
    references: list[Any] = list(zip_longest(*targets))
    return float(_metric().corpus_score(translations, references).score) / 100
