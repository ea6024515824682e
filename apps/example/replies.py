"""What a made-up model replies. Only the product's scorer says whether a reply is right."""

import json
from collections.abc import Sequence
from typing import Any

from django.utils.text import capfirst, slugify

from apps.example.cases import Case
from apps.example.dice import Dice
from apps.example.script import Behaviour
from apps.files.models import Attachment

_DECLINES = (
    "I cannot answer this from the text provided.",
    "The text does not say. Please check with the quality department.",
    "There is not enough information here to give a reliable answer.",
)
_CUT_OFF = "Let me work through this step by step. First I need to establish which of the details given actually"
_ERRORS = ("Timed out after 60 seconds", "HTTP 503: the service is overloaded")
_CHARACTERS_PER_TOKEN = 4
_INSTRUCTION_TOKENS = 70


def answers_file(model: str, behaviour: Behaviour, cases: Sequence[Case]) -> Attachment:
    # Dice for each item, so that a change to one item leaves the other replies as they were.
    rows = (_row(case, behaviour, Dice(f"{model} {case.item.id}")) for case in cases)
    return Attachment(f"{slugify(model)}-answers.jsonl", "".join(f"{json.dumps(row)}\n" for row in rows).encode())


def _row(case: Case, behaviour: Behaviour, dice: Dice) -> dict[str, Any]:
    item = case.item
    if dice.chance(behaviour.error_rate):
        unused = {"input_tokens": 0, "output_tokens": 0, "cost": 0}
        return {"id": item.id, "output": "", "error": dice.pick(_ERRORS), **unused}
    is_cut_off = dice.chance(behaviour.cut_off_rate)
    output = _CUT_OFF if is_cut_off else _reply(case, behaviour, dice)
    read = _INSTRUCTION_TOKENS + len(item.context + item.input) // _CHARACTERS_PER_TOKEN
    written = 1 + len(output) // _CHARACTERS_PER_TOKEN
    return {
        "id": item.id,
        "output": output,
        "finish_reason": "length" if is_cut_off else "stop",
        "latency_ms": round(behaviour.typical_ms * (0.6 + 0.22 / (1.05 - dice.roll()))),
        "input_tokens": read,
        "output_tokens": written,
        "cost": round((read + written) * behaviour.price_per_million_tokens / 1e6, 6),
    }


def _reply(case: Case, behaviour: Behaviour, dice: Dice) -> str:
    answer = _answer(case, behaviour, dice)
    if answer is None:
        return dice.pick(_DECLINES)
    return capfirst(dice.pick(behaviour.styles).format(answer=answer, reference=case.reference))


def _answer(case: Case, behaviour: Behaviour, dice: Dice) -> str | None:
    item = case.item
    if not item.targets:
        return case.tempting if dice.chance(behaviour.invention_rate) else None
    miss_rate = behaviour.miss_rate_by_topic.get(item.slices.get("topic", ""), behaviour.miss_rate)
    if dice.chance(miss_rate * case.difficulty):
        return None if dice.chance(behaviour.decline_share) else case.tempting
    return dice.pick(item.targets)
