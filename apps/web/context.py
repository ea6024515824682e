"""What the frame around every page needs."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from apps.fit.queries import has_benchmarks
from apps.monitoring.permissions import why_not_read_monitoring
from apps.procurements.models import Participant, Phase, Role
from apps.procurements.queries import current_plan
from apps.web.pages import link


@dataclass(frozen=True)
class Tab:
    title: str
    url: str
    is_current: bool


def installation(request: HttpRequest) -> dict[str, Any]:
    context: dict[str, Any] = {"is_demo": settings.DEMO, "roles": list(Role)}
    if actor := getattr(request, "actor", None):
        procurement = actor.procurement
        context |= {"actor": actor, "procurement": procurement, "tabs": _tabs(actor, request.path)}
    return context


def _tabs(actor: Participant, path: str) -> list[Tab]:
    if actor.must_declare:
        pages = {"overview": "Overview"}
    elif actor.is_vendor:
        pages = {
            "overview": "Overview",
            "plan": "Plan",
            "candidates": "Your submission",
            "questions": "Questions",
            "people": "Colleagues",
        }
    else:
        pages = {"overview": "Overview", "plan": "Plan", "test_set": "Test set", "candidates": "Candidates"}
        if actor.procurement.opened_at:
            pages["questions"] = "Questions"
        if actor.procurement.phase not in (Phase.PLANNING, Phase.OPEN):
            version = current_plan(actor)
            if has_benchmarks(actor):
                pages["fit"] = "Benchmark fit"
            if version and version.plan.rated_criteria:
                pages["responses"] = "Responses"
            if version and version.plan.rubrics:
                pages["grading"] = "Grading"
            pages["results"] = "Results"
        pages["pack"] = "Pack"
        if not why_not_read_monitoring(actor):
            pages["monitoring"] = "Monitoring"
        pages |= {"people": "People", "audit": "Audit trail"}
    urls = {link(actor, page): title for page, title in pages.items()}
    current = max((url for url in urls if path.startswith(url)), key=len)
    return [Tab(title, url, url == current) for url, title in urls.items()]
