"""Template helpers for the pages. None marks users' text as safe."""

from datetime import timedelta
from typing import Any

from django import template
from django.template import Context

from apps.web.pages import link
from evidencepack.core.placement import Finding
from evidencepack.core.wording import count

register = template.Library()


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
def roughly(span: timedelta) -> str:
    seconds = span.total_seconds()
    if seconds < 90:
        return count(max(1, round(seconds)), "second")
    return count(round(seconds / 60), "minute") if seconds < 5400 else count(round(seconds / 3600), "hour")
