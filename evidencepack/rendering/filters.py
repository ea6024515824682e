"""The template library `pack`. No filter marks its result as safe, so users' text stays text."""

import json
import re
from datetime import date
from typing import Any

from django import template
from django.utils import dateformat

from evidencepack.core import wording
from evidencepack.core.documents import Choice, Document
from evidencepack.rendering import charts

register = template.Library()

for phrase in (
    wording.amount,
    wording.count,
    wording.difference_interval,
    wording.interval,
    wording.kappa,
    wording.listed,
    wording.money,
    wording.number,
    wording.p_value,
    wording.percent,
    wording.result_sentence,
    wording.score,
    wording.signed,
    charts.colour,
):
    register.filter(phrase.__name__, phrase)


@register.filter
def day(value: date) -> str:
    return dateformat.format(value, "j\N{NO-BREAK SPACE}F Y")


@register.filter
def paragraphs(text: str) -> list[str]:
    return [paragraph for paragraph in re.split(r"\s*\n\s*\n\s*", text) if paragraph]


@register.filter
def grouped(number: int) -> str:
    return f"{number:,}"


@register.filter
def duration(milliseconds: float) -> str:
    if milliseconds < 10:
        return f"{milliseconds:.2g}\N{NO-BREAK SPACE}ms"
    if milliseconds < 999.5:
        return f"{milliseconds:.0f}\N{NO-BREAK SPACE}ms"
    return f"{milliseconds / 1000:,.2f}\N{NO-BREAK SPACE}s"


@register.filter
def under(mapping: dict[str, Any], key: str) -> Any:
    return mapping[key]


@register.filter
def as_settings(settings: dict[str, Any]) -> str:
    return ", ".join(f"{name} {json.dumps(value, ensure_ascii=False)}" for name, value in settings.items())


@register.filter
def answers(document: Document) -> list[tuple[str, str]]:
    """Each field's title with its value in words, as the form asked for them."""
    return [
        (str(field.title), _in_words(getattr(document, name))) for name, field in type(document).model_fields.items()
    ]


def _in_words(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.12g}"
    return "" if value is None else value.label if isinstance(value, Choice) else str(value)
