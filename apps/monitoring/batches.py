"""A check's answers, to and from their table."""

import orjson

from apps.monitoring.models import Check
from evidencepack.core.items import Answer


def save_batch(check: Check, answers: list[Answer]) -> None:
    check.batches.create(answers=orjson.dumps(answers).decode())


def answers_in(check: Check) -> list[Answer]:
    batches = check.batches.order_by("id").values_list("answers", flat=True)
    return [Answer(**fields) for batch in batches for fields in orjson.loads(batch)]
