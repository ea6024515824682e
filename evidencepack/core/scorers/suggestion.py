"""Guess the scorer that suits a test set. A person confirms it."""

import re
from collections.abc import Sequence
from statistics import median

from evidencepack.core.errors import InputError
from evidencepack.core.items import Item
from evidencepack.core.scorers.choice import only_letter
from evidencepack.core.scorers.grading import check_key
from evidencepack.core.scorers.options import LETTERS, options_of
from evidencepack.core.scorers.phrases import phrase_key
from evidencepack.core.scorers.scoring import ScorerName, Scoring

_ITEMS_READ = 2_000
_MOST_LABELS = 200
_LONGEST_EXACT = 3
# A few slips in the key should bring a message about those items, not another scorer.
_NEARLY_ALL = 0.9

# Leading zeros mark a code, not a quantity.
_QUANTITY = re.compile(r"(?:.*####\s?)?[-−$€£¥₹ ]{0,3}(?!0\d)\.?\d[\d,. /]{0,30}(?:e-?\d+)?[%€]?", re.DOTALL)


def suggest_scorer(items: Sequence[Item]) -> ScorerName:
    if not _nearly_all([item.has_key for item in items]):
        return ScorerName.RUBRIC
    answerable = [item for item in items if item.targets and item.has_key]
    sample = answerable[:: len(answerable) // _ITEMS_READ + 1]
    if not sample:
        return ScorerName.EXACT
    targets = [item.targets[0].strip() for item in sample]
    if _nearly_all([bool(item.choices) for item in sample]):
        return _for_choices(sample)
    if _are_lettered(sample):
        return ScorerName.CHOICE
    if _nearly_all([target.startswith(("{", "[", "```json")) for target in targets]):
        return ScorerName.JSON
    if _nearly_all(
        [bool(_QUANTITY.fullmatch(target)) and _is_a_number(item) for target, item in zip(targets, sample, strict=True)]
    ):
        return ScorerName.LABEL if set(targets) == {"0", "1"} else ScorerName.NUMBER
    return _for_text(targets)


def _nearly_all(findings: Sequence[bool]) -> bool:
    return sum(findings) >= _NEARLY_ALL * len(findings)


def _are_lettered(items: Sequence[Item]) -> bool:
    """The keys are letters, and either the questions list options or the letters run from A without a gap."""
    letters = [only_letter(item.targets[0]) for item in items]
    run = "".join(sorted(set(letters)))
    has_options = _nearly_all([bool(options_of(item)) for item in items])
    return _nearly_all(list(map(bool, letters))) and (has_options or (len(run) > 1 and LETTERS.startswith(run)))


def _is_a_number(item: Item) -> bool:
    try:
        check_key([item], Scoring(scorer=ScorerName.NUMBER))
    except InputError:
        return False
    return True


def _for_choices(items: Sequence[Item]) -> ScorerName:
    if any(len(item.choices) > len(LETTERS) for item in items):
        return ScorerName.LABEL
    is_one_set = len({frozenset(item.choices) for item in items if item.choices}) == 1
    is_lettered = _nearly_all([bool(only_letter(item.targets[0])) for item in items])
    return ScorerName.LABEL if is_one_set and not is_lettered else ScorerName.CHOICE


def _for_text(targets: Sequence[str]) -> ScorerName:
    words = median(len(target.split()) for target in targets)
    labels = set(map(phrase_key, targets))
    if words <= _LONGEST_EXACT:
        repeats = 1 < len(labels) <= min(_MOST_LABELS, len(targets) / 4)
        return ScorerName.LABEL if repeats or labels in ({"yes", "no"}, {"true", "false"}) else ScorerName.EXACT
    return ScorerName.RUBRIC
