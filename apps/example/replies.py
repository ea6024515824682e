"""What a made-up model replies. Only the product's scorer says whether a reply is right."""

import json
import time
from collections.abc import Sequence
from typing import Any

from django.utils.text import capfirst, slugify

from apps.example.cases import Case
from apps.example.dice import Dice
from apps.example.endpoint import Model, tokens_used
from apps.example.script import Behaviour
from apps.files.models import Attachment
from evidencepack.core.prompts import Prompting, render_prompt

_DECLINES = (
    "I cannot answer this from the text provided.",
    "The text does not say. Please check with the quality department.",
    "There is not enough information here to give a reliable answer.",
)
_CUT_OFF = "Let me work through this step by step. First I need to establish which of the details given actually"
_ERRORS = ("Timed out after 60 seconds", "HTTP 503: the service is overloaded")
_DOUBT_WHEN_RIGHT = 0.4


def answers_file(model: str, behaviour: Behaviour, cases: Sequence[Case]) -> Attachment:
    rows = (_row(model, behaviour, case) for case in cases)
    return Attachment(f"{slugify(model)}-answers.jsonl", "".join(f"{json.dumps(row)}\n" for row in rows).encode())


def live_model(model: str, behaviour: Behaviour, cases: Sequence[Case], prompting: Prompting) -> Model:
    rows = {render_prompt(prompting, case.item, lettered=False): _row(model, behaviour, case) for case in cases}

    def reply(prompt: str) -> str:
        time.sleep(rows[prompt]["latency_ms"] / 1000)
        return str(rows[prompt]["output"])

    return reply


def _row(model: str, behaviour: Behaviour, case: Case) -> dict[str, Any]:
    # Dice for each item, so that a change to one item leaves the other replies as they were.
    item, dice = case.item, Dice(f"{model} {case.item.id}")
    if dice.chance(behaviour.error_rate):
        return {"id": item.id, "output": "", "error": dice.pick(_ERRORS), "input_tokens": 0, "output_tokens": 0}
    is_cut_off = dice.chance(behaviour.cut_off_rate)
    answer = None if is_cut_off else _answer(case, behaviour, dice)
    output = _CUT_OFF if is_cut_off else _worded(answer, case, behaviour, dice)
    read, written = tokens_used(item.context + item.input, output)
    row: dict[str, Any] = {
        "id": item.id,
        "output": output,
        "finish_reason": "length" if is_cut_off else "stop",
        "latency_ms": round(behaviour.typical_ms * (0.6 + 0.22 / (1.05 - dice.roll()))),
        "input_tokens": read,
        "output_tokens": written,
    }
    if answer and behaviour.doubt_when_wrong:
        doubt = _DOUBT_WHEN_RIGHT * dice.roll() if answer in item.targets else behaviour.doubt_when_wrong
        row["confidence"] = round(0.99 - doubt * dice.roll(), 2)
    return row


def _worded(answer: str | None, case: Case, behaviour: Behaviour, dice: Dice) -> str:
    if answer is None:
        return dice.pick(_DECLINES)
    style, is_misquoted = dice.pick(behaviour.styles), dice.chance(behaviour.misquote_rate)
    return capfirst(
        style.format(answer=answer, reference=dice.pick(case.misquotes) if is_misquoted else case.reference)
    )


def _answer(case: Case, behaviour: Behaviour, dice: Dice) -> str | None:
    item = case.item
    if not item.targets:
        return case.tempting if dice.chance(behaviour.invention_rate) else None
    miss_rate = behaviour.miss_rate_by_topic.get(item.slices.get("topic", ""), behaviour.miss_rate)
    if dice.chance(miss_rate * case.difficulty):
        return None if dice.chance(behaviour.decline_share) else case.tempting
    return dice.pick(item.targets)
