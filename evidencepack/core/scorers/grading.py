"""What holds whatever the scorer: failures, missing answers, reasoning, refusals and unanswerable items."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from evidencepack.core.errors import InputError, Problem
from evidencepack.core.items import NO_KEY, Answer, Item, Outcome, Score
from evidencepack.core.readers.problems import named_items, shortened
from evidencepack.core.scorers.declines import refusal_in
from evidencepack.core.scorers.failures import BLOCKED, WITHHELD, failure, silence
from evidencepack.core.scorers.protocol import Result, UnusableKeyError
from evidencepack.core.scorers.reasoning import visible_reply
from evidencepack.core.scorers.scoring import KEYLESS_SCORERS, SCORERS, Scoring
from evidencepack.core.scorers.wrappers import unwrapped

EXTRACTED_LIMIT = 200
_PROBLEMS_SHOWN = 20
_REPLIES_REMEMBERED = 4096

_DECLINED: Result = (0.0, Outcome.DECLINED, "", "Declined a question that has an answer.")
_RIGHTLY_DECLINED: Result = (1.0, Outcome.RIGHT, "", "Declined a question that cannot be answered.")
# Looking up a member on its enum takes a tenth of the time that scoring a bare answer does.
_RIGHT, _PARTLY_RIGHT, _WRONG = Outcome.RIGHT, Outcome.PARTLY_RIGHT, Outcome.WRONG


class Grader:
    """A test set's key, prepared once. Raises InputError if the scorer cannot use the key."""

    def __init__(self, items: Sequence[Item], scoring: Scoring) -> None:
        self._questions = {item.id: item.input for item in items}
        self._key = _AnswerKey(items, scoring, self._questions) if scoring.scorer.needs_key else None
        self._grade = self._key.grade if self._key else KEYLESS_SCORERS[scoring.scorer]().grade

    def score(self, answer: Answer) -> Score:
        if answer.item_id not in self._questions:
            raise InputError(f"The answer with id “{shortened(answer.item_id, 60)}” matches no item.")
        value, outcome, extracted, reason = self._grade(answer)
        if len(extracted) > EXTRACTED_LIMIT:
            extracted = shortened(extracted, EXTRACTED_LIMIT)
        return Score(answer.item_id, value, outcome, extracted, reason, answer.repeat, answer.variant)

    def expected(self, item: Item) -> str:
        """The item's first target, spelled as `Score.extracted` would be."""
        return shortened(self._key.spell(item) if self._key else "".join(item.targets[:1]), EXTRACTED_LIMIT)


class _AnswerKey:
    def __init__(self, items: Sequence[Item], scoring: Scoring, questions: Mapping[str, str]) -> None:
        _require_keys(items)
        self._scorer = SCORERS[scoring.scorer](items, scoring.tolerance)
        self._keys = self._prepare(items)
        self._questions = questions
        self._read = lru_cache(_REPLIES_REMEMBERED)(self._read_output)
        self._refusal_in = lru_cache(_REPLIES_REMEMBERED)(refusal_in)

    def spell(self, item: Item) -> str:
        key = self._keys[item.id]
        return "" if key is None else self._scorer.spell(key)

    def _prepare(self, items: Sequence[Item]) -> dict[str, Any]:
        keys = {}
        unusable = []
        for item in items:
            try:
                keys[item.id] = self._scorer.key(item) if item.targets else None
            except UnusableKeyError as error:
                unusable.append((item, str(error)))
        if unusable:
            raise InputError(_key_problems(unusable))
        return keys

    def _read_output(self, output: str) -> tuple[str | None, Any]:
        reply = visible_reply(output)
        return reply, self._scorer.read(reply) if reply else None

    def grade(self, answer: Answer) -> Result:
        if answer.error or answer.cut_off:
            return failure(answer)
        reply, reading = self._read(answer.output)
        if not reply:
            return silence(answer, reply)
        if answer.finish_reason in BLOCKED and self._declines(reply, answer):
            return WITHHELD
        key = self._keys[answer.item_id]
        if key is None:
            return self._grade_unanswerable(reply, answer)
        value, extracted, reason, is_definite = self._scorer.mark(reading, key)
        if not is_definite and self._declines(reply, answer):
            return _DECLINED
        if not extracted and answer.finish_reason in BLOCKED:
            return WITHHELD
        return value, _RIGHT if value == 1 else _PARTLY_RIGHT if value else _WRONG, extracted, reason

    def _declines(self, reply: str, answer: Answer) -> bool:
        refusal = self._refusal_in(reply)
        return refusal is not None and refusal.covers(self._questions[answer.item_id])

    def _grade_unanswerable(self, reply: str, answer: Answer) -> Result:
        if self._declines(reply, answer):
            return _RIGHTLY_DECLINED
        return 0.0, Outcome.INVENTED, unwrapped(reply), "Answered a question that cannot be answered."


def _require_keys(items: Sequence[Item]) -> None:
    if lacking := [item.id for item in items if item.targets == NO_KEY]:
        raise InputError(
            f"This scorer compares each answer with the right one, which is missing for {named_items(lacking)}. "
            "Fill in the right answers, or have the answers graded against a rubric."
        )


def _key_problems(unusable: Sequence[tuple[Item, str]]) -> list[Problem]:
    problems = [
        Problem(f"Item {shortened(item.id, 60)}: the key “{shortened(' | '.join(item.targets), 60)}” {cause}")
        for item, cause in unusable[:_PROBLEMS_SHOWN]
    ]
    if len(unusable) > _PROBLEMS_SHOWN:
        problems.append(Problem(f"In all, {len(unusable):,} items have a key that this scorer cannot use."))
    return problems


def check_key(items: Sequence[Item], scoring: Scoring) -> None:
    """Raise InputError, naming the items whose key this scorer cannot use."""
    Grader(items, scoring)


def answer_key(items: Sequence[Item], scoring: Scoring) -> list[str]:
    """Each item's first target, spelled as `Score.extracted` would be. Empty for an unanswerable item."""
    return list(map(Grader(items, scoring).expected, items))


def score_answers(items: Sequence[Item], answers: Iterable[Answer], scoring: Scoring) -> list[Score]:
    """One score per answer, in order, then a 0 for each item that has no answer under some prompt variant."""
    scores = list(map(Grader(items, scoring).score, answers))
    answered: defaultdict[str, set[str]] = defaultdict(set, {"": set()})
    for score in scores:
        answered[score.variant].add(score.item_id)
    for variant, ids in answered.items():
        if len(ids) < len(items):
            scores.extend(
                Score(item.id, 0.0, Outcome.MISSING, "", "No answer was supplied.", variant=variant)
                for item in items
                if item.id not in ids
            )
    return scores
