"""Template helpers for the pages. None marks users' text as safe."""

from typing import Any

from django import template
from django.template import Context

from apps.web.pages import link
from evidencepack.core.claims import Claim
from evidencepack.core.documents import Document
from evidencepack.core.fit import AxisRating, Fit, Level
from evidencepack.core.items import Answer, Item
from evidencepack.core.placement import Finding
from evidencepack.core.strength import Strength, strength_of
from evidencepack.core.wording import count
from evidencepack.rendering.filters import as_settings, duration

register = template.Library()

_PERFECT_FIT = Fit(**dict.fromkeys(Fit.model_fields, AxisRating(level=Level.MATCH, reason="At best.")))


@register.simple_tag(takes_context=True)
def page(context: Context, name: str, *arguments: Any) -> str:
    """The address of a page in the current procurement."""
    return link(context["actor"], name, *arguments)


@register.filter
def marked(text: str, findings: list[Finding]) -> list[tuple[str, bool]]:
    """The text in pieces, each with whether the placement rule objects to it."""
    text, pieces, reached = text.strip().replace("\r\n", "\n"), [], 0
    for finding in findings:
        pieces += [(text[reached : finding.start], False), (text[max(reached, finding.start) : finding.end], True)]
        reached = max(reached, finding.end)
    return [*pieces, (text[reached:], False)]


@register.filter
def at_best(claim: Claim) -> Strength:
    return strength_of(claim, _PERFECT_FIT)


@register.filter
def parts_of(claim: Claim) -> list[tuple[str, str | None, Document]]:
    return [(name, field.title, getattr(claim, name)) for name, field in Claim.model_fields.items()]


@register.filter
def reference(item: Item) -> str:
    """Empty for an item without a key."""
    return (" or ".join(item.targets) or "It cannot be answered") if item.has_key else ""


@register.filter
def call_details(answer: Answer) -> str:
    """Whatever was recorded of the call behind an answer."""
    known = {
        answer.model: answer.model,
        f"finished by {answer.finish_reason}": answer.finish_reason,
        duration(answer.latency_ms or 0): answer.latency_ms is not None,
        f"{answer.input_tokens} tokens in": answer.input_tokens is not None,
        f"{answer.output_tokens} out": answer.output_tokens is not None,
        as_settings(answer.settings or {}): answer.settings,
    }
    return " · ".join(words for words, is_known in known.items() if is_known)


@register.filter
def roughly(seconds: float) -> str:
    if seconds < 90:
        return count(max(1, round(seconds)), "second")
    return count(round(seconds / 60), "minute") if seconds < 5400 else count(round(seconds / 3600), "hour")
