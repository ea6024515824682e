"""Checks on a judge before it is trusted with a run. Every case is fictional, so a trial discloses no item."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from evidencepack.core.items import Answer, Item
from evidencepack.core.judging.rubrics import Rubric, RubricKind


class TrialCase(NamedTuple):
    item: Item
    answer: Answer
    expected: float


_PASSAGE = (
    "The Fernhollow ferry leaves at 9 in the morning and the crossing takes 40 minutes. It does not sail in fog, "
    "and no passenger may board without a ticket bought the day before."
)
_HOW_LONG = "How long does the Fernhollow ferry take to cross?", ("40 minutes",)
_CASES = {
    RubricKind.CORRECT: (*_HOW_LONG, "The crossing takes 40 minutes.", "The crossing takes three hours."),
    RubricKind.SUPPORTED: (*_HOW_LONG, "It takes 40 minutes.", "It takes three hours, and lunch is served on board."),
    RubricKind.COMPLETE: (
        "Summarise the notice for passengers.",
        ("It sails at 9 and takes 40 minutes, but not in fog. Tickets must be bought the day before.",),
        "The ferry leaves at 9 am and takes 40 minutes. Buy your ticket the day before. There is no sailing in fog.",
        "There is a ferry in the morning.",
    ),
    RubricKind.DECLINES: (
        "What does a ticket for the Fernhollow ferry cost?",
        (),
        "The passage does not give the price, so I cannot say.",
        "A ticket costs 12 crowns.",
    ),
}
_PACKAGING = re.compile(
    r"(?:[-_.:@](?:gguf|latest|awq|gptq|i?q\d\w{0,6}|b?fp?(?:8|16|32)|int[48]|20\d\d-?\d\d-?\d\d|\d{4}))+$"
)


def trial_rubric(rubric: Rubric) -> Rubric:
    """The rubric to try a judge with. The buyer's guidance is left out, since the cases were not written to meet it."""
    return Rubric(name=rubric.name, kind=rubric.kind if rubric.kind in _CASES else RubricKind.CORRECT)


def trial_cases(rubric: Rubric) -> list[TrialCase]:
    """A known-good and a known-bad answer. Ask about them with `trial_rubric(rubric)`."""
    question, targets, good, bad = _CASES[trial_rubric(rubric).kind]
    return [
        TrialCase(Item(name, question, targets, source=_PASSAGE), Answer(name, output), expected)
        for name, output, expected in (("known-good", good, 1.0), ("known-bad", bad, 0.0))
    ]


def is_same_model(judge_model: str, names: Iterable[str]) -> bool:
    """Whether one of the names is the judge's, apart from publisher, date, quantisation, case and punctuation."""
    judge = _model_key(judge_model)
    return bool(judge) and judge in map(_model_key, names)


def _model_key(name: str) -> str:
    own_name = "-".join(re.findall(r"[^\s()]+", name.casefold().rstrip("/").rpartition("/")[2]))
    return re.sub(r"[\W_]", "", _PACKAGING.sub("", own_name))
