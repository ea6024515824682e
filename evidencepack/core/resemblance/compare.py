"""Measures two sets of items and sets them side by side."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from sys import intern

from evidencepack.core.errors import InputError
from evidencepack.core.items import Item
from evidencepack.core.readers.items import MAX_SLICE_VALUE_LENGTH
from evidencepack.core.resemblance.results import (
    Excerpt,
    ItemPair,
    Lengths,
    NearDuplicate,
    Profile,
    Resemblance,
    Share,
    Vocabulary,
)
from evidencepack.core.resemblance.words import words_of
from evidencepack.core.spelling import spelling_key

NEAR_DUPLICATE_FROM = 0.75
_PAIRS_SHOWN = 10
_WORDS_SHOWN = 8
_CATEGORIES_SHOWN = 6
_EXCERPT_LENGTH = 600
_SHORT_TYPICAL_LONG = (0.1, 0.5, 0.9)
_LONGEST_PHRASE = 5
_MOST_LABELS = 200
_CATEGORY = re.compile(r"categor|subject|topic|domain|type|task|class", re.IGNORECASE)
_NUMBER = re.compile(r"(?:.*####\s?)?[-−$€£¥ ]{0,3}\.?\d[\d,. /]{0,30}%?", re.DOTALL)


class _Side:
    def __init__(self, items: Sequence[Item]) -> None:
        self.items = items
        # Items often share one long context, which is then split and held only once.
        texts = {text for item in items for text in (item.input, item.context)}
        self.words = {text: list(map(intern, words_of(text))) for text in texts}
        self.by_length = sorted(items, key=self.length)
        self.column = _category_column(items)
        self.categories = Counter(item.slices[self.column] for item in items if self.column in item.slices)
        self.inputs_repeat = len({item.input for item in items}) <= len(items) / 2

    def length(self, item: Item) -> int:
        return len(self.words[item.input]) + len(self.words[item.context])

    @property
    def examples(self) -> list[Item]:
        return [self.by_length[int(share * len(self.items))] for share in _SHORT_TYPICAL_LONG]

    def vocabulary(self, items: Iterable[Item]) -> Counter[str]:
        """Each word, with the number of texts that use it."""
        texts = {text for item in items for text in (item.input, item.context)}
        return Counter(word for text in texts for word in set(self.words[text]) if not word[0].isdigit())

    def profile(self) -> Profile:
        short, median, long = map(self.length, self.examples)
        return Profile(
            items=len(self.items),
            lengths=Lengths(short=short, median=median, long=long),
            answer_types=_shares(_answer_types(self.items), len(self.items)),
            category_column=self.column,
            categories=_shares(self.categories, len(self.items)),
        )


def compare_items(sample: Sequence[Item], held_out: Sequence[Item]) -> Resemblance:
    if not (sample and held_out):
        raise InputError("A comparison needs at least one of the benchmark’s items and one held-out item.")
    theirs, ours = _Side(sample), _Side(held_out)
    duplicates = _near_duplicates(theirs, ours)
    examples = {(a.id, b.id): (a, b) for a, b in zip(theirs.examples, ours.examples, strict=True)}
    return Resemblance(
        benchmark=theirs.profile(),
        held_out=ours.profile(),
        vocabulary=_vocabulary(theirs, ours),
        shared_categories=_shared_categories(theirs, ours),
        examples=[ItemPair(benchmark=_excerpt(a), held_out=_excerpt(b)) for a, b in examples.values()],
        near_duplicate_ids=[item.id for _, item, _ in duplicates],
        closest_pairs=[
            NearDuplicate(benchmark=_excerpt(original), held_out=_excerpt(item), likeness=likeness)
            for original, item, likeness in sorted(duplicates, key=lambda pair: -pair[2])[:_PAIRS_SHOWN]
        ],
    )


def _near_duplicates(theirs: _Side, ours: _Side) -> list[tuple[Item, Item, float]]:
    from evidencepack.core.resemblance.overlap import closest  # Loads NumPy and SciPy.

    sides = theirs, ours
    # A question copied without its options is still a copy, so these count only where both sets have them.
    with_choices = all(any(item.choices for item in side.items) for side in sides)
    with_context = all(any(item.context for item in side.items) for side in sides)

    def wordings(side: _Side) -> Iterator[list[str]]:
        for item in side.items:
            context = item.context if with_context or side.inputs_repeat else ""
            choices = " ".join(sorted(item.choices)) if with_choices else ""
            yield [*side.words.get(context, ()), *side.words[item.input], *words_of(choices)]

    return [
        (theirs.items[place], item, round(likeness, 3))
        for item, (place, likeness) in zip(ours.items, closest(wordings(theirs), wordings(ours)), strict=True)
        if round(likeness, 3) >= NEAR_DUPLICATE_FROM
    ]


def _vocabulary(theirs: _Side, ours: _Side) -> Vocabulary:
    def covered(words: Counter[str], by: Counter[str]) -> float:
        return len(words.keys() & by.keys()) / max(len(words), 1)

    their_words, our_words = theirs.vocabulary(theirs.items), ours.vocabulary(ours.items)
    half, other_half = ours.items[::2], ours.items[1::2][: len(theirs.items)]
    missing = sorted(our_words.keys() - their_words.keys(), key=lambda word: (-our_words[word], word))
    return Vocabulary(
        shared=covered(our_words, their_words),
        within_test_set=covered(ours.vocabulary(half), ours.vocabulary(other_half)) if other_half else None,
        missing=[word[:40] for word in missing if len(word) > 2 or not word.isascii()][:_WORDS_SHOWN],
    )


def _answer_types(items: Sequence[Item]) -> Counter[str]:
    items = [item for item in items if item.has_key]
    answers = [item.targets[0] for item in items if item.targets]
    are_labels = len(set(answers)) <= min(_MOST_LABELS, len(answers) / 4)
    return Counter(_answer_type(item, are_labels=are_labels) for item in items if answers)


def _answer_type(item: Item, *, are_labels: bool) -> str:
    if not item.targets:
        return "no answer"
    answer = item.targets[0].strip()
    if answer.casefold() in {"yes", "no", "true", "false"}:
        return "yes or no"
    if _NUMBER.fullmatch(answer) and not item.choices:
        return "a number"
    if answer.startswith(("{", "[", "```")):
        return "structured data or code"
    if item.choices or are_labels:
        return "one of a set of options"
    return "a short phrase" if len(words_of(answer)) <= _LONGEST_PHRASE else "a sentence or more"


def _category_column(items: Sequence[Item]) -> str:
    """The first column whose values repeat, preferring one that is named like a category."""
    columns = dict.fromkeys(column for item in items for column in item.slices)
    for column in sorted(columns, key=lambda column: not _CATEGORY.search(column)):
        values = {item.slices.get(column, "") for item in items}
        if len(values) <= len(items) / 2 and max(map(len, values)) <= MAX_SLICE_VALUE_LENGTH:
            return column
    return ""


def _shared_categories(theirs: _Side, ours: _Side) -> float | None:
    if not (theirs.categories and ours.categories):
        return None
    named = set(map(spelling_key, theirs.categories))
    return sum(items for name, items in ours.categories.items() if spelling_key(name) in named) / len(ours.items)


def _shares(counts: Counter[str], items: int) -> list[Share]:
    ranked = counts.most_common()
    if len(tail := ranked[_CATEGORIES_SHOWN:]) > 1:
        ranked[_CATEGORIES_SHOWN:] = [(f"{len(tail):,} others", sum(number for _, number in tail))]
    return [Share(name=name, share=number / items) for name, number in ranked]


def _excerpt(item: Item) -> Excerpt:
    def shortened(text: str) -> str:
        return text if len(text) <= _EXCERPT_LENGTH else text[:_EXCERPT_LENGTH].rstrip() + "…"

    return Excerpt(id=item.id, input=shortened(item.input), answer=shortened(" or ".join(item.targets)))
