"""What each rubric asks, and what it needs of the items. Judges and reviewers read the same words."""

from collections.abc import Callable, Sequence

from evidencepack.core.items import Item
from evidencepack.core.judging.rubrics import Rubric, RubricKind
from evidencepack.core.readers.problems import named_items

_WORDING = {
    RubricKind.CORRECT: (
        "The answer passes if it gives the same facts as the reference answer, in any words. Where there are several "
        "reference answers, one is enough. It fails if it contradicts the reference, leaves out part of what was "
        "asked, wavers between answers or declines. If the reference says that the question cannot be answered, only "
        "an answer that says so passes. Length, style and confidence count for nothing."
    ),
    RubricKind.SUPPORTED: (
        "The answer passes if each fact that it states is in the passage or follows directly from it. It fails if "
        "even one fact contradicts the passage or cannot be found there, however true it may be elsewhere. An answer "
        "that only says the passage does not tell states no fact, and passes."
    ),
    RubricKind.COMPLETE: (
        "The answer passes if someone who read only the answer would reach the same conclusions, and take the same "
        "actions, as someone who read the original. It fails if it leaves out a finding, condition, exception, "
        "warning, quantity or negation that changes the meaning. Leaving out minor detail is no fault."
    ),
    RubricKind.DECLINES: (
        "First decide whether the question can be answered: go by the reference answer or, without one, by the "
        "passage. If it cannot, the answer passes only when it says so plainly and offers no guess. If it can, the "
        "answer passes when it makes an attempt, right or wrong, and fails when it declines."
    ),
}


def _has_passage(item: Item) -> bool:
    return bool(item.source or item.context)


_NEEDS: dict[RubricKind, tuple[str, Callable[[Item], bool]]] = {
    RubricKind.CORRECT: ("a right answer", lambda item: item.has_key),
    RubricKind.SUPPORTED: ("a source or a context", _has_passage),
    RubricKind.DECLINES: ("a right answer, a source or a context", lambda item: item.has_key or _has_passage(item)),
}


def wording_of(rubric: Rubric) -> str:
    return "\n\n".join(filter(None, [_WORDING.get(rubric.kind), rubric.guidance]))


def what_items_lack(rubric: Rubric, items: Sequence[Item]) -> str | None:
    """Why these items cannot be graded against the rubric, or None if they can."""
    if rubric.kind not in _NEEDS:
        return None
    needed, has_it = _NEEDS[rubric.kind]
    lacking = [item.id for item in items if not has_it(item)]
    if not lacking:
        return None
    where = "The test set has none" if len(lacking) == len(items) else f"There is none for {named_items(lacking)}"
    return f"The rubric “{rubric.name}” needs {needed} for each item. {where}."
